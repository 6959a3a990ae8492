import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import {
  act,
  type Case,
  casesOf,
  count,
  DEFAULT_SETUP,
  drawGameSeed,
  endingOf,
  firstTurn,
  type Game,
  type Grid,
  KEYS,
  makeCases,
  makeTarget,
  numeral,
  stageOf,
  startGame,
  type Turn,
  wrap,
} from "../../worker/core/puzzle/index.ts";
import { onExit } from "../cleanup.ts";
import { EXIT } from "../io.ts";
import { wantsColour } from "../reporting.ts";
import { askForBoard, Terminal } from "../terminal.ts";
import { attempt } from "../usage-error.ts";

/** Of the 256 colours, for a blank, then 2, 4, 8 and so on. Higher tiles keep the last. */
const BACKGROUNDS = [250, 255, 230, 223, 216, 209, 203, 229, 228, 227, 221, 220, 153, 117, 147];
const LINES_AROUND_BOARD = 6;
const HELP = "Arrows or W A S D move, U undoes, Q quits.";

interface Screen {
  columns: number;
  rows: number;
  hasColour: boolean;
}

const digitsIn = (grid: Grid) => String(Math.max(...grid.flat())).length;

function paint(tile: number, text: string): string {
  const background = BACKGROUNDS[Math.min(Math.log2(tile || 1), BACKGROUNDS.length - 1)];
  return `\x1b[1;38;5;${tile ? 16 : 244};48;5;${background}m${text}\x1b[0m`;
}

/** Every tile is as wide as the widest needs, and as roomy as the screen allows. */
export function drawBoard(grid: Grid, { columns, rows, hasColour }: Screen): string[] {
  const side = grid.length;
  const digits = digitsIn(grid);
  const width = Math.max(digits, Math.min(Math.max(digits + 2, 7), Math.floor((columns - 1) / side) - 1));
  const room = rows - LINES_AROUND_BOARD;
  const isTall = hasColour && room >= 3 * side;
  const hasGaps = room >= (isTall ? 4 : 2) * side - 1;
  const lineOf = (tiles: number[], label: (tile: number) => string) =>
    tiles
      .map((tile) => {
        const text = label(tile)
          .padStart((width + label(tile).length + 1) >> 1)
          .padEnd(width);
        return ` ${hasColour ? paint(tile, text) : text}`;
      })
      .join("");
  return grid.flatMap((tiles, row) => {
    const padding = isTall ? [lineOf(tiles, () => "")] : [];
    return [...(row > 0 && hasGaps ? [""] : []), ...padding, lineOf(tiles, (tile) => String(tile || ".")), ...padding];
  });
}

const drawHeading = ({ score, moveCount, setup }: Game): string =>
  ` Score ${numeral(score)}   Moves ${numeral(moveCount)}   Target ${makeTarget(setup.target)}`;

function drawGame(game: Game, message: string, screen: Screen): string[] {
  const board = drawBoard(game.grid, screen);
  const widest = 1 + game.grid.length * (1 + digitsIn(game.grid));
  if (board.length + 2 > screen.rows || widest > screen.columns) return ["Too small a window.", "Enlarge it, or Q."];
  // An empty message keeps its line, so that the help does not jump.
  const words = [message, HELP].flatMap((text) => (text ? wrap(text, Math.max(1, screen.columns - 2)) : ""));
  const gap = board.length + 5 <= screen.rows ? [""] : [];
  return [drawHeading(game), ...gap, ...board, ...gap, ...words.map((line) => ` ${line}`)];
}

interface PlayFlags {
  size?: number;
  target?: number;
  seed?: string;
  classic?: boolean;
  record?: string;
}

interface PlayState extends Turn {
  earlier: Game[];
  /** The player has won, and does not want to go on. */
  hasStopped?: boolean;
}

const screenNow = (): Screen => ({
  columns: process.stdout.columns || 80,
  rows: process.stdout.rows || 24,
  hasColour: wantsColour(),
});

function messageOf({ game, remark, hasStopped }: PlayState): string {
  const stage = stageOf(game);
  if (stage === "playing") return remark;
  return `${endingOf(game)} ${stage === "won" && !hasStopped ? "Go on?" : "Play again?"} (Y/N)`;
}

/** Undefined if the player is done. */
function afterKey(state: PlayState, name: string): PlayState | undefined {
  const { game, earlier, hasStopped } = state;
  const key = KEYS.get(name);
  if (key === undefined) return state;
  if (key === "quit") return undefined;
  if (key !== "yes" && key !== "no") return { ...act(game, key), earlier, hasStopped: hasStopped && key !== "undo" };

  const stage = stageOf(game);
  if (stage === "playing") return state;
  if (stage === "won" && !hasStopped)
    return key === "yes" ? { ...act(game, "go on"), earlier } : { ...state, hasStopped: true };
  if (key === "no") return undefined;
  return {
    game: startGame({ ...game.setup, seed: drawGameSeed(crypto) }),
    remark: "A new game.",
    earlier: [...earlier, game],
  };
}

/** Returns what to tell the player. */
function saveRecord(file: string, cases: Case[]): string {
  if (cases.length === 0) return `No move was made, so nothing was saved in ${file}`;
  attempt(`write ${file}`, () => writeFileSync(file, makeCases(cases)));
  return `Saved ${count(cases.length, "case")} in ${file}`;
}

/** Found out before the game, and not after an hour's play. */
function checkWritable(file: string): void {
  const existed = existsSync(file);
  attempt(`write ${file}`, () => appendFileSync(file, ""));
  if (!existed) rmSync(file);
}

async function playInTerminal(terminal: Terminal, options: PlayFlags): Promise<void> {
  const {
    size: side = DEFAULT_SETUP.side,
    target = DEFAULT_SETUP.target,
    seed = drawGameSeed(crypto),
    classic = false,
    record,
  } = options;
  if (record !== undefined) checkWritable(record);
  const board = Object.keys(options).length > 0 ? { side, target } : await askForBoard(terminal);
  if (!board) return;

  let state: PlayState = { ...firstTurn({ ...board, hasFours: classic, seed }), earlier: [] };
  const finish = onExit(() => {
    terminal.close();
    const { game, earlier } = state;
    const cases = [...earlier, game].flatMap(casesOf);
    const lines = [drawHeading(game), ...drawBoard(game.grid, { ...screenNow(), rows: 0 }), ` Seed ${game.setup.seed}`];
    terminal.write(`${lines.join("\n")}\n`);
    if (record !== undefined) terminal.write(` ${saveRecord(record, cases)}\n`);
  });
  const draw = () => terminal.draw(drawGame(state.game, messageOf(state), screenNow()));
  process.stdout.on("resize", draw);
  for (let next: PlayState | undefined = state; next; next = afterKey(state, (await terminal.nextKey()).name)) {
    state = next;
    draw();
  }
  process.stdout.off("resize", draw);
  finish();
}

export async function play(options: PlayFlags): Promise<number> {
  const terminal = new Terminal();
  await playInTerminal(terminal, options).finally(terminal.close);
  return EXIT.ok;
}
