// What the page and the grader say to each other.

import type { SuiteName } from "../../../worker/core/grade/index.ts";
import type { Case } from "../../../worker/core/puzzle/index.ts";
import type { Report } from "../../../worker/core/report/index.ts";
import type { Verdict } from "../../../worker/core/report/messages/index.ts";
import type { PythonFiles } from "./python/protocol.ts";

export type Language = "python" | "javascript";

/** A language with the files that run it. The page fetches them, since the grader has no network. */
export type Engine = { language: "python"; files: PythonFiles } | { language: "javascript"; wasm: Blob };

export type Task = { kind: "grade"; suite: SuiteName } | { kind: "try"; puzzle: Case };

export interface Job {
  engine: Engine;
  source: string;
  task: Task;
  /** In seconds, for one run of Python. JavaScript is limited by counting its steps. */
  timeLimit: number;
}

/** A run on one case of the student's own. */
export interface Trial {
  expected: string;
  output: string;
  log: string;
  /** Of this one case. */
  verdict: Verdict;
  /** Why it stopped, and what may explain that. */
  remarks: string[];
}

export type Result =
  { kind: "graded"; report: Report } | { kind: "tried"; trial: Trial } | { kind: "failed"; problem: string };

export type GraderMessage = Result | { kind: "started"; snapshot: Blob } | { kind: "running"; runs: number };
