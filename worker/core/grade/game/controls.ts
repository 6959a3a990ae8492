// Finds by trial how a game is started, which keys move its tiles, and where its board can be read.
import { DIRECTIONS, type Direction, type Grid, type Random, sameGrid, transpose } from "../../puzzle/index.ts";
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

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const WASD = ["a", "d", "w", "s"];
const WORDS = ["left", "right", "up", "down"];
const INITIALS = ["l", "r", "u", "d"];
const upper = (keys: string[]) => keys.map((key) => key.toUpperCase());

/** The keys whose meaning everyone knows. Any other key means what it is seen to do. */
function usualKeys({ wantsLine, kind }: Sight): string[][] {
  if (wantsLine) return [WASD, WORDS, INITIALS].flatMap((keys) => [keys, upper(keys)]);
  // A terminal sends an arrow as several characters, of which a game may take the last for a letter.
  return kind === "terminal" ? [WASD, ARROWS, upper(WASD)] : [ARROWS, WASD, upper(WASD)];
}

function otherKeys({ wantsLine, text = "" }: Sight): string[] {
  const named = text.match(wantsLine ? /(?<![\p{L}\d])(\p{L}{1,9}|\d)(?![\p{L}\d])/gu : /\b\w\b/g) ?? [];
  const lastNamed = [...new Set(named.reverse())].slice(0, 24);
  return [...new Set([...lastNamed, ..."hjkliezxfcbg4826135790mnoprtuvywasdq"])];
}

export const orderFor = (key: string, { wantsLine }: Sight): Order =>
  wantsLine ? { act: "type", text: key } : { act: "press", key };

