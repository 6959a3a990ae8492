// Where in the feedback a note belongs, by its code. Any other note is a remark at the end.
import { FORMAT_SLIPS } from "../verify/index.ts";
import { VERDICTS } from "./messages/index.ts";

/** Notes on the search for a case to blame. */
const SEARCH_NOTES = new Set(["culprit", "no-culprit", "never-answers"]);

/** Notes on why the program failed, which matter even beside a mistake in its logic. */
export const RUN_NOTES = new Set<string>([
  ...VERDICTS,
  ...SEARCH_NOTES,
  "not-loaded",
  "missing-feature",
  "command-isolated",
  "depends-on-other-cases",
  "only-side-four",
]);

/** Notes on the output's form. They wait among the remarks while the logic is wrong. */
export const FORM_NOTES = new Set<string>([
  ...Object.keys(FORMAT_SLIPS),
  "empty-output",
  "missing-answers",
  "malformed-answers",
  "unanswered-scope",
  "skips-cases",
  "no-newline",
  "short-rows",
  "out-of-order",
  "extra-boards",
  "answer-comes-second",
  "extra-lines",
  "too-many-lines",
]);

/** Beside a known cause, these only repeat it or the verdict. */
export const NEEDLESS_BESIDE_CAUSE = new Set(["compile-error", "runtime-error", ...SEARCH_NOTES, ...FORM_NOTES]);
