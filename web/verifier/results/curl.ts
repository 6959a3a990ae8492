import type { Report } from "../../../worker/core/report/index.ts";
import { stringOf } from "../../shared/editor/doc.ts";
import type { Work } from "../work.ts";

/** Well under the 128 KiB that Linux allows one argument. */
const MAX_INLINE_LENGTH = 100_000;
const FILES: Record<string, string> = {
  input: "cases.txt",
  actual: "actual.txt",
  output: "actual.txt",
  expected: "expected.txt",
};

function requestFor(
  work: Work,
  report?: Report,
): { route: string; texts: Record<string, string>; query: Record<string, string> } {
  const [cases, actual, expected] = [work.cases, work.actual, work.expected].map(stringOf);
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

export interface Curl {
  command: string;
  /** What the command reads, if the texts are too long to be in it. */
  files: { name: string; text: string }[];
}

/** The same check as a call to the API. */
export function curlFor(work: Work, report: Report | undefined, origin: string): Curl {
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
