// One call that the student types, such as `merge([2, 2, 2, 0])`.
import * as v from "valibot";
import type { Files } from "../../files/index.ts";
import { type Case, DIRECTIONS, isTile, MAX_SIDE, makeBoard, slide, toRows } from "../../puzzle/index.ts";
import type { Fault } from "../../report/messages/index.ts";
import { CannotGrade, type Host, type NoScore } from "../host.ts";
import { programOf } from "../submission/layout.ts";
import { noProgramIn, projectOf } from "../submission/project.ts";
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
} from "./calling.ts";
import { codeOf, mayHaveFunction } from "./files.ts";
import { type Found, FunctionRunner, findFunction } from "./grade-function.ts";
import { AUTO } from "./names.ts";
import type { CallRequest } from "./protocol.ts";
import { PROBES } from "./trial.ts";
import { refusalInWords, shown, valueInWords } from "./words.ts";

export interface TriedCall {
  /** As it was made. */
  call: string;
  /** The tiles that it returned, or left in its argument. Empty after a fault. */
  result: string;
  expected: string;
  isRight: boolean;
  /** What it printed, and its error. */
  log: string;
  fault?: Fault;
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

async function callFound({ harness, trial: { calling } }: Found, text?: string): Promise<TriedCall | NoScore> {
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
  const { outcomes, log, fault } = await runner.call(requests, runner.budget.run);
  const [outcome] = outcomes[cases.length - 1];
  const right = requestFor(calling, { direction: one.direction, grid: slide(one).grid }).calls[0];
  const expected = spell(right.find(Array.isArray) ?? [], calling.blank);
  if (fault || !outcome) return { call, result: "", expected, isRight: false, log, fault };
  const tiles = resultIn(calling, outcome);
  const answer = answerOf(
    calling,
    one,
    requestFor(calling, one).calls.map(() => outcome),
  );
  const isRight = answer === makeBoard(slide(one).grid);
  // A function that returns nothing and changes nothing has no tiles to show.
  const result = isRight || calling.resultAt === ARGUMENT || !isNothing(outcome.returned) ? tiles : outcome.returned;
  return { call, result: valueInWords(result, harness.code.language), expected, isRight, log };
}

/**
 * Makes the call on the function that would be graded, or with no text a call of our choice. Of several calls with ";"
 * between them, the last is judged. If the text is no such call, the reason has one that is.
 */
export async function tryCall(files: Files, host: Host, text?: string): Promise<TriedCall | NoScore> {
  try {
    const project = projectOf(files);
    const source = project.sources.find(mayHaveFunction);
    if (!source) throw noProgramIn(files);
    const found = await findFunction(codeOf(programOf(project, source), host), AUTO);
    if ("fault" in found)
      return { call: text ?? "", result: "", expected: "", isRight: false, log: found.log, fault: found.fault };
    return "trial" in found ? await callFound(found, text) : { reason: refusalInWords(found) };
  } catch (error) {
    if (error instanceof CannotGrade) return error.noScore;
    throw error;
  }
}
