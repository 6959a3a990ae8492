import { useContext } from "preact/hooks";
import { listOf } from "../../../worker/core/puzzle/text.ts";
import type { Format } from "../../../worker/core/reports/formats.ts";
import { MAX_SHARED_LENGTH, MAX_UNPACKED_BYTES, makeFragment } from "../../shared/link.ts";
import { download } from "../../shared/save.ts";
import { FIELDS, mapFields, type Work } from "../../shared/work.ts";
import type { Checked } from "../check/use-check.ts";
import { type Doc, stringOf } from "../state/doc.ts";
import { Notify, useCopy } from "../state/notices.tsx";
import { curlFor } from "./curl.ts";

const REPORT_FILES: Record<Format, { label: string; name: string }> = {
  text: { label: "Text", name: "report.txt" },
  json: { label: "JSON", name: "report.json" },
  junit: { label: "JUnit", name: "report.xml" },
  tap: { label: "TAP", name: "report.tap" },
  gradescope: { label: "Gradescope", name: "results.json" },
};

/** The ways to take a result away. */
export function Exports({ checked, work }: { checked: Checked; work: Work<Doc> }) {
  const notify = useContext(Notify);
  const copy = useCopy();
  const { answers, report, badLineCount } = checked;

  const share = async () => {
    const mayFit = FIELDS.every((field) => work[field].length <= MAX_UNPACKED_BYTES);
    const fragment = mayFit && (await makeFragment(mapFields(work, stringOf)));
    if (!fragment || fragment.length > MAX_SHARED_LENGTH) {
      return notify({ text: "This is too long for a link. Share fewer cases, or send the files.", isProblem: true });
    }
    history.replaceState(null, "", fragment);
    return copy(location.href, "Link copied. The text is in the link itself, not on a server.");
  };
  const copyCurl = () => {
    const { command, files } = curlFor(mapFields(work, stringOf), report, location.origin);
    return copy(
      command,
      files.length > 0
        ? `Command copied. It reads ${listOf(files)}, as the text is too long for it.`
        : "Command copied.",
    );
  };
  const downloadReport = async (format: Format) => {
    const { formatReport } = await import("../../../worker/core/reports/formats.ts");
    if (report) download(REPORT_FILES[format].name, formatReport(report, format));
  };

  return (
    <div class="bar">
      {answers !== undefined && (
        <>
          <button type="button" class="primary" onClick={() => copy(answers, "Answers copied.")}>
            Copy answers
          </button>
          <button type="button" onClick={() => download("answers.txt", answers)}>
            Download answers
          </button>
        </>
      )}
      {report && (
        <>
          <button type="button" popovertarget="report-formats" disabled={badLineCount > 0}>
            Download report
          </button>
          <div id="report-formats" class="card menu" popover="auto">
            {Object.entries(REPORT_FILES).map(([format, { label }]) => (
              <button
                key={format}
                type="button"
                class="quiet"
                popovertarget="report-formats"
                popovertargetaction="hide"
                onClick={() => downloadReport(format as Format)}
              >
                {label}
              </button>
            ))}
          </div>
        </>
      )}
      {checked.mode !== "empty" && (
        <button type="button" onClick={copyCurl}>
          Copy as curl
        </button>
      )}
      {(checked.mode !== "empty" || work.program.length > 0) && (
        <button type="button" onClick={share}>
          Share link
        </button>
      )}
    </div>
  );
}
