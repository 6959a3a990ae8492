// The shapes of our JSON, for the OpenAPI document. Tests hold real responses to them.
import * as v from "valibot";
import { MISTAKE_LIMITS, STAGE_IDS } from "../core/explain/index.ts";
import { FUNCTION_SHAPES } from "../core/grade/index.ts";
import { DIRECTIONS, RULE_IDS } from "../core/puzzle/index.ts";
import type { Report } from "../core/report/index.ts";
import { VERDICTS } from "../core/report/messages/index.ts";
import type { Audit } from "../core/verify/index.ts";

const whole = v.pipe(v.number(), v.integer());
const grid = v.array(v.array(whole));
const note = v.object({ code: v.string(), message: v.string(), brief: v.optional(v.string()) });
const notes = v.array(note);
const issue = v.object({
  code: v.string(),
  message: v.string(),
  line: whole,
  column: whole,
  path: v.optional(v.string()),
});

export const problem = v.object({
  type: v.string(),
  title: v.string(),
  status: whole,
  detail: v.string(),
  field: v.optional(v.string()),
  path: v.optional(v.string()),
  issues: v.optional(v.array(issue)),
  badLineCount: v.optional(whole),
});

/** With `errors=inline`, a bad line has an issue in place of the rest. */
const slideResult = v.object({
  line: whole,
  ...v.partial(v.object({ answer: v.string(), grid, moved: v.boolean(), points: whole, issue })).entries,
});

export const slideResults = v.object({ results: v.array(slideResult), notes });

const example = v.object({ input: v.string(), expected: v.string(), actual: v.string(), observed: v.boolean() });

const cells = v.optional(v.array(v.object({ row: whole, column: whole })));

/** The API plays no games. */
const reportFields = {
  verdict: v.picklist(VERDICTS),
  passed: whole,
  total: whole,
  score: v.optional(whole),
  suite: v.optional(
    v.object({ name: v.string(), version: whole, seed: v.string(), seedSource: v.picklist(["given", "drawn"]) }),
  ),
  secondCheck: v.optional(v.object({ passed: whole, total: whole })),
  language: v.optional(v.string()),
  function: v.optional(
    v.object({
      name: v.string(),
      shape: v.picklist(FUNCTION_SHAPES),
      file: v.string(),
      description: v.string(),
      signature: v.optional(v.string()),
      calls: v.optional(v.record(v.string(), v.string())),
      blank: v.optional(v.string()),
      isFlat: v.optional(v.boolean()),
      inPlace: v.optional(v.boolean()),
      leftOut: v.optional(v.array(v.string())),
    }),
  ),
  cause: v.optional(v.object({ code: v.string(), message: v.string(), cure: v.string() })),
  rules: v.array(v.object({ id: v.picklist(RULE_IDS), passed: whole, total: whole, weight: v.optional(v.number()) })),
  mistakes: v.array(
    v.object({
      id: v.string(),
      title: v.string(),
      advice: v.string(),
      explains: whole,
      scope: v.object({ directions: v.array(v.picklist(DIRECTIONS)), sides: v.array(whole) }),
      limits: v.optional(v.array(v.picklist(MISTAKE_LIMITS))),
      evidence: v.string(),
      example,
      toldWith: v.optional(v.string()),
    }),
  ),
  works: v.optional(v.string()),
  stages: v.optional(
    v.array(
      v.object({
        id: v.picklist(STAGE_IDS),
        lines: whole,
        message: v.string(),
        title: v.optional(v.string()),
        advice: v.optional(v.string()),
      }),
    ),
  ),
  condition: v.optional(v.string()),
  smallestLine: v.optional(
    v.object({
      direction: v.picklist(DIRECTIONS),
      tiles: v.array(whole),
      expected: v.array(whole),
      actual: v.array(v.nullable(v.number())),
      nearestRight: v.optional(v.array(whole)),
      dependsOnBoard: v.optional(v.boolean()),
      message: v.string(),
    }),
  ),
  failures: v.array(
    v.object({
      case: whole,
      status: v.picklist(["wrong", "missing", "malformed"]),
      input: v.string(),
      expected: v.string(),
      actual: v.string(),
      line: v.optional(whole),
      rule: v.optional(v.picklist(RULE_IDS)),
      cells,
    }),
  ),
  extraLines: v.array(v.object({ line: whole, text: v.string() })),
  keyErrors: v.array(
    v.object({
      case: whole,
      given: v.string(),
      correct: v.string(),
      line: v.optional(whole),
      cells,
      problem: v.optional(v.string()),
    }),
  ),
  isKeyRight: v.optional(v.boolean()),
  notes,
  smallestFailure: v.optional(example),
  culprit: v.optional(v.object({ case: v.number(), input: v.string() })),
  stoppedAt: v.optional(v.object({ file: v.string(), line: whole, call: v.optional(v.string()) })),
  log: v.optional(v.string()),
} satisfies Record<Exclude<keyof Report, "game" | "wrongMove">, v.GenericSchema>;

export const gradeReport = v.object({ ...reportFields, score: whole }) satisfies v.GenericSchema<Report>;

/** Nothing is scored or run there. */
export const verifyReport = v.omit(gradeReport, [
  "language",
  "function",
  "stoppedAt",
  "score",
  "suite",
  "secondCheck",
  "smallestFailure",
  "culprit",
  "log",
]);

const gradescopeText = { output: v.string(), output_format: v.literal("text") };

export const gradescopeResults = v.object({
  score: v.number(),
  ...gradescopeText,
  tests: v.array(
    v.object({
      name: v.string(),
      score: v.number(),
      max_score: v.number(),
      status: v.picklist(["passed", "failed"]),
      ...gradescopeText,
      visibility: v.string(),
    }),
  ),
});

const ids = v.array(v.string());
export const auditResult = v.object({
  caught: ids,
  missed: ids,
  gaps: v.array(v.object({ id: v.string(), directions: v.array(v.picklist(DIRECTIONS)) })),
  suggestedCases: v.array(v.string()),
  notes,
}) satisfies v.GenericSchema<Audit>;

export const suitesResult = v.object({
  suites: v.array(
    v.object({
      name: v.string(),
      version: whole,
      description: v.string(),
      count: whole,
      seeded: v.boolean(),
      weights: v.optional(v.record(v.string(), whole)),
    }),
  ),
});

/** A generated client takes its types' names from these. */
export const NAMED_SCHEMAS = {
  Problem: problem,
  Issue: issue,
  Note: note,
  SlideResults: slideResults,
  VerifyReport: verifyReport,
  GradeReport: gradeReport,
  GradescopeResults: gradescopeResults,
  Mistake: reportFields.mistakes.item,
  Example: example,
  Failure: reportFields.failures.item,
  Audit: auditResult,
  SuiteList: suitesResult,
};
