import * as v from "valibot";
import { chooseExam, gradeOutput } from "../../core/judge/grade.ts";
import { SUITE_NAMES } from "../../core/judge/suites/suites.ts";
import { sentence } from "../../core/puzzle/text.ts";
import { choice, file, readFields, seed, strict } from "../fields.ts";
import { MAX_JUDGED_CASES as maxCases } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Route } from "../route.ts";
import { format, givesReport, reportResponse, unlessRefused } from "./judge.ts";

const fields = v.strictObject({
  suite: v.optional(choice(SUITE_NAMES, "The suite; standard, unless there is input")),
  seed,
  input: v.optional(file("Your own cases, in place of a suite")),
  output: file("What a program printed for the cases"),
  strict,
  format,
});

export const postGrade: Route = {
  method: "POST",
  path: "/grade",
  id: "grade",
  summary: "Score an output",
  fields,
  gives: givesReport,
  problems: [413, 415, 422],
  async handle({ req }, { kernel }) {
    const { output, strict, format, ...wanted } = await readFields(req.raw, fields);
    const exam = chooseExam(wanted, { strict, kernel, maxCases });
    if (typeof exam === "string") throw new Problem(400, sentence(exam));
    return reportResponse(gradeOutput(unlessRefused(exam), output, { strict }), format);
  },
};
