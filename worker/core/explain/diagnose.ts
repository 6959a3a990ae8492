import type { Report } from "../report/index.ts";
import type { CaseList, Comparison } from "../verify/index.ts";
import { readAnswers } from "./answers.ts";
import { looseFacts } from "./facts.ts";
import { Credits, nameMistakes } from "./naming.ts";
import { type Overview, overviewOf, WrongLines } from "./overview.ts";
import { search } from "./search.ts";
import { linesOf } from "./seen.ts";

export type Diagnosis = Overview & Pick<Report, "mistakes" | "notes">;

/** Says how the wrong answers are wrong, and names the mistakes behind them: chosen on a sample, and counted on all. */
export function diagnose(cases: CaseList, comparison: Comparison): Diagnosis {
  const { wrongCases, malformedCases, isReordered, isPassed } = comparison;
  if (wrongCases.length + malformedCases.length === 0 || isReordered) return { mistakes: [], notes: [] };
  const { sample, forEachFailed } = readAnswers(cases, comparison);
  // Most models are ruled out by the first line that they meet, and a small one costs the least.
  const seen = linesOf(sample.failed.concat(sample.passed).sort((a, b) => a.lines.length - b.lines.length));
  const { findings, readable } = search(seen);

  const wrongLines = new WrongLines();
  const credits = new Credits(findings);
  const unexplained = new Set(sample.failed.filter(({ isMisshapen }) => !isMisshapen));
  forEachFailed((board) => {
    wrongLines.add(board);
    if (credits.add(board)) unexplained.delete(board);
  });
  return {
    mistakes: nameMistakes(findings, credits, readable, sample.isComplete),
    ...overviewOf(wrongLines, seen, sample.isComplete, cases, isPassed),
    notes: looseFacts([...unexplained], sample),
  };
}