/** What might get past a menu or a question, the likeliest first. */
function waysOn(sight: Sight): Order[] {
  const { wantsLine, buttons = [], text = "" } = sight;
  const question = text.trimEnd().split("\n").at(-1) ?? "";
  if (wantsLine) {
    const isForTarget = /target|goal|win|2048\W*$/i.test(question) && !/start|play|enter to/i.test(question);
    const likely = isForTarget
      ? ["2048"]
      : /size|side|dimension|rows|col|width|height|grid|board/i.test(question)
        ? ["4"]
        : [];
    const usual = [...likely, "", "1", "y", "4", "n", "2048", "2", "yes", "start", "play", "p", "s", "4 4", "0"];
    // A game that offers a default is played with it.
    return [...new Set(/default/i.test(question) ? ["", ...usual] : usual)].map((text) => ({ act: "type", text }));
  }
  const clicks = buttons.flatMap((label, button) =>
    /quit|exit|\bai\b|auto|bot|solve/i.test(label)
      ? []
      : { isLikely: /start|play|new|begin|classic|normal|\b4/i.test(label), button },
  );
  const clicksThat = (are: boolean) =>
    clicks.filter(({ isLikely }) => isLikely === are).map(({ button }): Order => ({ act: "click", button }));
  const presses = (keys: string[]) => keys.map((key) => orderFor(key, sight));
  return [
    ...clicksThat(true),
    ...presses(["Enter", " "]),
    ...clicksThat(false).slice(0, 10),
    ...presses(["1", "y", "n", "4", "s", "p"]),
  ];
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
interface Fit {
  view: View;
  merit: number;
  /** The keys that move tiles, each with the direction of most of its moves, if they are right slides. */
  keys: Map<string, Direction | undefined>;
  firstMove: Press;
}

function fitOf(view: View, presses: Press[]): Fit | undefined {
  const moves = presses.flatMap((press) => {
    const [before, after] = [press.before, press.after].map(view.read);
    if (!before || !after || before.length !== after.length || !hasMovement(before, after)) return [];
    const gain = gainOf(before, after);
    return { press, keepsSum: gain >= 0 && gain <= 8, directions: directionsBetween(before, after) };
  });
  const keys: Fit["keys"] = new Map();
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
  if (slides === 0 || isLate || 2 * sumsKept < moves.length) return undefined;
  return { view, merit: 2 * slides + sumsKept, keys, firstMove: moves[0].press };
}

/** The best first; of equals, the screen. */
function fitsOf(presses: Press[]): Fit[] {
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

function controlsOf(keys: string[], presses: Press[]): Controls | Obstacle["problem"] {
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

const MAX_STARTS = 70;
const MAX_OPENING = 6;
const ROUNDS = { glance: 2, trial: 10 };

const numbersIn = ({ spots, boards, kind, text = "" }: Sight) =>
  JSON.stringify([spots, boards, kind === "terminal" && text.match(/\d+/g)?.slice(-20)]);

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
    // Each of these takes seconds, so only a few are sat through.
    if (this.sight.end?.why === "endless" || this.sight.end?.why === "memory") this.starts += MAX_STARTS / 3;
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
    return !this.sight.end;
  }

  /** Depth first through the menus. */
  private *search(opening: Order[]): Playing<Controls | Obstacle["problem"] | undefined> {
    if (!(yield* this.open(opening))) return undefined;
    const { sight } = this;
    const hasTiles = showsTiles(sight);
    const lastLine = sight.text?.trimEnd().split("\n").at(-1);
    const menu = JSON.stringify([
      sight.kind === "terminal" ? lastLine : sight.text?.replace(/\d/g, ""),
      sight.buttons,
      hasTiles,
    ]);
    if (this.menusSeen.has(menu)) return undefined;
    this.menusSeen.add(menu);
    if (hasTiles) this.problem = "no-keys";

    const found = yield* this.findKeys(opening, hasTiles);
    if (found || opening.length >= MAX_OPENING) return found;
    for (const order of waysOn(sight)) {
      const deeper = yield* this.search([...opening, order]);
      if (deeper) return deeper;
    }
    return undefined;
  }

  /** In a new order each round, so that a board which lags by a move does not fit the keys. */
  private *pressAll(keys: string[], rounds: number): Playing<Press[]> {
    const presses: Press[] = [];
    for (let round = 0; round < rounds; round++)
      for (const key of this.random.shuffle(keys)) {
        const { sight: before, lead } = this;
        if (before.end) return presses;
        const early = yield* this.settle(orderFor(key, before));
        if (!this.sight.end) presses.push({ key, before, early, after: this.sight, lead });
      }
    return presses;
  }

  private *findKeys(opening: Order[], hasTiles: boolean): Playing<Controls | Obstacle["problem"] | undefined> {
    const first = this.sight;
    const changes = (presses: Press[]) => presses.some(({ before, after }) => numbersIn(before) !== numbersIn(after));
    let best = { keys: [] as string[], working: [] as string[], presses: [] as Press[] };
    let isFresh = true;
    // A game may show its first tile only after a key, so even a menu gets a glance.
    for (const keys of usualKeys(first).slice(0, hasTiles ? undefined : first.wantsLine ? 1 : 2)) {
      if (!isFresh && !(yield* this.open(opening))) return undefined;
      const presses = yield* this.pressAll(keys, ROUNDS.glance);
      isFresh = !this.sight.end && !changes(presses);
      if (!changes(presses)) continue;
      presses.push(...(yield* this.pressAll(keys, ROUNDS.trial)));
      const working = [...(fitsOf(presses)[0]?.keys.keys() ?? [])];
      if (working.length === keys.length) return controlsOf(keys, presses);
      if (working.length > best.working.length) best = { keys, working, presses };
    }
    if (best.working.length === 0 && !(hasTiles && first.kind === "terminal")) return undefined;

    // Before a key is called dead, every other key is tried: the game may use E, S, D and F.
    const presses = [...best.presses];
    const { working } = best;
    for (const key of otherKeys(first).filter((one) => !working.includes(one))) {
      if (!isFresh && !(yield* this.open(opening))) return undefined;
      const tried = yield* this.pressAll([key, ...working], ROUNDS.glance + 1);
      const own = tried.filter((press) => press.key === key);
      const isFull = this.lead.length > 60 && changes(tried);
      isFresh = !this.sight.end && !isFull && (working.length > 0 || !changes(tried));
      if (!changes(own) || !fitsOf([...presses, ...tried])[0]?.keys.get(key)) continue;
      working.push(key);
      if (!(yield* this.open(opening))) return undefined;
      presses.push(...tried, ...(yield* this.pressAll(working, ROUNDS.trial)));
      isFresh = false;
      const ways = [...(fitsOf(presses)[0]?.keys ?? [])];
      const keys = DIRECTIONS.flatMap((direction) => ways.find(([, way]) => way === direction)?.[0] ?? []);
      if (keys.length === DIRECTIONS.length) return controlsOf(keys, presses);
    }
    // The usual keys are the game's own only if no other key slides.
    const fit = fitsOf(presses)[0];
    const isUsual = working.every(
      (key) =>
        !fit?.keys.get(key) ||
        best.keys.includes(key.toLowerCase()) ||
        [...best.keys].some((one) => fit.keys.get(one) === fit.keys.get(key)),
    );
    return best.keys.length > 0 && isUsual ? controlsOf(best.keys, best.presses) : undefined;
  }
}
