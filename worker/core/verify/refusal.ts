import { type Issue, numeral, type Reading } from "../puzzle/index.ts";

/** Why there is no report: the cases or the key cannot be used. */
export interface Refusal extends Pick<Reading, "issues" | "badLineCount"> {
  field: "input" | "expected";
}

export const isRefusal = (result: object): result is Refusal => "field" in result;

export const refusalOf = ({ issues, badLineCount }: Reading): Refusal | undefined =>
  issues.length > 0 ? { field: "input", issues, badLineCount } : undefined;

export const tooManyCases = (limit: number): Issue => ({
  code: "too-many-cases",
  message: `at most ${numeral(limit)} cases are judged at once`,
  line: 1,
  column: 1,
});
