// The parts of a result that the pages share: its status, a program's own words, and its download.
import "./result.css";
import { type Format, type Report, resultInWords, VERDICT_WORDS } from "../../worker/core/report/index.ts";
import type { Verdict } from "../../worker/core/report/messages/index.ts";
import { download } from "./notices.tsx";

export interface Status {
  tone?: "good" | "warn" | "bad";
  lead: string;
  rest?: string;
  isStale?: boolean;
}

export const toneOf = (verdict: Verdict): Status["tone"] =>
  verdict === "accepted" ? "good" : verdict === "presentation-error" ? "warn" : "bad";

export const statusOfReport = (report: Report): Status => ({
  tone: toneOf(report.verdict),
  lead: VERDICT_WORDS[report.verdict],
  rest: resultInWords(report),
});

export const StatusWords = ({ tone, lead, rest, isStale }: Status) => (
  <>
    <strong class={isStale ? undefined : tone}>{lead}</strong> <span>{rest}</span>
    {isStale && <span class="stale-mark"> Stale: edited since</span>}
  </>
);

/** Lines that keep their shape, and scroll if they must. */
export const Printout = ({ label, text }: { label: string; text: string }) => (
  <figure class="printout">
    <figcaption class="soft">{label}</figcaption>
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can reach. */}
    {text && <pre tabIndex={0}>{text}</pre>}
  </figure>
);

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
