// What a host (the command, the API, a page) offers to the grader, and how either says that there can be no score.
import { UsageError } from "../files/index.ts";
import { type Note, reveal } from "../puzzle/index.ts";
import type { Audience } from "../report/messages/index.ts";
import type { Exam } from "./exam.ts";
import type { GameToPlay } from "./game/grade-game.ts";
import type { Player, SeenMove } from "./game/player.ts";
import type { Runner } from "./runner.ts";
import type { Language } from "./submission/languages.ts";
import type { Program } from "./submission/layout.ts";

export interface Host {
  /** Such as "this is Java, and javac is not installed". Undefined if it can. */
  whyCannotRun(language: Language): string | undefined;
  runnerFor(program: Program): Runner;
  /** Undefined if games of this kind cannot be played here. `seed` is the referee's. */
  playerFor?(game: GameToPlay, seed: string): Player | undefined;
  /** Sees each move of a game as it is played. */
  onMove?(move: SeenMove, count: number): void;
  /** For every report: what the host lacks, such as isolation. */
  notes?: Note[];
}

export interface GradeOptions {
  strict?: boolean;
  /** On unless false. */
  secondCheck?: boolean;
  /** Who reads the words. By default a student, who can change the files but can set no option. */
  audience?: Audience;
}

/** All that stays the same while one submission is graded. */
export interface GradeContext extends GradeOptions {
  exam: Exam;
  host: Host;
}

/** We cannot tell whether the work is right. That is no verdict on it. */
export interface NoScore {
  /** With no full stop at its end. */
  reason: string;
  /** The file that the reason is about. */
  file?: string;
}

export const reasonInWords = ({ reason, file }: NoScore): string =>
  file === undefined ? reason : `${reveal(file)}: ${reason}`;

/** Any step of grading, or a runner, throws this to give up. `gradeSubmission` returns its `noScore`. */
export class CannotGrade extends UsageError {
  readonly noScore: NoScore;

  constructor(reason: string, file?: string) {
    super(reasonInWords({ reason, file }));
    this.noScore = { reason, file };
  }
}

export function runnerOn(host: Host, program: Program): Runner {
  const reason = host.whyCannotRun(program.language);
  if (reason) throw new CannotGrade(reason);
  return host.runnerFor(program);
}
