// Grades a whole game by playing it. The referee sees only keys and boards, and is the same for Python and the web.
import { createRandom } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { NOT_PLAYED } from "../../report/messages/index.ts";
import { ControlFinder, type Obstacle } from "./controls.ts";
import { GameTable, type Round } from "./play.ts";
import { type GameEnd, type Player, type Playing, parseSight, type SeenMove } from "./player.ts";
import { doubtAbout, LEAST_BLAMED, reportOn, type SortedMoves, weigh } from "./ruling.ts";

interface PlayOptions {
  seed: string;
  /** Sees each move as it is played, and how many there have been. */
  onMove?(move: SeenMove, count: number): void;
}

/** `isGame`: tiles were seen to slide, or it ran away. Then no part of it may be graded in its place. */
export interface Unjudged {
  reason: string;
  isGame: boolean;
}

/** Even with every kind of line seen, play goes on so long, to reach large tiles. */
const LEAST_MOVES = 600;
const MOST = { movesInVain: 1500, rounds: 60, movesOnceWrong: 1500, failures: 3 };
/** So many wrong moves are enough to name a mistake. */
const ENOUGH_WRONG = 12;

const endInWords = ({ why, log }: GameEnd) => NOT_PLAYED[why](log);

function obstacleInWords({ problem, sight: { end, error, lack } }: Obstacle): string {
  if (lack) return NOT_PLAYED.unsupported(lack);
  if (problem === "two-boards" || problem === "which-way") return NOT_PLAYED[problem]();
  return end ? endInWords(end) : error ? NOT_PLAYED.crash(error) : NOT_PLAYED[problem]();
}

/** A game that was played, and is yet to be ruled on. */
interface Match {
  table: GameTable;
  rounds: Round[];
  evidence: SortedMoves;
  /** The first time that the game broke down in mid-play. */
  failure?: GameEnd;
}

/** The same seed and the same sights give the same orders. */
export function* playOut({ seed, onMove }: PlayOptions): Playing<Match | Obstacle> {
  const random = createRandom(`game ${seed}`);
  const controls = yield* new ControlFinder(seed, random).find();
  if ("problem" in controls) return controls;

  const table = new GameTable(controls, random);
  const rounds: Round[] = [];
  const isScreenOnly = !controls.view.path && !controls.witness;
  const isCovered = () => table.moveCount >= LEAST_MOVES && table.missingKinds() === 0;
  const failures = () => rounds.flatMap(({ end }) => (end && end.why !== "exit" && !end.isAtFullBoard ? end : []));
  const hasSeenEnough = () => {
    const { blamed, unexplained } = weigh(rounds, isScreenOnly);
    if (blamed.length + unexplained.length === 0) return isCovered() || table.movesSinceNewKind > MOST.movesInVain;
    if (table.moveCount >= MOST.movesOnceWrong) return true;
    const isClear = blamed.length >= ENOUGH_WRONG || (blamed.length === 0 && unexplained.length >= 5 * ENOUGH_WRONG);
    return isClear && (table.moveCount >= LEAST_MOVES || rounds.length >= 8);
  };
  while (rounds.length < MOST.rounds && failures().length < MOST.failures && !hasSeenEnough())
    rounds.push(yield* table.playRound(`${seed} round ${rounds.length}`, isCovered, onMove));
  return { table, rounds, evidence: weigh(rounds, isScreenOnly), failure: failures()[0] };
}

function ruleOn({ table, rounds, evidence, failure }: Match): Report | Unjudged {
  const doubtful = [...evidence.blamed, ...evidence.unexplained];
  const missing = table.missingKinds();
  const isWrong = evidence.blamed.length >= LEAST_BLAMED && !table.lack;
  if (isWrong || (doubtful.length === 0 && !failure && missing === 0)) return reportOn(evidence, rounds, table.kind);
  const unjudged = (reason: string) => ({ reason, isGame: true });
  if (table.lack) return unjudged(NOT_PLAYED.unsupported(table.lack));
  if (failure) return unjudged(endInWords(failure));
  return unjudged(
    doubtful.length > 0 ? doubtAbout(doubtful) : NOT_PLAYED["too-little"]({ moves: evidence.right.length, missing }),
  );
}

export async function playGame(player: Player, options: PlayOptions): Promise<Report | Unjudged> {
  const playing = playOut(options);
  let step = playing.next({});
  while (!step.done) step = playing.next(parseSight(await player(step.value)));
  if (!("problem" in step.value)) return ruleOn(step.value);
  const why = step.value.sight.end?.why;
  return { reason: obstacleInWords(step.value), isGame: why === "endless" || why === "memory" || why === "dialogs" };
}
