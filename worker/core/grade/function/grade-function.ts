// The steps of grading a function, shared by the command, the edge and the browser.
import { listOf, type Note, readCases, reveal, toUtf8 } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { causeOf, type Fault, note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { withCause } from "../causes.ts";
import { type Exam, hasPassed } from "../exam.ts";
import { gradeProgram, type ProgramOptions, reportFailedLoad } from "../program.ts";
import { endOfLog, type FailedRun, type Run, type Runner } from "../runner.ts";
import { answerOf, type Calling, callInWords, requestFor } from "./calling.ts";
import { chooseAuto, chooseByName, doubtAbout, type NoChoice } from "./choose.ts";
import { type Code, Harness } from "./harness.ts";
import { AUTO } from "./names.ts";
import type { FileSurvey } from "./protocol.ts";
import { type FunctionTrial, rankOf } from "./trial.ts";
import { describe, notGraded, otherBlank, returnsNothing, suspicions } from "./words.ts";

const OUT_OF_MEMORY = /^(MemoryError|InternalError: out of memory|RangeError: Array buffer allocation failed)/m;

const faultOf = (name: string, error: string): Fault =>
  OUT_OF_MEMORY.test(error) ? { kind: "memory-refused" } : { kind: "exception", functionName: name };

async function runCases(harness: Harness, calling: Calling, input: string, allowance: number): Promise<Run> {
  const { cases } = readCases(input);
  const requests = cases.map((one) => requestFor(calling, one));
  const { run, replies } = await harness.call(requests, allowance);
  let { fault, log } = run;
  let answers = "";
  for (const [index, outcomes] of replies.entries()) {
    const { name, calls } = requests[index];
    const failed = outcomes.findIndex(({ error }) => error !== undefined);
    const error = outcomes[failed]?.error;
    if (error !== undefined && failed < calls.length) {
      fault = faultOf(name, error);
      log = endOfLog(
        `${log}\n${harness.explain(error)}\nThe call was ${callInWords(name, calls[failed], calling.blank)}`.trimStart(),
      );
    }
    if (error !== undefined || outcomes.length !== calls.length) break;
    answers += `${answerOf(calling, cases[index], outcomes)}\n`;
  }
  // What the file missed as it loaded, such as a package for its window, explains no wrong answer.
  return { output: toUtf8(answers), log, cost: run.cost, fault, notes: fault && run.notes };
}

export const functionRunner = (harness: Harness, calling: Calling): Runner => ({
  budget: harness.budget,
  run: (input, allowance) => runCases(harness, calling, input, allowance),
});

export type { Code };

export interface Found {
  harness: Harness;
  survey: FileSurvey;
  trial: FunctionTrial;
  isAuto: boolean;
}

export type FunctionSearch = Found | NoChoice | FailedRun;

/** `name` may be "auto". */
export async function findFunction(code: Code, name: string): Promise<FunctionSearch> {
  const loaded = await Harness.load(code);
  if ("fault" in loaded) return loaded;
  const { harness, survey } = loaded;
  const isAuto = name === AUTO;
  const trial = await (isAuto ? chooseAuto(harness, survey) : chooseByName(harness, survey, name));
  if ("unclear" in trial) return trial;
  return doubtAbout(trial, survey, code.source) ?? { harness, survey, trial, isAuto };
}

export async function gradeFound(exam: Exam, found: Found | FailedRun, given: ProgramOptions = {}): Promise<Report> {
  const options = { ...given, isFunction: true };
  if ("fault" in found) return reportFailedLoad(exam, found);

  const { harness, survey, trial, isAuto } = found;
  const gradeAs = (calling: Calling) => gradeProgram(exam, functionRunner(harness, calling), options);
  let { calling } = trial;
  let report = await gradeAs(calling);
  // A few calls cannot always tell a function of lists from one of arrays.
  if (survey.hasNumpy && !hasPassed(report)) {
    const other = { ...calling, asNumpy: !calling.asNumpy };
    const otherReport = await gradeAs(other);
    if (hasPassed(otherReport)) {
      calling = other;
      report = otherReport;
    }
  }
  const notes = [
    ...(report.verdict === "accepted" ? [] : suspicions(trial, survey, report.log)),
    ...otherBlank(calling),
    ...(isAuto ? notGraded(trial, survey) : []),
  ];
  const isSilent = trial.returnsNothing && trial.variety === 0 && report.mistakes[0]?.id === "unchanged";
  const explained = isSilent ? withCause(report, returnsNothing(trial)) : report;
  return { ...withNotes(explained, notes), function: describe({ ...trial, calling }, harness.code.fileName) };
}

// Which of several files has the move. As within one file, the highest shape wins, and it never guesses.

interface FileFinding {
  path: string;
  finding: FunctionSearch;
}

const hasMove = <File extends FileFinding>(file: File): file is File & { finding: Found } => "trial" in file.finding;
const doesNotLoad = ({ finding }: FileFinding) => "fault" in finding;
const isUnclear = ({ finding }: FileFinding) => "unclear" in finding && finding.hasCandidates;

const pathsOf = (files: FileFinding[]) => reveal(listOf(files.map(({ path }) => path)));
const preferring = <File>(files: File[], test: (file: File) => boolean) =>
  files.some(test) ? files.filter(test) : files;

/** The likeliest file comes first. */
export function chooseFile<File extends FileFinding>(files: File[]): { file: File; notes: Note[] } {
  const defining = preferring(files.filter(hasMove), ({ finding }) => !finding.trial.facts.isImported);
  const highest = Math.max(...defining.map(({ finding }) => rankOf(finding.trial)));
  const tied = defining.filter(({ finding }) => rankOf(finding.trial) === highest);
  // An untouched starter moves nothing.
  const best = preferring(tied, ({ finding }) => finding.trial.variety > 0);
  const broken = files.filter(doesNotLoad);
  const unclear = files.filter(isUnclear);

  if (best.length === 0) return { file: broken[0] ?? unclear[0] ?? files[0], notes: [] };
  // A right line must not stand in for a move of the board that we cannot call.
  if (highest === 0 && unclear.length > 0) return { file: unclear[0], notes: [] };
  if (best.length > 1) {
    const cause = causeOf("several-files", { paths: pathsOf(best) });
    const finding = { unclear: `${cause.message} ${cause.cure}`, hasCandidates: true, cause };
    return { file: { ...best[0], finding }, notes: [] };
  }

  const [file] = best;
  const isOwnHelper = (other: Found) =>
    other.trial.merges && rankOf(other.trial) < highest && file.finding.trial.merges;
  const rivals = [...defining.filter((other) => other !== file && !isOwnHelper(other.finding)), ...unclear];
  const notes = [
    rivals.length > 0 && note("move-elsewhere", { paths: pathsOf(rivals) }),
    broken.length > 0 && note("files-not-loaded", { paths: pathsOf(broken) }),
  ];
  return { file, notes: notes.filter((one) => one !== false) };
}
