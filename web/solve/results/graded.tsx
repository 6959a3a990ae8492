import { numeral } from "../../../worker/core/puzzle/index.ts";
import { type Report, suiteInWords } from "../../../worker/core/report/index.ts";
import { ONLY_SIDE_FOUR } from "../../../worker/core/verify/index.ts";
import { DownloadReport } from "../../shared/download-report.tsx";
import { Feedback } from "../../shared/feedback/feedback.tsx";
import { makeFragment } from "../../shared/link.ts";

/** In a new tab, so that the result stays. The tab is opened first, while the click still allows it. */
async function openInVerifier({ failures }: Report): Promise<void> {
  // The cases with no answer come last, so that each answer stands on the line of its case.
  const cases = failures.toSorted((a, b) => Number(a.status === "missing") - Number(b.status === "missing"));
  const linesOf = (field: "input" | "actual") => cases.map((failure) => `${failure[field]}\n`).join("");
  const tab = open("", "_blank") ?? window;
  tab.location.href = `${location.origin}/${await makeFragment({ cases: linesOf("input"), actual: linesOf("actual") })}`;
}

export default function Graded({ report, gradeOnFourByFour }: { report: Report; gradeOnFourByFour(): void }) {
  const { suite, secondCheck, verdict, failures, notes } = report;
  return (
    <>
      {verdict !== "compile-error" && (
        <p class="soft">
          {report.function?.description ?? "Graded as a whole program, which reads cases and prints answers."}
          {secondCheck && verdict === "accepted" && ` It also passed ${numeral(secondCheck.total)} harder cases.`}
        </p>
      )}
      <div class="bar">
        {notes.some(({ code }) => code === ONLY_SIDE_FOUR.code) && (
          <button type="button" onClick={gradeOnFourByFour}>
            Use only 4 by 4 boards
          </button>
        )}
        {failures.length > 0 && (
          <button type="button" onClick={() => openInVerifier(report)}>
            Open the failures in the verifier
          </button>
        )}
        <DownloadReport report={report} />
      </div>
      <Feedback report={report} />
      {suite && <p class="soft seed">Suite {suiteInWords(suite)}</p>}
    </>
  );
}
