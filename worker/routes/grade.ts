import * as v from "valibot";
import {
  chooseExam,
  type Exam,
  gradeOutput,
  gradeSubmission,
  type Host,
  NAME_PATTERN,
  NAME_RULE,
  SUITE_NAMES,
  taskOf,
} from "../core/grade/index.ts";
import { type Content, decodeBytes, sentence } from "../core/puzzle/index.ts";
import { addressedTo } from "../core/report/messages/index.ts";
import { choice, file, flag, readFields, seed, strict } from "../http/fields.ts";
import { admit } from "../http/guard.ts";
import { MEMORY_FOR, MAX_JUDGED_CASES as maxCases } from "../http/limits.ts";
import { Problem } from "../http/problem.ts";
import { gradeReport } from "../http/responses.ts";
import { ANSWERS, GIVES_NOTES, type Route } from "../http/route.ts";
import { PROGRAM_FILE } from "../sandbox/guest/host.ts";
import { whyCasesAreTooMany, whySourceIsTooLong } from "../sandbox/limits.ts";
import { format, OTHER_FORMATS, reportResponse, unlessRefused } from "./verify.ts";

const fields = v.strictObject({
  suite: v.optional(choice(SUITE_NAMES, "The suite; standard, unless there is input")),
  seed,
  input: v.optional(file("Your own cases, in place of a suite")),
  output: v.optional(file("What a program printed for the cases")),
  source: v.optional(file("In place of output: a program to run, of at most 256 KiB")),
  language: v.optional(choice(["javascript"], "The source's language; the slide2048 command runs others")),
  function: v.optional(
    v.pipe(
      v.string(NAME_RULE),
      v.regex(NAME_PATTERN, NAME_RULE),
      v.description('Grade this function of the source, in place of a program; "auto" finds it'),
    ),
  ),
  secondCheck: flag("Whether a program that passes standard or 4x4 then runs on harder cases", true),
  strict,
  format,
});

function unlessUnclear(exam: ReturnType<typeof chooseExam>): Exam {
  if (typeof exam === "string") throw new Problem(400, sentence(exam));
  return unlessRefused(exam);
}

function readSource(source: Content): Uint8Array {
  const bytes = decodeBytes(source);
  const tooLong = whySourceIsTooLong(bytes.length);
  if (tooLong) throw new Problem(413, tooLong, { members: { field: "source" } });
  return bytes;
}

export const postGrade: Route = {
  method: "POST",
  path: "/grade",
  id: "grade",
  summary: "Run a JavaScript program or function and score it, or score an output",
  description: "With no seed, a program gets a freshly drawn one. An output needs the seed that its cases came from.",
  fields,
  example: { suite: "sample", output: ANSWERS },
  gives: { "application/json": gradeReport },
  givesOtherwise: OTHER_FORMATS,
  headers: GIVES_NOTES,
  problems: [401, 415, 422, 429],
  async handle(context, { kernel, sandbox, guardOf, body, share }) {
    await admit(context.req.raw, guardOf(context));
    const {
      output,
      source,
      language,
      function: name,
      secondCheck,
      strict,
      format,
      ...wanted
    } = await readFields(body, fields);
    const options = { strict, kernel, maxCases };
    if (name !== undefined && source === undefined) throw new Problem(400, '"function" needs "source".');
    if (output !== undefined && source === undefined) {
      const report = gradeOutput(unlessUnclear(chooseExam(wanted, options)), output, { strict });
      return reportResponse(addressedTo("api", report), format);
    }
    if (source === undefined || output !== undefined) throw new Problem(400, 'Give one of "output" and "source".');

    const program = readSource(source);
    const exam = unlessUnclear(chooseExam(wanted, options, crypto));
    const tooMany = whyCasesAreTooMany(exam.cases);
    if (tooMany) throw new Problem(422, tooMany);
    await share.grow(MEMORY_FOR.sandbox);
    const host: Host = { whyCannotRun: () => undefined, runnerFor: ({ text }) => sandbox.runnerFor(text) };
    const files = new Map([[PROGRAM_FILE, program]]);
    const task = taskOf({ function: name });
    const result = await gradeSubmission(exam, files, task, host, { strict, secondCheck, audience: "api" });
    if ("reason" in result)
      throw new Problem(422, `${result.reason}.`, { members: { field: name === undefined ? "source" : "function" } });
    return reportResponse(result.report, format);
  },
};
