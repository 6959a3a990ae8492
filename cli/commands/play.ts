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
  KEYS,
  makeCases,
  stageOf,
  startGame,
  type Turn,
} from "../../worker/core/puzzle/index.ts";
import { onExit } from "../cleanup.ts";
import { EXIT } from "../exit.ts";
import { drawBoard, drawGame, drawHeading, type Screen } from "../play/picture.ts";
import { askForBoard } from "../play/questions.ts";
import { Terminal } from "../play/terminal.ts";
import { wantsColour } from "../reporting.ts";
import { attempt } from "../usage-error.ts";

interface PlayOptions {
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

async function playInTerminal(terminal: Terminal, options: PlayOptions): Promise<void> {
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

export async function play(options: PlayOptions): Promise<number> {
  const terminal = new Terminal();
  await playInTerminal(terminal, options).finally(terminal.close);
  return EXIT.ok;
}
