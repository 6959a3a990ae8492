import { useEffect } from "preact/hooks";
import { numeral } from "../../../worker/core/puzzle/index.ts";
import { feedbackOf, type Report, suiteInWords } from "../../../worker/core/report/index.ts";
import { hasNote, NOTES } from "../../../worker/core/report/messages/index.ts";
import { FeedbackCard } from "../../shared/feedback.tsx";
import { makeFragment } from "../../shared/link.ts";
import { DownloadReport } from "../../shared/result.tsx";
import { WrongMove } from "../game/moves.tsx";

/** In a new tab, so that the result stays. The tab is opened first, while the click still allows it. */
async function openInVerifier({ failures }: Report): Promise<void> {
  // The cases with no answer come last, so that each answer stands on the line of its case.
  const cases = failures.toSorted((a, b) => Number(a.status === "missing") - Number(b.status === "missing"));
  const linesOf = (field: "input" | "actual") => cases.map((failure) => `${failure[field]}\n`).join("");
  const tab = open("", "_blank") ?? window;
  tab.location.href = `${location.origin}/${await makeFragment({ cases: linesOf("input"), actual: linesOf("actual") })}`;
}

interface ResultProps {
  report: Report;
  /** Another check is running. */
  isOutdated: boolean;
  gradeOnFourByFour(): void;
  /** This code is loaded late. Until then the page may be too short to scroll to the result. */
  onShown(): void;
}

export default function Result({ report, isOutdated, gradeOnFourByFour, onShown }: ResultProps) {
  useEffect(onShown, []);
  const { suite, secondCheck, verdict, failures } = report;
  return (
    <>
      <FeedbackCard feedback={feedbackOf(report, NOTES)}>
        {report.wrongMove && <WrongMove move={report.wrongMove} />}
      </FeedbackCard>
      <div class="bar">
        {hasNote(report, "only-side-four") && (
          <button type="button" class="primary" onClick={gradeOnFourByFour}>
            Use only 4 by 4 boards
          </button>
        )}
        {failures.length > 0 && (
          <button type="button" disabled={isOutdated} onClick={() => openInVerifier(report)}>
            Open the failures in the verifier
          </button>
        )}
        <DownloadReport report={report} disabled={isOutdated} />
      </div>
      <p class="soft seed">
        {verdict !== "compile-error" &&
          (report.function?.description ?? `Graded as a whole ${report.game ? "game" : "program"}.`)}
        {secondCheck && verdict === "accepted" && ` It also passed ${numeral(secondCheck.total)} harder cases.`}
        {suite && ` Suite ${suiteInWords(suite)}`}
      </p>
    </>
  );
}
