// Finds by trial how a game is started, which keys move its tiles, and where its board can be read.
import { DIRECTIONS, type Direction, type Grid, type Random, sameGrid, sumOf, transpose } from "../../puzzle/index.ts";
import { orderFor, otherKeys, questionIn, usualKeys, waysOn } from "./guesses.ts";
import { directionsBetween, gainOf, hasMovement, SYMMETRIES } from "./moves.ts";
import type { Order, Playing, Sight } from "./player.ts";
import { type View, viewsOf } from "./views.ts";

export interface Controls {
  /** What leads from the start to the board. */
  opening: Order[];
  /** In the order of DIRECTIONS. */
  keys: string[];
  view: View;
  /** The same board in memory, if `view` is of the screen. */
  witness?: View;
  /** The board may still change a while after a key. */
  isSlow: boolean;
}

/** Why there are no controls. */
export interface Obstacle {
  problem: "no-board" | "no-keys" | "two-boards" | "which-way";
  /** The first sight, or else the first that ended badly. */
  sight: Sight;
}

interface Press {
  key: string;
  before: Sight;
  /** Straight after the key, and after a wait. */
  early: Sight;
  after: Sight;
  /** All orders since the start. */
  lead: Order[];
}

/** How much a view behaves like a board. */
interface ViewFit {
  view: View;
  merit: number;
  /** The keys that move tiles, each with the direction of most of its moves, if they are right slides. */
  keys: Map<string, Direction | undefined>;
  firstMove: Press;
}

function fitOf(view: View, presses: Press[]): ViewFit | undefined {
  const read = presses.flatMap((press) => {
    const before = view.read(press.before);
    const after = view.read(press.after);
    return before && after && before.length === after.length ? { press, before, after } : [];
  });
  // A terminal that shows a blank as spaces can be read only when its rows happen to be full.
  if (2 * read.length < presses.length) return undefined;
  const moves = read.flatMap(({ press, before, after }) => {
    if (!hasMovement(before, after)) return [];
    const gain = gainOf(before, after);
    return { press, gain, keepsSum: gain >= 0 && gain <= 8, directions: directionsBetween(before, after) };
  });
  const keys: ViewFit["keys"] = new Map();
  let slides = 0;
  for (const key of new Set(moves.map(({ press }) => press.key))) {
    const own = moves.filter(({ press }) => press.key === key);
    const counts = DIRECTIONS.map((one) => own.filter(({ directions }) => directions.includes(one)).length);
    const most = Math.max(...counts);
    slides += most;
    if (most > 0 || own.length > 1) keys.set(key, 2 * most > own.length ? DIRECTIONS[counts.indexOf(most)] : undefined);
  }
  const sumsKept = moves.filter(({ keepsSum }) => keepsSum).length;
  // A board that is one move late slides rightly, but not where the key says.
  const anySlides = moves.filter(({ directions }) => directions.length > 0).length;
  const isLate = 2 * anySlides > moves.length && slides < 0.75 * anySlides;
  // A key that starts a new game moves tiles too, and now and then just as a slide would. But the sum never grows.
  const isChance = slides === 0 || (4 * slides <= moves.length && sumOf(moves.map(({ gain }) => gain)) <= 8);
  if (isChance || isLate || 2 * sumsKept < moves.length) return undefined;
  return { view, merit: 2 * slides + sumsKept, keys, firstMove: moves[0].press };
}

/** The best first; of equals, the screen. */
function fitsOf(presses: Press[]): ViewFit[] {
  const views = viewsOf(presses.flatMap(({ before, after }) => [before, after]));
  return views.flatMap((view) => fitOf(view, presses) ?? []).sort((a, b) => b.merit - a.merit);
}

const turned = ({ path, read }: View, turn: (grid: Grid) => Grid): View => ({
  path,
  read(sight) {
    const grid = read(sight);
    return grid && turn(grid);
  },
});

function agree(screen: View, memory: View, presses: Press[]): boolean {
  const pairs = presses.map(({ after }) => [screen.read(after), memory.read(after)]);
  const same = pairs.filter(([shown, kept]) => shown && kept && sameGrid(shown, kept));
  return same.length >= 0.8 * pairs.filter(([shown]) => shown?.flat().some(Boolean)).length;
}

