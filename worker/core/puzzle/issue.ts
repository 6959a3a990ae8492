/** Why a line cannot be read, and where. Lines and columns count from 1 in the user's own file. */
export interface Issue {
  code: IssueCode;
  message: string;
  line: number;
  column: number;
}

export type IssueCode =
  | "no-cases"
  | "too-many-cases"
  | "not-text"
  | "line-too-long"
  | "several-cases"
  | "answer-not-case"
  | "unknown-direction"
  | "missing-separator"
  | "cut-off"
  | "bad-size"
  | "size-mismatch"
  | "row-count"
  | "row-length"
  | "bad-tile"
  | "extra-field"
  | "error-cell"
  | "outside-challenge"
  | "not-canonical";

/** Something worth knowing that did not stop the work. */
export interface Note {
  code: string;
  message: string;
  /** The message without the details that a beginner cannot use, if it has some. Feedback shows this. */
  brief?: string;
}

export const isIssue = (value: object): value is Issue => "code" in value && "column" in value;

/** What stands in a bad line's place among the answers. */
export const makeErrorLine = (issue: Issue): string => `ERROR line ${issue.line}: ${issue.message}`;
