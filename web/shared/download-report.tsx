import "./download-report.css";
import type { Format, Report } from "../../worker/core/report/index.ts";
import { download } from "./notices.tsx";

const REPORT_FILES: Record<Format, { label: string; name: string }> = {
  text: { label: "Text", name: "report.txt" },
  json: { label: "JSON", name: "report.json" },
  junit: { label: "JUnit", name: "report.xml" },
  tap: { label: "TAP", name: "report.tap" },
  gradescope: { label: "Gradescope", name: "results.json" },
};

export function DownloadReport({ report, disabled }: { report: Report; disabled?: boolean }) {
  const downloadAs = (format: Format) =>
    download(REPORT_FILES[format].name, async () => (await import("./formats.ts")).formatReport(report, format));
  return (
    <>
      <button type="button" popovertarget="report-formats" disabled={disabled}>
        Download report
      </button>
      <div id="report-formats" class="card menu" popover="auto">
        {Object.entries(REPORT_FILES).map(([format, { label }]) => (
          <button
            key={format}
            type="button"
            class="quiet"
            disabled={disabled}
            popovertarget="report-formats"
            popovertargetaction="hide"
            onClick={() => downloadAs(format as Format)}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
