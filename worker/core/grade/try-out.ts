// One run on a case or a call of the student's own, with all that it printed.
import type { Files } from "../files/index.ts";
import { type Case, cut, fromUtf8, isIssue, makeBoard, type Note, parseCase, slide } from "../puzzle/index.ts";
import { type Fault, note, type Verdict, verdictOf } from "../report/messages/index.ts";
import { CaseList } from "../verify/index.ts";
import { gradeOutput } from "./exam.ts";
import { codeOf, mayHaveFunction } from "./function/files.ts";
import { FunctionRunner } from "./function/grade-function.ts";
import { runnerOfProgramOrFunction } from "./function/program-or-function.ts";
import { tryCall } from "./function/try-call.ts";
import { type Host, type NoScore, runnerOn } from "./host.ts";
import type { Runner } from "./runner.ts";
import { programOf } from "./submission/layout.ts";
import { noProgramIn, projectOf } from "./submission/project.ts";

export interface Tried {
  /** If a call was made. `output` is then its result. */
  call?: string;
  expected: string;
  output: string;
  log: string;
  verdict: Verdict;
  /** Why it stopped, and what may explain that. */
  remarks: string[];
}

/** More would make a page slow. */
const MAX_OUTPUT_LENGTH = 100_000;

const remarksOn = (fault: Fault | undefined, notes: Note[] = []) =>
  fault ? [note(verdictOf(fault), { fault }), ...notes].map(({ brief, message }) => brief ?? message) : [];

async function asCall(files: Files, host: Host, text?: string): Promise<Tried | NoScore> {
  const tried = await tryCall(files, host, text);
  if ("reason" in tried) return tried;
  const { call, expected, result, log, fault, isRight } = tried;
  const verdict = verdictOf(fault) ?? (isRight ? "accepted" : "wrong-answer");
  return { call, expected, output: result, log, verdict, remarks: remarksOn(fault) };
}

async function asCase(runner: Runner, puzzle: Case): Promise<Tried> {
  const cases = CaseList.of([puzzle]);
  const { output, log, fault, notes } = await runner.run(cases.text, runner.budget.run);
  return {
    expected: makeBoard(slide(puzzle).grid),
    output: cut(fromUtf8(output), MAX_OUTPUT_LENGTH),
    log,
    verdict: verdictOf(fault) ?? gradeOutput({ cases, notes: [] }, output).verdict,
    remarks: remarksOn(fault, notes),
  };
}

/** `text` is a case, or else a call. A function gets a call in place of a case that `isOurs`, and was not typed. */
export async function tryOut(files: Files, host: Host, text: string, isOurs: boolean): Promise<Tried | NoScore> {
  const puzzle = parseCase(text);
  if (isIssue(puzzle)) return asCall(files, host, text);
  const project = projectOf(files);
  if (project.sources.length === 0) throw noProgramIn(files);
  const program = programOf(project, project.sources[0]);
  const runner = mayHaveFunction(program)
    ? await runnerOfProgramOrFunction(codeOf(program, host))
    : runnerOn(host, program);
  return isOurs && runner instanceof FunctionRunner ? asCall(files, host) : asCase(runner, puzzle);
}
