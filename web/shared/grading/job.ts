// What a page and its grader say to each other.
import type { Files } from "../../../worker/core/files/index.ts";
import type {
  Graded,
  GradeOptions,
  NoScore,
  Order,
  SeenMove,
  SuiteName,
  Task,
  Tried,
} from "../../../worker/core/grade/index.ts";
import type { PythonEngine } from "./python/protocol.ts";

interface Submission {
  files: Files;
  /** In seconds, for one run of Python. JavaScript is limited by counting its steps. */
  timeLimit?: number;
}

export interface Job extends Submission {
  task: Task;
  suite: SuiteName;
  /** By default, a fresh one. */
  seed?: string;
  options?: GradeOptions;
}

/** One run of one file, on a case or a call. */
export interface TrialJob extends Submission {
  text: string;
  /** The student has not typed it. */
  isOurs: boolean;
}

/** Our own failure, such as a download's. It says nothing of the work, and another try may succeed. */
export interface JobFailure {
  failure: string;
}

/** `log` is the error by which we know that the browser lacks something. */
export type NotRun = (NoScore & { log?: string }) | JobFailure;
export type JobResult = Graded | NotRun;

export type Progress =
  | { step: "downloading"; bytes: number; total: number }
  | { step: "starting" }
  /** `overtimeLog` is the log of the first run that used up the time limit. It says where the program was. */
  | { step: "running"; runs: number; overtimeLog?: string }
  /** A whole game, and its latest move. */
  | { step: "playing"; move: SeenMove; count: number };

/** What runs each language. The page fetches it, since the grader has no network. */
export interface Engines {
  python: PythonEngine;
  javascript: WebAssembly.Module;
}

export type GraderMessage =
  | { kind: "progress"; progress: Progress }
  /** The page's next message is that engine. */
  | { kind: "needs"; engine: keyof Engines }
  /** For the web game with this page, which needs a frame. The page's next message is what its player saw. */
  | { kind: "order"; page: string; order: Order }
  | { kind: "snapshot"; snapshot: ArrayBuffer }
  | { kind: "done"; result: JobResult | Tried };
