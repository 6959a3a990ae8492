import { useState } from "preact/hooks";
import type { Report } from "../../../worker/core/report/index.ts";
import { stringOf } from "../../shared/editor/doc.ts";
import { copy, download } from "../../shared/notices.tsx";
import { DownloadReport } from "../../shared/result.tsx";
import type { Workspace } from "../../shared/work/workspace.ts";
import type { Checked } from "../check/use-check.ts";
import { isBlank, type VerifierWork } from "../work.ts";

interface ExportsProps {
  checked: Checked;
  workspace: Workspace<VerifierWork>;
  /** The texts have changed since they were checked. */
  isStale: boolean;
}

/** The ways to take a result away. */
export function Exports({ checked, workspace, isStale }: ExportsProps) {
  const { answers, report, readings } = checked;
  const { work } = workspace;

  const [copied, setCopied] = useState<Curl & { of: VerifierWork }>();
  const copyCurl = () => {
    const curl = curlFor(work, report, location.origin);
    setCopied({ ...curl, of: work });
    return copy(curl.command, "Command copied.");
  };

  return (
    <>
      <div class="bar exports">
        {answers !== undefined && (
          <>
            <button type="button" class="primary" disabled={isStale} onClick={() => copy(answers, "Answers copied.")}>
              Copy answers
            </button>
            <button type="button" disabled={isStale} onClick={() => download("answers.txt", answers)}>
              Download answers
            </button>
          </>
        )}
        {report && <DownloadReport report={report} disabled={isStale || readings.cases.badLineCount > 0} />}
        {checked.mode !== "empty" && (
          <button type="button" disabled={isStale} onClick={copyCurl}>
            Copy as curl
          </button>
        )}
        {!isBlank(work) && (
          <button type="button" onClick={() => workspace.share()}>
            Share link
          </button>
        )}
      </div>
      {copied?.of === work && copied.files.length > 0 && (
        <p class="bar curl-files">
          The text is too long for the command. Run it in a folder with:
          {copied.files.map(({ name, text }) => (
            <button key={name} type="button" onClick={() => download(name, text)}>
              Download {name}
            </button>
          ))}
        </p>
      )}
    </>
  );
}

/** Well under the 128 KiB that Linux allows one argument. */
const MAX_INLINE_LENGTH = 100_000;
const FILES: Record<string, string> = {
  input: "cases.txt",
  actual: "actual.txt",
  output: "actual.txt",
  expected: "expected.txt",
};

function requestFor(
  work: VerifierWork,
  report?: Report,
): { route: string; texts: Record<string, string>; query: Record<string, string> } {
  const cases = stringOf(work.cases);
  const actual = stringOf(work.actual);
  const expected = stringOf(work.expected);
  if (!report) return { route: "slide", texts: { input: cases }, query: { errors: "inline" } };
  const { suite } = report;
  if (suite)
    return {
      route: "grade",
      texts: { output: actual },
      query: { format: "text", suite: suite.name, ...(suite.seed && { seed: suite.seed }) },
    };
  return {
    route: "verify",
    texts: { ...(cases.trim() && { input: cases }), actual, ...(expected.trim() && { expected }) },
    query: { format: "text" },
  };
}

interface Curl {
  command: string;
  /** What the command reads, if the texts are too long to be in it. */
  files: { name: string; text: string }[];
}

/** The same check as a call to the API. */
function curlFor(work: VerifierWork, report: Report | undefined, origin: string): Curl {
  const { route, texts, query } = requestFor(work, report);
  const search = String(new URLSearchParams({ ...query, ...(work.strict && { strict: "true" }) }));
  const start = `curl '${origin}/api/v1/${route}${search && `?${search}`}'`;
  // As JSON escapes, neither a quote nor a control character can reach the shell or the terminal.
  const json = JSON.stringify(texts).replace(
    /[^ -~]|'/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  if (json.length <= MAX_INLINE_LENGTH)
    return { command: `${start} -H 'Content-Type: application/json' --data-binary '${json}'`, files: [] };
  const fields = Object.keys(texts);
  return {
    command: [start, ...fields.map((field) => `-F ${field}=@${FILES[field]}`)].join(" "),
    files: fields.map((field) => ({ name: FILES[field], text: texts[field] })),
  };
}
