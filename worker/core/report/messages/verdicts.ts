/** A report's verdict is the first that applies. */
export const VERDICTS = [
  "compile-error",
  "time-limit",
  "memory-limit",
  "output-limit",
  "runtime-error",
  "wrong-answer",
  "presentation-error",
  "accepted",
] as const;
export type Verdict = (typeof VERDICTS)[number];

export const worstOf = (verdicts: Verdict[]): Verdict => VERDICTS.find((one) => verdicts.includes(one)) ?? "accepted";
