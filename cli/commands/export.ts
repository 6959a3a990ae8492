import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { DEFAULT_SUITE } from "../../worker/core/judge/suites/suites.ts";
import { toUtf8 } from "../../worker/core/puzzle/bytes.ts";
import { makeJson } from "../../worker/core/puzzle/text.ts";
import { DIST } from "../assets.ts";
import { EXIT } from "../exit.ts";
import type { Assignment } from "../gradescope/assignment.ts";
import { print, warnOfNotes } from "../io.ts";
import { DEFAULT_POINTS, DEFAULT_TIME_LIMIT } from "../options.ts";
import { type ExamOptions, examFrom } from "../reporting.ts";
import { attempt } from "../usage-error.ts";

const UNIX = 3;
/** A fixed date, so that the same options give the same zip. */
const ATTRIBUTES = { mtime: new Date(2000, 0), os: UNIX, attrs: 0o100755 << 16 };

export function exportGradescope(options: ExamOptions & { out: string; timeLimit?: number }): number {
  const { out, input, suite = DEFAULT_SUITE, timeLimit = DEFAULT_TIME_LIMIT, points = DEFAULT_POINTS } = options;
  const exam = examFrom(options, crypto);
  if (input) warnOfNotes(input, exam.notes);
  const assignment: Assignment = { ...(exam.suite ? { suite } : { input: exam.cases.text }), timeLimit, points };

  const bundle = new URL("gradescope/", DIST);
  const files: Zippable = Object.fromEntries(
    readdirSync(bundle).map((name) => [name, readFileSync(new URL(name, bundle))]),
  );
  for (const name of ["THIRD-PARTY-LICENSES.txt", "../LICENSE"])
    files[basename(name)] = readFileSync(new URL(name, DIST));
  files["assignment.json"] = toUtf8(makeJson(assignment));
  attempt(`write ${out}`, () => writeFileSync(out, zipSync(files, ATTRIBUTES)));
  print(`Upload ${out} as the assignment's autograder, and set its points to ${points}.\n`);
  return EXIT.ok;
}