function controlsOf(keys: string[], presses: Press[]): FoundControls {
  const fits = fitsOf(presses.filter(({ key }) => keys.includes(key)));
  if (fits.length === 0) return "no-keys";
  const [best] = fits;
  const screen = fits.find(({ view }) => !view.path);
  const { view, firstMove } = screen ?? best;
  const isSlow = presses.some(({ early, after }) => String(view.read(early)) !== String(view.read(after)));
  const controls = { opening: firstMove.lead, keys, view, isSlow };
  if (screen) {
    const memories = fits.filter(({ view, merit }) => view.path && merit >= best.merit * 0.9);
    const witness = memories
      .flatMap(({ view }) => SYMMETRIES.map((turn) => turned(view, turn)))
      .find((memory) => agree(screen.view, memory, presses));
    return witness || screen === best ? { ...controls, witness } : "two-boards";
  }
  // Memory does not say which way is up. It is board[row][column] or board[x][y], unless the keys disagree with both.
  const ways = keys.map((key) => best.keys.get(key));
  const goAs = (order: number[]) => ways.every((way, at) => way === undefined || way === DIRECTIONS[order[at]]);
  if (goAs([0, 1, 2, 3])) return controls;
  return goAs([2, 3, 0, 1]) ? { ...controls, view: turned(view, transpose) } : "which-way";
}

interface KeyTrial {
  keys: string[];
  /** Those of them that move tiles. Of two that go one way, only one counts: a game may take any odd key for "up". */
  working: string[];
  presses: Press[];
}

/** Undefined if the search must go on elsewhere. */
type FoundControls = Controls | Obstacle["problem"] | undefined;

const MAX_STARTS = 90;
const MAX_OPENING = 6;
/** How often each key is pressed. */
const PASSES = { glance: 2, trial: 10 };

const numbersIn = ({ spots, boards, kind, text = "" }: Sight) =>
  JSON.stringify([spots, boards, kind === "terminal" && text.match(/\d+/g)?.slice(-20)]);

const hasChange = (presses: Press[]) => presses.some(({ before, after }) => numbersIn(before) !== numbersIn(after));

function showsTiles(sight: Sight): boolean {
  const isSmall = (value: number) => value === 2 || value === 4;
  const boards = viewsOf([sight]).map((view) => view.read(sight)?.flat() ?? []);
  return boards.some((tiles) => tiles.some(isSmall)) || Boolean(sight.spots?.some(([value]) => isSmall(value)));
}

export class ControlFinder {
  private readonly seed: string;
  private readonly random: Random;
  private starts = 0;
  private sight: Sight = {};
  private lead: Order[] = [];
  /** Whether keys have changed or ended the game since it was opened. */
  private isSpoilt = false;
  private telling?: Sight;
  private problem: Obstacle["problem"] = "no-board";
  private readonly menusSeen = new Set<string>();

  constructor(seed: string, random: Random) {
    this.seed = seed;
    this.random = random;
  }

  *find(): Playing<Controls | Obstacle> {
    const found = yield* this.search([]);
    if (typeof found === "object") return found;
    return { problem: found ?? this.problem, sight: this.telling ?? this.sight };
  }

  private *send(order: Order): Playing<void> {
    this.sight = yield order;
    if (order.act !== "start" && order.act !== "wait") this.lead = [...this.lead, order];
    const isTrouble = ({ end, error, lack }: Sight) => Boolean(error ?? lack ?? (end && end.why !== "exit"));
    if (!this.telling || (isTrouble(this.sight) && !isTrouble(this.telling))) this.telling = this.sight;
    // Each of these takes seconds, so only a few are sat through. Late in a trial, the cause is a full board.
    const isRunaway = this.sight.end?.why === "endless" || this.sight.end?.why === "memory";
    if (isRunaway) this.starts += this.lead.length < 14 ? MAX_STARTS / 3 : 2;
  }

  /** Gives the order, and lets all movement end. Returns the sight from before that. */
  private *settle(order: Order): Playing<Sight> {
    yield* this.send(order);
    const early = this.sight;
    if (!early.end && !early.wantsLine) yield* this.send({ act: "wait" });
    return early;
  }

  /** False if the game has ended, or has been started too often. */
  private *open(opening: Order[]): Playing<boolean> {
    if (this.starts >= MAX_STARTS) return false;
    this.lead = [];
    yield* this.settle({ act: "start", seed: `${this.seed} trial ${this.starts++}` });
    for (const order of opening) if (!this.sight.end) yield* this.settle(order);
    this.isSpoilt = false;
    return !this.sight.end;
  }

