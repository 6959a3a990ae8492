import * as v from "valibot";
import { FORMAT_NAMES, FORMATS, type Format, formatReport, makeAuditText, type Report } from "../core/report/index.ts";
import { audit, isRefusal, type Refusal, verify } from "../core/verify/index.ts";
import { CASE, CASES, WRONG_ANSWER } from "../http/examples.ts";
import { choice, file, readFields, readQuery, strict } from "../http/fields.ts";
import { MAX_JUDGED_CASES as maxCases } from "../http/limits.ts";
import { badCases, Problem } from "../http/problem.ts";
import { auditResult, gradescopeResults, verifyReport } from "../http/responses.ts";
import { GIVES_NOTES, notesHeader, type Route } from "../http/route.ts";

export const format = v.optional(choice(FORMAT_NAMES, "The report's format"), "json");
export const givesReport = (report: v.GenericSchema) => ({
  "application/json": v.union([report, gradescopeResults]),
  "text/plain": v.string(),
  "application/xml": v.string(),
});

export function unlessRefused<Result extends object>(result: Result | Refusal): Result {
  if (isRefusal(result)) throw badCases(result);
  return result;
}

export const reportResponse = (result: Report, chosen: Format): Response =>
  new Response(formatReport(result, chosen), {
    headers: { "Content-Type": FORMATS[chosen].mediaType, ...notesHeader(result.notes) },
  });

const verifyFields = v.strictObject({
  actual: file("The output to check"),
  input: v.optional(file("The cases")),
  expected: v.optional(file("A key: checked if there are cases, and trusted if not")),
  strict,
  format,
});

export const postVerify: Route = {
  method: "POST",
  path: "/verify",
  id: "verify",
  summary: "Compare an output with the right answers, and name the mistake",
  description: "A wrong answer is a 200 with its verdict.",
  fields: verifyFields,
  example: { input: CASE, actual: WRONG_ANSWER, format: "text" },
  gives: givesReport(verifyReport),
  headers: GIVES_NOTES,
  problems: [415, 422],
  async handle(_, { kernel, body }) {
    const { strict, format, ...files } = await readFields(body, verifyFields);
    if (files.input === undefined && files.expected === undefined)
      throw new Problem(400, 'Give "input", "expected" or both.');
    return reportResponse(unlessRefused(verify(files, { strict, kernel, maxCases })), format);
  },
};

const auditOptions = v.strictObject({
  strict,
  format: v.optional(choice(["json", "text"], "The result's format"), "json"),
});
const auditFields = v.strictObject({ input: file("The test file"), ...auditOptions.entries });

export const postAudit: Route = {
  method: "POST",
  path: "/audit",
  id: "audit",
  summary: "Find the mistakes that a test file would let through",
  fields: auditFields,
  takesRawBody: true,
  example: { input: CASES },
  gives: { "application/json": auditResult, "text/plain": v.string() },
  problems: [422],
  async handle(context, { kernel, body }) {
    const { input, format, ...options } =
      (await body.kind()) === "raw"
        ? { ...readQuery(body.request, auditOptions), input: await body.whole() }
        : await readFields(body, auditFields);
    const result = unlessRefused(audit(input, { ...options, kernel, maxCases }));
    return format === "json" ? context.json(result) : context.text(makeAuditText(result));
  },
};
