// Why a program that ran to its end printed too many answers, or too few.
import { fromUtf8 } from "../../puzzle/index.ts";
import type { Cause } from "../../report/index.ts";
import { readCaseList } from "../../verify/index.ts";
import { answersIn } from "../answers.ts";
import type { BudgetedRunner } from "../runner.ts";
import { dataFileNamedBy, type Evidence, opensFixedFile, READ_THE_CASES } from "./evidence.ts";

/** Easy cases with different sums, so that it is plain which one an answer belongs to. */
const PROBE = [
  "LEFT; 4; 0 2 0 0|0 0 0 0|0 0 8 0|0 0 0 0",
  "LEFT; 4; 0 0 0 0|0 0 32 0|0 0 0 0|0 4 0 0",
  "LEFT; 4; 0 0 0 64|16 0 0 0|0 0 0 0|0 0 0 0",
].join("\n");

/** A program that ignores its input passes a few cases at most, by luck. */
const MAX_LUCKY_SHARE = 0.1;

function printsTooMany({ report, answers }: Evidence): Cause {
  const { extraLines } = report;
  const isLastTwice = extraLines.length === 1 && extraLines[0].text.trim() === answers.at(-1)?.text;
  return {
    code: "too-many-boards",
    message: `Every answer is right, but ${isLastTwice ? "the last one is printed twice" : "more boards are printed than there are cases"}.`,
    cure: isLastTwice
      ? "Your loop goes round once more after the last line. Test the read itself, as in while (getline(cin, line)), and not eof()."
      : "Print one board for each case. Remove your own test boards, and print nothing for an empty line.",
  };
}

function ignoresInput({ hints }: Evidence): Cause {
  const name = dataFileNamedBy(hints);
  if (name) return opensFixedFile(name);
  return { code: "ignores-input", message: "The program prints the same, whatever the input.", cure: READ_THE_CASES };
}

const FIRST_CASE_ONLY: Cause = {
  code: "first-case-only",
  message: "The program answers only the first case. The input has many, one on each line.",
  cure: "Read and answer in a loop, until the input ends.",
};

const LAST_CASE_ONLY: Cause = {
  code: "last-case-only",
  message: "The program answers only the last case. The input has many, one on each line.",
  cure: "Print the answer inside the loop that reads the lines, and not after it.",
};

export async function causeInAnswers(evidence: Evidence, runner: BudgetedRunner): Promise<Cause | undefined> {
  const { run, report, answers } = evidence;
  if (report.verdict !== "wrong-answer") return undefined;
  if (report.passed === report.total) return printsTooMany(evidence);
  if (report.passed > Math.max(1, MAX_LUCKY_SHARE * report.total)) return undefined;

  const { cases } = readCaseList(PROBE);
  const probe = await runner.rerun(cases);
  if (!probe || probe.fault) return undefined;
  if (fromUtf8(probe.output) === fromUtf8(run.output)) return ignoresInput(evidence);

  const probed = answersIn(probe, cases);
  const hasOneAnswer = [answers, probed].every((list) => list.filter(Boolean).length === 1);
  // Answers that lack their line breaks make one line too, with too many rows.
  const at = probed.findIndex((answer) => answer?.text.split("|").length === 4);
  return hasOneAnswer ? [FIRST_CASE_ONLY, undefined, LAST_CASE_ONLY][at] : undefined;
}
