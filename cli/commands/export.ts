import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { DEFAULT_SUITE, type Grading, type SuiteName } from "../../worker/core/grade/index.ts";
import { makeJson, toUtf8 } from "../../worker/core/puzzle/index.ts";
import type { Visibility } from "../../worker/core/report/index.ts";
import { DIST } from "../assets.ts";
import { type GradingOptions, gradingFrom } from "../grading.ts";
import { EXIT, print, warnOfNotes } from "../io.ts";
import { DEFAULT_POINTS } from "../options.ts";
import { type ExamOptions, examFrom } from "../reporting.ts";
import { attempt, UsageError } from "../usage-error.ts";

/**
 * assignment.json, in the zip. It has no seed, since each run draws its own.
 * A zip holds the grader that reads it, so no grader meets another version.
 */
export interface GradescopeAssignment {
  version: 2;
  suite?: SuiteName;
  input?: string;
  points: number;
  visibility: Visibility;
  grading: Grading;
}

const UNIX = 3;
/** A fixed date, so that the same options give the same zip. */
const ATTRIBUTES = { mtime: new Date(2000, 0), os: UNIX, attrs: 0o100755 << 16 };
const NEEDED = ["setup.sh", "run_autograder", "grader.mjs", "no-network.py"];

/** All are text. A checkout on Windows may end their lines with CR, which bash would not run. */
function readBuiltFile(name: string): Uint8Array {
  const path = fileURLToPath(new URL(name, DIST));
  const text = attempt(`read ${path}, a part of slide2048`, () => readFileSync(path, "utf8"));
  if (text === "") throw new UsageError(`${path} is empty; install slide2048 again`);
  return toUtf8(text.replaceAll("\r\n", "\n"));
}

function makeAutograder(assignment: GradescopeAssignment): Uint8Array {
  const found = attempt("find the grader, a part of slide2048", () => readdirSync(new URL("gradescope/", DIST)));
  const names = [...new Set([...NEEDED, ...found])];
  const files = {
    ...Object.fromEntries(names.map((name) => [name, readBuiltFile(`gradescope/${name}`)])),
    "THIRD-PARTY-LICENSES.txt": readBuiltFile("THIRD-PARTY-LICENSES.txt"),
    LICENSE: readBuiltFile("../LICENSE"),
    "assignment.json": toUtf8(makeJson(assignment)),
  };
  return zipSync(files, ATTRIBUTES);
}

interface ExportOptions extends ExamOptions, GradingOptions {
  out: string;
  visibility?: Visibility;
}

export function exportGradescope(options: ExportOptions): number {
  const { out, input, suite = DEFAULT_SUITE, points = DEFAULT_POINTS } = options;
  const exam = examFrom(options, crypto);
  if (input) warnOfNotes(input, exam.notes);
  const cases = exam.suite ? { suite } : { input: exam.cases.text };
  // A suite gets a new seed for each submission, but the teacher's own cases could be collected and answered by heart.
  const { visibility = exam.suite ? "visible" : "after_due_date" } = options;
  const zip = makeAutograder({ version: 2, ...cases, points, visibility, grading: gradingFrom(options) });
  attempt(`write ${out}`, () => writeFileSync(out, zip));
  print(`Upload ${out} as the assignment's autograder, and set its points to ${points}.\n`);
  if (visibility !== "visible") print(`The cases and the log have the visibility ${visibility}.\n`);
  return EXIT.ok;
}
