// A report for a student who must not see the cases yet. A program can put a case into anything that it prints, so
// the report is built anew from what the program cannot have worded. A new field of Report stays out by itself.
import {
  boardWith,
  exampleOf,
  MISTAKES,
  modelsOf,
  predictedExample,
  textbookBoard,
  textbookLines,
} from "../explain/index.ts";
import { CHALLENGE_SIDES, isIssue, listOf, parseCase, turnToLeft } from "../puzzle/index.ts";
import { isOpenNote, withheldCause } from "./messages/index.ts";
import type { Example, NamedMistake, Report } from "./types.ts";

const NO_EXAMPLE: Example = { input: "", expected: "", actual: "", observed: false };

/** The report's own example may be one of the cases. It only chooses among the ways of making the mistake. */
function textbookExample({ id, example }: NamedMistake): Example {
  const mistake = MISTAKES.find((one) => one.id === id);
  const seen = parseCase(example.input);
  if (!mistake || isIssue(seen)) return NO_EXAMPLE;
  const { direction, grid } = seen;
  const models = modelsOf(mistake);
  const board = { direction, before: turnToLeft(grid, direction) };
  const model = models.find((one) => predictedExample(one, board).actual === example.actual) ?? models[0];
  const textbook = model && textbookBoard(model, mistake, direction, [...CHALLENGE_SIDES]);
  if (textbook) return predictedExample(model, textbook);
  // With no model of the mistake, nobody knows what the program prints there.
  const [lines] = CHALLENGE_SIDES.flatMap((side) => textbookLines(mistake, side));
  return lines ? exampleOf({ direction, before: boardWith(lines, lines[0].length) }, "", false) : NO_EXAMPLE;
}

export function withCasesWithheld(report: Report): Report {
  const { verdict, passed, total, score, secondCheck, cause } = report;
  const mistakes = report.mistakes.map((mistake) => ({
    ...mistake,
    evidence: `It shows with ${listOf(mistake.scope.directions)}.`,
    example: textbookExample(mistake),
  }));
  return {
    verdict,
    passed,
    total,
    score,
    secondCheck,
    function: report.function,
    cause: cause && withheldCause(cause),
    rules: [],
    mistakes,
    // For a mistake with no name. Its words are ours.
    stages: report.stages?.slice(0, 1),
    failures: [],
    extraLines: [],
    keyErrors: [],
    notes: report.notes.filter(isOpenNote),
  };
}
