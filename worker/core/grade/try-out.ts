// One run on a case of the student's own, or on a call such as `merge([2, 2, 2, 0])`, with all that it printed.

import * as v from "valibot";
import type { Files } from "../files/index.ts";
import {
  type Case,
  cut,
  DIRECTIONS,
  fromUtf8,
  isIssue,
  isTile,
  MAX_SIDE,
  makeBoard,
  type Note,
  parseCase,
  slide,
  toRows,
} from "../puzzle/index.ts";
import { type Fault, note, type Verdict, verdictOf } from "../report/messages/index.ts";
import { CaseList } from "../verify/index.ts";
import { gradeOutput } from "./exam.ts";
import {
  ARGUMENT,
  answerOf,
  type Calling,
  callInWords,
  isNothing,
  requestFor,
  resultIn,
  spell,
  templatesOf,
} from "./function/calling.ts";
import { codeOf, mayHaveFunction } from "./function/files.ts";
import { type Found, FunctionRunner, findFunction } from "./function/grade-function.ts";
import { AUTO } from "./function/names.ts";
import { functionIn } from "./function/program-or-function.ts";
import { type CallRequest, repliesIn } from "./function/protocol.ts";
import { PROBES } from "./function/trial.ts";
import { refusalInWords, shown, valueInWords } from "./function/words.ts";
import { CannotGrade, type Host, type NoScore, runnerOn } from "./host.ts";
import type { Run, Runner } from "./runner.ts";
import { programOf } from "./submission/layout.ts";
import { noProgramIn, projectOf } from "./submission/project.ts";

export interface Tried {
  /** If a call was made. `output` is then the tiles that it returned, or left in its argument. */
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

const withoutResult = ({ log, fault }: Run): Omit<Tried, "expected"> => ({
  output: "",
  log,
  verdict: verdictOf(fault) ?? "wrong-answer",
  remarks: remarksOn(fault),
});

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

const LINE = v.pipe(
  v.array(
    v.pipe(
      v.number(),
      v.check((tile) => tile === 0 || isTile(tile)),
    ),
  ),
  v.minLength(1),
);
const TILES = v.pipe(v.string(), v.parseJson(), v.union([LINE, v.array(LINE)]));
const LIST = /\[.*\]/s;

/** So that `move(BOARD,'left')` is `move(BOARD, "left")`. */
const plainly = (call: string) => call.replace(/[\s"'`;]|(np|numpy)\.array|[()]/g, "").toLowerCase();

/** A line is given as the first row of a board. Undefined if the text is no call of this function. */
function caseIn(text: string, calling: Calling) {
  const template = plainly(text.replace(LIST, "BOARD"));
  const direction = DIRECTIONS[templatesOf(calling).map(plainly).indexOf(template)];
  const tiles = v.safeParse(
    TILES,
    LIST.exec(text)?.[0]
      .replace(/None|null|" ?"|' ?'/g, "0")
      .replace(/,\s*\]/g, "]"),
  );
  if (!direction || !tiles.success) return undefined;
  const cells = tiles.output.flat();
  const isNested = Array.isArray(tiles.output[0]);
  const isLine = calling.shape === "line";
  const side = isLine ? cells.length : Math.sqrt(cells.length);
  const isSquare = Number.isInteger(side) && tiles.output.every((row) => !Array.isArray(row) || row.length === side);
  if (!isSquare || side < 1 || side > MAX_SIDE || isNested === (isLine || Boolean(calling.isFlat))) return undefined;
  return { direction, grid: isLine ? cells.map(() => cells) : toRows(cells, side) };
}

/** With no text, the call is of our choice. Of several calls with ";" between them, the last is judged. */
async function asCall({ harness, trial: { calling } }: Found, text?: string): Promise<Tried | NoScore> {
  const callFor = (one: Case) => {
    const { name, calls, asNumpy } = requestFor(calling, one);
    return { name, asNumpy, calls: calls.slice(0, 1) };
  };
  const inWords = ({ name, calls }: CallRequest) => callInWords(name, calls[0], calling);
  const example = inWords(callFor(PROBES[0]));
  const cases = (text?.match(/[^;]*[^;\s]/g) ?? [example]).map((part) => caseIn(part, calling));
  if (!cases.every((one) => one !== undefined))
    return {
      reason: `Write a call such as ${shown(example)}, with tiles that are 0, 2, 4, 8 and so on`,
    };

  const requests = cases.map(callFor);
  const call = requests.map(inWords).join("; ");
  const one = cases[cases.length - 1];
  const runner = new FunctionRunner(harness, calling);
  const run = await runner.call(requests, runner.budget.run);
  const [outcome] = run.outcomes[cases.length - 1];
  const after = slide(one).grid;
  const right = requestFor(calling, { direction: one.direction, grid: after }).calls[0];
  const expected = spell(right.find(Array.isArray) ?? [], calling.blank);
  if (run.fault || !outcome) return { call, expected, ...withoutResult(run) };
  const tiles = resultIn(calling, outcome);
  const answer = answerOf(
    calling,
    one,
    requestFor(calling, one).calls.map(() => outcome),
  );
  const isRight = answer === makeBoard(after);
  // A function that returns nothing and changes nothing has no tiles to show.
  const result = isRight || calling.resultAt === ARGUMENT || !isNothing(outcome.returned) ? tiles : outcome.returned;
  const output = valueInWords(result, harness.code.language);
  return { call, expected, output, log: run.log, verdict: isRight ? "accepted" : "wrong-answer", remarks: [] };
}

/** `text` is a case, or else a call. A function gets a call in place of a case that `isOurs`, and was not typed. */
export async function tryOut(files: Files, host: Host, text: string, isOurs: boolean): Promise<Tried | NoScore> {
  try {
    const project = projectOf(files);
    const puzzle = parseCase(text);
    const source = isIssue(puzzle) ? project.sources.find(mayHaveFunction) : project.sources[0];
    if (!source) throw noProgramIn(files);
    const program = programOf(project, source);
    if (isIssue(puzzle)) {
      const found = await findFunction(codeOf(program, host), AUTO);
      if ("fault" in found) return { call: text, expected: "", ...withoutResult(found) };
      return "trial" in found ? await asCall(found, text) : { reason: refusalInWords(found) };
    }
    const found = mayHaveFunction(program) && (await functionIn(codeOf(program, host)));
    if (!found || !("trial" in found)) return await asCase(runnerOn(host, program), puzzle);
    return await (isOurs ? asCall(found) : asCase(new FunctionRunner(found.harness, found.trial.calling), puzzle));
  } catch (error) {
    if (error instanceof CannotGrade) return error.noScore;
    throw error;
  }
}

/** Such as "game.py:4": the loop that a harness's run was last busy in. */
export function busyPlaceIn(output: Uint8Array): string | undefined {
  const reply = repliesIn(output).findLast((one) => "busy" in one);
  return reply && `${reply.file}:${reply.line}`;
}
