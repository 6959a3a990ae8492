// From a student's files to a played game: which game it is, whether it can be played here, and who plays it.
import { isWebPage } from "../../files/index.ts";
import { NOT_PLAYED, note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import type { Graded } from "../grade.ts";
import type { GradeContext, NoScore } from "../host.ts";
import { type Program, programOf } from "../submission/layout.ts";
import type { Project } from "../submission/project.ts";
import { type PythonGame, pythonGamesIn } from "./python-game.ts";
import { playGame, type Unjudged } from "./referee.ts";
import { type WebGame, webGameIn } from "./web-game.ts";

export type GameToPlay = { kind: "python"; program: Program } | ({ kind: "web" } & WebGame);

type UnplayedGame = NoScore & Partial<Unjudged>;

/** A folder may have a game for the terminal beside one with a window, or beside a player that is a program. */
const MAX_ENTRIES = 3;

async function play(game: GameToPlay, language: string, { exam, host }: GradeContext): Promise<Graded | UnplayedGame> {
  const seed = exam.suite?.seed ?? "";
  const player = host.playerFor?.(game, seed);
  if (!player) return { reason: NOT_PLAYED["needs-browser"]() };
  const report = await playGame(player, { seed, onMove: host.onMove });
  return "reason" in report ? report : { language, report: { ...report, suite: exam.suite } };
}

async function playPython({ entry, otherScreen }: PythonGame, project: Project, context: GradeContext) {
  const reason = otherScreen ? NOT_PLAYED["other-screen"](otherScreen) : context.host.whyCannotRun(entry.language);
  if (reason) return { reason };
  return play({ kind: "python", program: programOf(project, entry) }, entry.language.name, context);
}

/**
 * Undefined if nothing in the files looks like a game. `isAsked`: the task is a game, so a file that only reads lines
 * counts as one too.
 */
export async function gradeGame(
  project: Project,
  isAsked: boolean,
  context: GradeContext,
): Promise<Graded | UnplayedGame | undefined> {
  const games = pythonGamesIn(project.sources).filter(
    (one) => isAsked || one.hasScreen || one.otherScreen || one.hasChance,
  );
  let unplayed: UnplayedGame | undefined;
  for (const game of games.slice(0, MAX_ENTRIES)) {
    const { path } = game.entry;
    const result: Graded | UnplayedGame = await playPython(game, project, context);
    if ("report" in result)
      return games.length > 1
        ? { ...result, report: withNotes(result.report, [note("game-entry", { path })]) }
        : result;
    if (result.isGame) return { ...result, file: path };
    if (isAsked || game.hasScreen || game.otherScreen) unplayed ??= { ...result, file: path };
  }
  const web = webGameIn(project.files);
  if (!web) return unplayed;
  const result = "reason" in web ? (unplayed ?? web) : await play({ kind: "web", ...web }, "JavaScript", context);
  // Only a script with no page may still be meant as a function.
  return "report" in result ? result : { ...result, isGame: [...project.files.keys()].some(isWebPage) };
}
