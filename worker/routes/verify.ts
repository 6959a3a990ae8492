import * as v from "valibot";
import { FORMAT_NAMES, FORMATS, type Format, formatReport, type Report } from "../core/report/index.ts";
import { addressedTo } from "../core/report/messages/index.ts";
import { isRefusal, type Refusal, verify } from "../core/verify/index.ts";
import { choice, file, readFields, strict } from "../http/fields.ts";
import { MAX_JUDGED_CASES as maxCases } from "../http/limits.ts";
import { badCases, Problem } from "../http/problem.ts";
import { gradescopeResults, verifyReport } from "../http/responses.ts";
import { CASE, GIVES_NOTES, notesHeader, type Route, WRONG_ANSWER } from "../http/route.ts";

export const format = v.optional(
  choice(FORMAT_NAMES, "The report's format; the schema of the response is that of json"),
  "json",
);

export const OTHER_FORMATS = {
  "application/json": gradescopeResults,
  "text/plain": v.string(),
  "application/xml": v.string(),
};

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
  gives: { "application/json": verifyReport },
  givesOtherwise: OTHER_FORMATS,
  headers: GIVES_NOTES,
  problems: [415, 422],
  async handle(_, { kernel, body }) {
    const { strict, format, ...files } = await readFields(body, verifyFields);
    if (files.input === undefined && files.expected === undefined)
      throw new Problem(400, 'Give "input", "expected" or both.');
    const report = unlessRefused(verify(files, { strict, kernel, maxCases }));
    return reportResponse(addressedTo("api", report), format);
  },
};
