import { count, numeral } from "../../../worker/core/puzzle/index.ts";
import { scoreInWords, tallyInWords, VERDICT_WORDS } from "../../../worker/core/report/index.ts";
import { Feedback, Remarks } from "../../shared/feedback/feedback.tsx";
import type { Checked, CheckState } from "../check/use-check.ts";

function whatToAdd({ work, issues }: Checked): string {
  if (issues.length === 0 && work.actual.length > 0)
    return "Add the test cases or the expected output to compare with.";
  if (issues.length === 0 && work.expected.length > 0) return "Add the actual output, to compare it with the expected.";
  return "Paste test cases to solve them, and your output to check it.";
}

function wordsFor({ checked, hasFailed }: CheckState): { tone: string; lead: string; rest: string } {
  if (hasFailed) return { tone: "bad", lead: "The check could not run", rest: "Reload the page to try again." };
  if (!checked) return { tone: "", lead: "Checking…", rest: "" };
  const { mode, report, caseCount, badLineCount, issues } = checked;
  const total = caseCount + badLineCount;
  const unreadable = `${count(badLineCount, "case")} cannot be read`;
  if (mode === "empty") {
    return {
      tone: "",
      lead: issues.length > 0 ? "No case found" : "Nothing to check yet",
      rest: `0 of 0 cases. ${whatToAdd(checked)}`,
    };
  }
  if (!report) {
    const solved = `${numeral(caseCount)} of ${count(total, "case")} solved.`;
    return badLineCount > 0
      ? { tone: "warn", lead: unreadable, rest: solved }
      : { tone: "", lead: "Nothing compared yet", rest: `${solved} Add the actual output to check it.` };
  }
  if (badLineCount > 0) {
    return {
      tone: "warn",
      lead: unreadable,
      rest: `${tallyInWords(report)}. No verdict until ${badLineCount > 1 ? "they are" : "it is"} fixed.`,
    };
  }
  const tone = report.verdict === "accepted" ? "good" : report.verdict === "presentation-error" ? "warn" : "bad";
  return { tone, lead: VERDICT_WORDS[report.verdict], rest: `${tallyInWords(report)}.${scoreInWords(report)}` };
}

export function Summary(state: CheckState) {
  const { tone, lead, rest } = wordsFor(state);
  return (
    <>
      <p class="summary grow" role="status">
        <strong class={tone}>{lead}</strong> <span>{rest}</span>
      </p>
      {state.progress !== undefined && <progress aria-label="Checking" value={state.progress} />}
    </>
  );
}

export function Diagnosis({ checked: { report, remarks, badLineCount } }: { checked: Checked }) {
  // A case that cannot be read is no failure of the program.
  if (report) return <Feedback report={{ ...report, total: report.total - badLineCount }} isAboveRows />;
  if (!remarks?.notes.length) return null;
  return (
    <section class="card feedback" aria-label="Diagnosis">
      <Remarks remarks={remarks.notes.map(({ message }) => message)} keyErrors={remarks.keyErrors} />
    </section>
  );
}
