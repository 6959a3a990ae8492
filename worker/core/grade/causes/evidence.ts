import type { Cause, Report } from "../../report/index.ts";
import type { Answer } from "../answers.ts";
import type { Hints, Run } from "../runner.ts";

/** A program's run on the suite, and how it was judged. */
export interface Evidence {
  run: Run;
  report: Report;
  answers: (Answer | undefined)[];
  hints: Hints;
}

export const READ_THE_CASES =
  "Read the cases from standard input, or from the file whose path is the first argument. Print one answer for each line.";

const DATA_FILE = String.raw`[\w./\\:-]{1,80}\.(?:txt|text|in|dat|data|csv)`;
const DATA_FILE_IN_TEXT = new RegExp(String.raw`${DATA_FILE}\b`, "i");
const DATA_FILE_IN_SOURCE = new RegExp(`["'](${DATA_FILE})["']`, "i");

export const dataFileIn = (text: string): string | undefined => DATA_FILE_IN_TEXT.exec(text)?.[0];
export const dataFileNamedBy = ({ source = "" }: Hints): string | undefined => DATA_FILE_IN_SOURCE.exec(source)?.[1];

export const opensFixedFile = (name: string): Cause => ({
  code: "opens-fixed-file",
  message: `The program opens a file by a fixed name, "${name}". The cases are not in that file.`,
  cure: READ_THE_CASES,
});
