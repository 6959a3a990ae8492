// The verdict, and what stands straight under it.
import { count, numeral } from "../../../worker/core/puzzle/index.ts";
import { feedbackOf, gridIn, type KeyError, type Report, tallyInWords } from "../../../worker/core/report/index.ts";
import { OUTPUT_NOTES } from "../../../worker/core/report/messages/index.ts";
import { FeedbackCard } from "../../shared/feedback.tsx";
import { type Status, StatusWords, statusOfReport } from "../../shared/result.tsx";
import type { Checked, CheckState } from "../check/use-check.ts";
import { BoardLine, Revealed } from "./row-view.tsx";

const untilFixed = (lines: number) => `No verdict until ${lines > 1 ? "they are" : "it is"} fixed.`;

function wordsWithNothingChecked({ work, readings }: Checked): Status {
  if (readings.cases.issues.length > 0) return { lead: "No case found" };
  const { badLineCount } = readings.expected;
  if (badLineCount > 0) {
    const lead = `${count(badLineCount, "line")} of the expected output cannot be read`;
    return { tone: "warn", lead, rest: untilFixed(badLineCount) };
  }
  const lead = "Nothing to check yet";
  if (work.actual.length > 0) return { lead, rest: "Add the test cases or the expected output." };
  return { lead, rest: work.expected.length > 0 ? "Add the actual output." : "Paste test cases and your output." };
}

function wordsFor({ checked, hasFailed }: CheckState): Status {
  if (hasFailed) return { tone: "bad", lead: "The check could not run", rest: "Reload the page to try again." };
  if (!checked) return { lead: "Checking…" };
  if (checked.mode === "empty") return wordsWithNothingChecked(checked);
  const { report, caseCount, readings } = checked;
  const { badLineCount } = readings.cases;
  const solved = `${numeral(caseCount)} of ${count(caseCount + badLineCount, "case")} solved.`;
  if (badLineCount > 0) {
    const rest = report ? `${tallyInWords(report)}. ${untilFixed(badLineCount)}` : solved;
    return { tone: "warn", lead: `${count(badLineCount, "case")} cannot be read`, rest };
  }
  if (!report) return { lead: "Nothing compared yet", rest: `${solved} Add the actual output to check it.` };
  const status = statusOfReport(report);
  const { suite } = report;
  return suite ? { ...status, rest: `${status.rest} Suite ${suite.name}, seed ${suite.seed}.` } : status;
}

export function Summary(state: CheckState) {
  return (
    <div class="bar verdict">
      <p class="summary" role="status">
        <StatusWords {...wordsFor(state)} />
      </p>
      {state.progress !== undefined && <progress aria-label="Checking" value={state.progress} />}
    </div>
  );
}

function WrongKeyLine({ error, onGoTo }: { error: KeyError; onGoTo(line: number): void }) {
  const { line, given, correct, cells } = error;
  const grid = cells && gridIn(given);
  const against = cells && gridIn(correct);
  const isMarked = grid && against;
  return (
    <li>
      <span>
        Case {numeral(error.case)}{" "}
        {line && (
          <button type="button" class="quiet" onClick={() => onGoTo(line)}>
            Go to line {numeral(line)}
            <span class="unseen"> of the expected output</span>
          </button>
        )}
      </span>
      <span class="soft">has</span>
      <code class="row-text">
        {isMarked ? <BoardLine grid={grid} against={against} fit={30} /> : <Revealed text={given || "nothing"} />}
      </code>
      <span class="soft">should be</span>
      <code class="row-text">{isMarked ? <BoardLine grid={against} against={grid} fit={30} /> : correct}</code>
    </li>
  );
}

/** The key has a card of its own. */
const withoutKey = (report: Report) => ({ ...report, notes: report.notes.filter(({ code }) => code !== "wrong-key") });

export function Diagnosis({ checked, onGoToKey }: { checked: Checked; onGoToKey(line: number): void }) {
  const { report, keyCheck, notes, readings } = checked;
  // The editor underlines those that are no board.
  const wrongLines = keyCheck?.keyErrors.filter(({ problem }) => !problem) ?? [];
  return (
    <>
      {/* A case that cannot be read is no fault of the program. */}
      {report && readings.cases.badLineCount === 0 && (
        <FeedbackCard feedback={feedbackOf(withoutKey(report), OUTPUT_NOTES)} isAboveRows />
      )}
      {notes?.map(({ code, message }) => (
        <p key={code} class="soft">
          {message}
        </p>
      ))}
      {keyCheck?.isKeyRight && <p class="good">✓ The expected output is right.</p>}
      {keyCheck?.notes.map(({ code, message }) => (
        <section key={code} class="card stack key-errors" aria-label="Errors in the expected output">
          <h2 class="warn">{message}</h2>
          <ul>
            {wrongLines.map((error) => (
              <WrongKeyLine key={error.case} error={error} onGoTo={onGoToKey} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
