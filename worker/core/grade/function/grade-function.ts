// The steps of grading a function: load its file, choose it, weigh the evidence, and grade it as a program is graded.
import { type Note, readCases, toUtf8 } from "../../puzzle/index.ts";
import type { Cause, Report } from "../../report/index.ts";
import { causeOf, faultInWords, hasNote, note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { withCause } from "../causes.ts";
import { hasPassed } from "../exam.ts";
import { CannotGrade, type GradeContext } from "../host.ts";
import { gradeProgram, reportFailedLoad } from "../program.ts";
import { type Budget, endOfLog, type FailedRun, type Run, type Runner } from "../runner.ts";
import { ARGUMENT, answerOf, type Calling, callInWords, isNothing, namesCalledBy, requestFor } from "./calling.ts";
import { type Choice, chooseAuto, chooseByName } from "./choose.ts";
import {
  doubtAbout,
  doubtAboutFailure,
  isUsed,
  type LoadedFile,
  type Surroundings,
  surroundingsOf,
} from "./evidence.ts";
import { type Code, doesNotCompile, Harness, withLine } from "./harness.ts";
import { AUTO, isNoMove, kindOfParameter, suggestsMove } from "./names.ts";
import type { CallOutcome, CallRequest, FunctionFacts, Piece } from "./protocol.ts";
import type { FunctionTrial } from "./trial.ts";
import { Usage } from "./usage.ts";
import {
  describe,
  firstFewOf,
  type NoChoice,
  type Playable,
  refusalInWords,
  shown,
  signatureOf,
  suspicions,
} from "./words.ts";

const OUT_OF_MEMORY = /^(MemoryError|InternalError: out of memory|RangeError: Array buffer allocation failed)/;

/** A function as a runner that reads cases and prints answers. It remembers what a report tells of single calls. */
export class FunctionRunner implements Runner {
  readonly budget: Budget;
  /** Where it stopped or hung, by the input of the run. */
  readonly stops = new Map<string, NonNullable<Report["stoppedAt"]>>();
  /** The first call that returned nothing, although the others return their result. */
  silentCall?: { call: string; returned: string };
  private readonly harness: Harness;
  private readonly calling: Calling;

  constructor(harness: Harness, calling: Calling, budget = harness.budget) {
    this.harness = harness;
    this.calling = calling;
    this.budget = budget;
  }

  async run(input: string, allowance: number): Promise<Run> {
    const { cases } = readCases(input);
    const requests = cases.map((one) => requestFor(this.calling, one));
    const { outcomes, ...run } = await this.call(requests, allowance, input);
    let answers = "";
    for (const [index, one] of cases.entries()) {
      const answer = answerOf(this.calling, one, outcomes[index]);
      if (answer === undefined) break;
      answers += `${answer}\n`;
    }
    return { ...run, output: toUtf8(answers), isTranscript: true };
  }

  async call(requests: CallRequest[], allowance: number, input = ""): Promise<Run & { outcomes: CallOutcome[][] }> {
    const { harness, calling } = this;
    const { run, outcomes, stuck } = await harness.call(requests, allowance);
    const callAt = (request: number, call: number) =>
      callInWords(requests[request].name, requests[request].calls[call], calling);
    let { fault, log } = run;
    const stopAt = (call: string, words: string, file?: string, line?: number) => {
      log = endOfLog(`${log}\n${words}\nThe call was ${call}`.trimStart());
      if (file && line) this.stops.set(input, { file, line, call });
    };

    for (const [request, ofRequest] of outcomes.entries())
      for (const [call, { returned, error, message = "", file, line }] of ofRequest.entries()) {
        if (isNothing(returned) && calling.resultAt && calling.resultAt !== ARGUMENT)
          this.silentCall ??= { call: shown(callAt(request, call)), returned };
        if (error === undefined) continue;
        const functionName = requests[request].name;
        fault = OUT_OF_MEMORY.test(message) ? { kind: "memory-refused" } : { kind: "exception", functionName };
        // Python's traceback has the student's lines already.
        const isBare = harness.code.language === "javascript" && file === harness.code.fileName;
        stopAt(callAt(request, call), isBare ? withLine(harness.code, line ?? 0, error) : error, file, line);
      }
    if (stuck && fault && requests[stuck.request]?.calls[stuck.call]) {
      const words = "This loop was still running.";
      const isOwn = stuck.file === harness.code.fileName;
      const placed = isOwn ? withLine(harness.code, stuck.line, words) : `${stuck.file}:${stuck.line}\n\n${words}`;
      stopAt(callAt(stuck.request, stuck.call), placed, stuck.file, stuck.line);
    }
    // What the file missed as it loaded, such as a package for its window, explains no wrong answer.
    return { ...run, log, fault, notes: fault && run.notes, outcomes };
  }
}

export interface Found extends LoadedFile, Choice {
  /** With this, the function may pass, but if it fails there is no score. */
  doubt?: Cause;
  /** We chose it, and other code of the student's calls it. */
  isInGame: boolean;
  /** The rest of the move, where only a helper of it has one of our shapes. */
  leftOut: string[];
}

export type FunctionSearch = Found | NoChoice | FailedRun;

function leftOutBy({ survey, usage }: LoadedFile, { calling }: FunctionTrial, around: Surroundings): string[] {
  if (calling.shape === "board-and-direction") return [];
  const usesIt = usage.usesAnyOf(namesCalledBy(calling));
  const kindsOf = ({ parameters }: FunctionFacts) => parameters.map(kindOfParameter);
  const isOther = (name: string) => !around.family.has(name) && !isNoMove(name);
  const namesOf = (code: { name: string }[]) => code.map(({ name }) => name).filter(isOther);
  // Four functions leave only the choice among them, and many of their callers are a game's loop or a player.
  const chooses = (one: FunctionFacts) => suggestsMove(one.name) || kindsOf(one).includes("direction");
  if (calling.shape === "four-functions") return namesOf(survey.functions.filter((one) => chooses(one) && usesIt(one)));

  const movesGlobal = (one: FunctionFacts) =>
    suggestsMove(one.name) && kindsOf(one).every((kind) => kind === "direction");
  const named = [
    ...namesOf(survey.functions.filter((one) => movesGlobal(one) || usesIt(one))),
    ...namesOf(survey.methods.filter((one) => suggestsMove(one.name) || usesIt(one))),
    ...survey.pieces.flatMap(({ trouble, defines }) =>
      trouble?.isSyntax ? defines.filter(suggestsMove).filter(isOther) : [],
    ),
  ];
  if (named.length > 0) return [...new Set(named)];
  if (around.users.length > 0) return ["the rest of the file"];
  return around.usingFiles.length > 0 ? ["the other files"] : [];
}

/** `name` may be "auto". */
export async function findFunction(code: Code, name: string): Promise<FunctionSearch> {
  const loaded = await Harness.load(code);
  if ("fault" in loaded) return loaded;
  const file = { ...loaded, usage: new Usage(loaded.survey) };
  const isAuto = name === AUTO;
  const choice = await (isAuto ? chooseAuto(file) : chooseByName(file, name));
  if ("unclear" in choice) {
    const isWanted = (one: string) => (isAuto ? choice.sign === "none" && suggestsMove(one) : one === name);
    const isBrokenCell = ({ trouble, defines }: Piece) => trouble?.isSyntax && defines.some(isWanted);
    const error = file.survey.pieces.find(isBrokenCell)?.trouble?.error;
    return error ? doesNotCompile(error) : choice;
  }
  const { trial, helpers } = choice;
  const around = surroundingsOf(file, trial, helpers);
  const doubt = await doubtAbout(file, trial, around, isAuto);
  const leftOut = isAuto ? leftOutBy(file, trial, around) : [];
  return { ...file, ...choice, doubt, leftOut, isInGame: isAuto && isUsed(around) };
}

/** Why a function that moves nothing does so, if we can tell. */
export function whyIdle({ trial, helpers, usage }: Found): Cause | undefined {
  if (trial.variety > 0) return undefined;
  const used = usage.usedBy(namesCalledBy(trial.calling));
  const unused = helpers.find(({ name }) => !used.has(name));
  if (unused) return causeOf("unused-function", { unused: shown(signatureOf(unused)), idle: shown(trial.facts.name) });
  return trial.returnsNothing ? causeOf("returns-nothing", { name: shown(trial.facts.name) }) : undefined;
}

function notesOn(found: Found, report: Report, { silentCall }: FunctionRunner): Note[] {
  const { trial, leftOut } = found;
  const { blank } = trial.calling;
  const graded = namesCalledBy(trial.calling);
  const rest = firstFewOf(leftOut, "or");
  return [
    ...(report.verdict === "accepted" ? [] : suspicions(trial)),
    // The task may have asked for 0, so a teacher should know.
    ...(blank ? [note("other-blank", { blank })] : []),
    ...(silentCall ? [note("sometimes-returns-nothing", silentCall)] : []),
    ...(rest ? [note("not-graded", { graded: firstFewOf(graded), isOne: graded.length === 1, rest })] : []),
  ];
}

async function gradeFound(found: Found, context: GradeContext): Promise<Report | NoChoice> {
  const { harness, survey, trial, doubt } = found;
  // A failure under doubt is not told, so it needs no reruns.
  const budget = doubt ? { ...harness.budget, total: 0 } : harness.budget;
  const gradeAs = async (calling: Calling) => {
    const runner = new FunctionRunner(harness, calling, budget);
    return { calling, runner, report: await gradeProgram(context.exam, runner, { ...context, isFunction: true }) };
  };
  let graded = await gradeAs(trial.calling);
  // A few calls cannot always tell a function of lists from one of arrays.
  if (survey.hasNumpy && !hasPassed(graded.report)) {
    const other = await gradeAs({ ...trial.calling, asNumpy: !trial.calling.asNumpy });
    if (hasPassed(other.report)) graded = other;
  }
  const { calling, runner, report } = graded;
  if (doubt && !hasPassed(report)) return { unclear: doubt, sign: "candidates" };

  const cause = report.mistakes[0]?.id === "unchanged" && whyIdle(found);
  // In a slow run that was right, the loop that was running last is not to blame.
  const isOnlySlow = hasNote(report, "right-but-slow");
  const stops = report.verdict === "wrong-answer" || hasPassed(report) || isOnlySlow ? [] : [...runner.stops];
  const [, stoppedAt] = stops.find(([input]) => input.trim() === report.culprit?.input) ?? stops[0] ?? [];
  const lateDoubt = found.isInGame && doubtAboutFailure(trial, { ...report, stoppedAt });
  if (lateDoubt) return { unclear: lateDoubt, offers: [trial.facts], sign: "candidates" };
  return {
    ...withNotes(cause ? withCause(report, cause) : report, notesOn(found, report, runner)),
    function: describe({ ...trial, calling }, harness.code, found.leftOut),
    stoppedAt,
    log: isOnlySlow ? undefined : report.log,
  };
}

/** A tag, as in `return <Board />`. Such a file is right only for a compiler that we do not have. */
const JSX_ERROR = /^.*(<[A-Za-z][\w.]*(\s|\/?>|$)|<>).*\n\nSyntaxError: Unexpected token/m;
const JSX = /<\/[\w.]*>|\/>/;

/** A method that was copied out of its class. */
export function outOfClass(text: string): Cause | undefined {
  if (/^[ \t]*(export +)?class\b/m.test(text)) return undefined;
  const [, name, isPython] =
    /^[ \t]*def (\w+)\((self)\b/m.exec(text) ??
    /^(?:[ \t]*(?:[#@].*)?\n){0,50}[ \t]+def (\w+)(\()/.exec(text) ??
    /^(?:[ \t]*(?:\/\/.*)?\n){0,50}[ \t]*(?:static +)?([\w$]+) *\([\w$, ]*\)\s*\{/.exec(text) ??
    [];
  return name && suggestsMove(name)
    ? causeOf("out-of-class", { name: shown(name), isPython: Boolean(isPython) })
    : undefined;
}

/** Only a syntax error fails a file whose function was never called. Throws CannotGrade if there is no score. */
export async function gradeSearch(
  search: FunctionSearch,
  source: { path: string; text: string },
  context: GradeContext,
  playable?: () => Playable,
): Promise<Report> {
  const refuse = (choice: NoChoice) =>
    new CannotGrade(refusalInWords(choice, context.audience, playable?.()), source.path);
  if ("fault" in search) {
    if (search.fault.kind !== "compile")
      throw refuse({ unclear: causeOf("does-not-load", { what: faultInWords(search.fault) }), sign: "none" });
    if (JSX_ERROR.test(search.log) && JSX.test(source.text))
      throw refuse({ unclear: causeOf("needs-build"), sign: "none" });
    const report = reportFailedLoad(context.exam, search);
    const cause = outOfClass(source.text);
    return cause ? withCause(report, cause) : report;
  }
  const result = "trial" in search ? await gradeFound(search, context) : search;
  if (!("unclear" in result)) return result;
  throw refuse({ ...result, unclear: outOfClass(source.text) ?? result.unclear });
}
