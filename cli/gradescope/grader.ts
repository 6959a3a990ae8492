// The grader inside the zip. run_autograder gives it the submission's folder, and it prints results.json.

import { readFileSync } from "node:fs";
import { chooseExam, type Exam, type ExamChoice, reasonInWords } from "../../worker/core/grade/index.ts";
import { makeJson } from "../../worker/core/puzzle/index.ts";
import { makeGradescope } from "../../worker/core/report/index.ts";
import { isRefusal } from "../../worker/core/verify/index.ts";
import type { GradescopeAssignment } from "../commands/export.ts";
import { print } from "../io.ts";
import { gradeSource } from "../process/host.ts";
import type { RunOptions } from "../process/run-process.ts";
import { readFiles } from "../submission/files.ts";
import { UsageError } from "../usage-error.ts";
import { asOtherUser, buildMemoryIn } from "./container.ts";
import { TRIAL_CASE, testLanguages } from "./self-test.ts";

function examOf(choice: ExamChoice): Exam {
  const exam = chooseExam(choice, {}, crypto);
  if (typeof exam === "string" || isRefusal(exam)) throw new Error("the cases in assignment.json cannot be used");
  return exam;
}

const assignment: GradescopeAssignment = JSON.parse(readFileSync(new URL("assignment.json", import.meta.url), "utf8"));
const exam = examOf(assignment);
const trial = examOf({ input: TRIAL_CASE });
const machine = { isolation: asOtherUser(), buildMemoryBytes: buildMemoryIn(process.constrainedMemory()) };

async function gradeFolder(folder: string): Promise<string> {
  const { points, visibility, grading } = assignment;
  try {
    const files = await readFiles(Buffer.from(folder), "");
    const options: RunOptions = { ...grading, ...machine, audience: "student" };
    const reportOn = async (cases: Exam) => {
      const result = await gradeSource(files, cases, options);
      if ("reason" in result) throw new UsageError(reasonInWords(result));
      return result.report;
    };
    // Before the program has seen a hidden case, so that what the compiler says of it can hold none.
    const early = visibility === "visible" ? undefined : await reportOn(trial);
    const compilerLog = early?.verdict === "compile-error" ? early.log : undefined;
    return makeGradescope(await reportOn(exam), { points, visibility, compilerLog });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const output = `Not graded: ${error.message}.\n\nThis is no verdict on your program. Submit again if you can fix it, or tell your teacher.`;
    return makeJson({ score: 0, output, output_format: "text" });
  }
}

const [first, ...languages] = process.argv.slice(2);
if (first === "--self-test") {
  const options = { timeLimit: 30, secondCheck: false, ...machine };
  process.exitCode = (await testLanguages(languages, trial, options)) ? 0 : 1;
} else print(await gradeFolder(first));
