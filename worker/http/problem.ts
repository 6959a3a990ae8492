import { count, type Issue, type Reading } from "../core/puzzle/index.ts";

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  503: "Service Unavailable",
} as const;

export type ProblemStatus = keyof typeof TITLES;

interface Extras {
  members?: object;
  headers?: Record<string, string>;
}

/** An error response in the form of RFC 9457. Routes throw it, and the app's one error handler sends it. */
export class Problem extends Error {
  readonly status: ProblemStatus;
  private readonly extras: Extras;

  constructor(status: ProblemStatus, detail: string, extras: Extras = {}) {
    super(detail);
    this.status = status;
    this.extras = extras;
  }

  toResponse(): Response {
    const { status, message: detail, extras } = this;
    const body = { type: "about:blank", title: TITLES[status], status, detail, ...extras.members };
    const headers = { "Content-Type": "application/problem+json", ...extras.headers };
    return new Response(`${JSON.stringify(body)}\n`, { status, headers });
  }
}

const CURL_HINT = "`curl -d` strips newlines, and `--data-binary` keeps them";

/** An issue among JSON `cases` also has its path there, such as `cases[1].grid[0][1]`. */
export type PlacedIssue = Issue & { path?: string };

interface BadCases extends Pick<Reading, "badLineCount"> {
  issues: PlacedIssue[];
  field?: string;
}

export function badCases({ issues, badLineCount, field }: BadCases, advice = ""): Problem {
  const hinted = issues.map((issue) =>
    issue.code === "several-cases" ? { ...issue, message: `${issue.message} (${CURL_HINT})` } : issue,
  );
  const [{ line, column, path, message }] = hinted;
  if (issues[0].code === "too-many-cases")
    return new Problem(413, `Here, ${message}. The slide2048 command takes more.`);
  const others = badLineCount > 1 ? ` There are ${count(badLineCount, path ? "bad case" : "bad line")}.` : "";
  const detail = `${path ?? `Line ${line}, column ${column}`}: ${message}.${others}${advice && ` ${advice}`}`;
  return new Problem(422, detail, { members: { field, issues: hinted, badLineCount } });
}
