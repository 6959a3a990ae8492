// The shapes of our JSON, for the OpenAPI document. Tests hold real responses to them.
import * as v from "valibot";

export const whole = v.pipe(v.number(), v.integer());
export const grid = v.array(v.array(whole));
export const notes = v.array(v.object({ code: v.string(), message: v.string() }));
export const issue = v.object({ code: v.string(), message: v.string(), line: whole, column: whole });

export const problem = v.object({
  type: v.string(),
  title: v.string(),
  status: whole,
  detail: v.string(),
  field: v.optional(v.string()),
  issues: v.optional(v.array(issue)),
  badLineCount: v.optional(whole),
});

export const slideResults = v.object({
  results: v.array(
    v.union([
      v.object({ line: whole, answer: v.string(), grid, moved: v.boolean(), points: whole }),
      v.object({ line: whole, issue }),
    ]),
  ),
  notes,
});