  /** Depth first through the menus. */
  private *search(opening: Order[]): Playing<FoundControls> {
    if (!(yield* this.open(opening))) return undefined;
    const { sight } = this;
    const isTerminal = sight.kind === "terminal";
    const hasTiles = showsTiles(sight);
    const words = isTerminal ? questionIn(sight) : sight.text;
    const menu = JSON.stringify([words, sight.buttons?.map((label) => label.slice(0, 20)), hasTiles]).replace(
      /\d/g,
      "",
    );
    if (this.menusSeen.has(menu)) return undefined;
    this.menusSeen.add(menu);
    if (hasTiles) this.problem = "no-keys";

    const usual = yield* this.tryUsualKeys(opening, sight, hasTiles);
    if (usual.working.length === DIRECTIONS.length) return controlsOf(usual.keys, usual.presses);
    if (usual.working.length > 0) return yield* this.tryOtherKeys(opening, sight, usual);
    for (const order of opening.length < MAX_OPENING ? waysOn(sight, opening.at(-1)) : []) {
      const deeper = yield* this.search([...opening, order]);
      if (deeper) return deeper;
    }
    // A page that no usual key moves is most often played by mouse or touch.
    return hasTiles && (sight.kind ?? "web") !== "web" ? yield* this.tryOtherKeys(opening, sight, usual) : undefined;
  }

  /** In a new order each time, so that a board which lags by a move does not fit the keys. */
  private *pressAll(keys: string[], passes: number): Playing<Press[]> {
    const presses: Press[] = [];
    for (let pass = 0; pass < passes; pass++)
      for (const key of this.random.shuffle(keys)) {
        const { sight: before, lead } = this;
        if (before.end) return presses;
        const early = yield* this.settle(orderFor(key, before));
        this.isSpoilt ||= Boolean(this.sight.end) || numbersIn(before) !== numbersIn(this.sight);
        if (!this.sight.end) presses.push({ key, before, early, after: this.sight, lead });
      }
    return presses;
  }

  /** The usual keys of which most move tiles. */
  private *tryUsualKeys(opening: Order[], first: Sight, hasTiles: boolean): Playing<KeyTrial> {
    let best: KeyTrial = { keys: [], working: [], presses: [] };
    // A game may show its first tile only after a key, so even a menu gets a glance.
    const sets = usualKeys(first).slice(0, hasTiles ? undefined : first.wantsLine ? 1 : 2);
    for (const keys of sets) {
      if (best.working.length === DIRECTIONS.length || (this.isSpoilt && !(yield* this.open(opening)))) break;
      const presses = yield* this.pressAll(keys, PASSES.glance);
      if (!hasChange(presses)) continue;
      presses.push(...(yield* this.pressAll(keys, PASSES.trial)));
      const ways = [...(fitsOf(presses)[0]?.keys ?? [])];
      const working = [...new Map(ways.map(([key, way]) => [way ?? key, key])).values()];
      if (working.length > best.working.length) best = { keys, working, presses };
    }
    return best;
  }

  /** Before a key is called dead, every other key is tried: the game may use E, S, D and F. */
  private *tryOtherKeys(opening: Order[], first: Sight, usual: KeyTrial): Playing<FoundControls> {
    const presses = [...usual.presses];
    const working = [...usual.working];
    const waysOf = (tried: Press[]) => new Set(fitsOf(tried)[0]?.keys.values()).add(undefined);
    if (!(yield* this.open(opening))) return undefined;
    for (const key of otherKeys(first).filter((one) => !working.includes(one))) {
      // Keys that work may go on with the same board until it gets crowded.
      const mayGoOn = !this.isSpoilt || (working.length > 0 && !this.sight.end && this.lead.length < 50);
      if (!mayGoOn && !(yield* this.open(opening))) return undefined;
      const tried = yield* this.pressAll([key, ...working], PASSES.glance + 1);
      const hasEffect = hasChange(tried.filter((press) => press.key === key));
      if (!hasEffect || !fitsOf([...presses, ...tried])[0]?.keys.get(key)) continue;
      working.push(key);
      if (!(yield* this.open(opening))) return undefined;
      presses.push(...tried, ...(yield* this.pressAll(working, PASSES.trial)));
      const ways = [...(fitsOf(presses)[0]?.keys ?? [])];
      const keys = DIRECTIONS.flatMap((direction) => ways.find(([, way]) => way === direction)?.[0] ?? []);
      if (keys.length === DIRECTIONS.length) return controlsOf(keys, presses);
    }
    // The usual keys are the game's own only if no other key goes a way that they do not.
    // Nor are they if none goes its usual way, as when "d" is "down" among keys that we have not found.
    const [fit] = fitsOf(usual.presses);
    const isAsUsual = (key: string) => [undefined, DIRECTIONS[usual.keys.indexOf(key)]].includes(fit.keys.get(key));
    const hasUsualKey = usual.working.length > 0 && (fit.view.path || [...fit.keys.keys()].some(isAsUsual));
    const isOwn = hasUsualKey && waysOf(presses).size <= waysOf(usual.presses).size;
    return isOwn ? controlsOf(usual.keys, usual.presses) : undefined;
  }
}
