// Right functions, from which the tests build files as students write them.

import { suiteExam } from "../../worker/core/grade/exam.ts";
import { gradeSubmission } from "../../worker/core/grade/grade.ts";

export const JS_LINE = `function merge(line) {
  const tiles = line.filter(Boolean);
  for (let at = 0; at < tiles.length; at++) if (tiles[at] === tiles[at + 1]) tiles.splice(at, 2, 2 * tiles[at]);
  return line.map((_, at) => tiles[at] ?? 0);
}
`;

/** The body of a function of `board` and `way`, a word in lower case, that applies `step` to each line. */
export const jsMove = (step = "merge") => `
  const flip = (rows) => (/up|down/.test(way) ? rows.map((_, at) => rows.map((row) => row[at])) : rows);
  const turn = (row) => (/right|down/.test(way) ? [...row].reverse() : row);
  const after = flip(flip(board).map((row) => turn(${step}(turn(row)))));
`;

export const PYTHON_LINE = `def merge(line):
    tiles = [tile for tile in line if tile]
    for at in range(len(tiles)):
        if tiles[at + 1 : at + 2] and tiles[at] == tiles[at + 1]:
            tiles[at : at + 2] = [2 * tiles[at]]
    return tiles + [0] * (len(line) - len(tiles))
`;

export const PYTHON_MOVE = `
    flip = lambda rows: [list(row) for row in (zip(*rows) if way in ("up", "down") else rows)]
    step = -1 if way in ("right", "down") else 1
    after = flip([merge(row[::step])[::step] for row in flip(board)])
`;

export const WAYS = ["left", "right", "up", "down"];

/** One case for each direction, and a side of 5. */
export const FEW_CASES = WAYS.map(
  (way) => `${way.toUpperCase()}; 5; 2 2 2 0 4|2 0 2 4 4|0 0 0 0 0|4 8 4 4 8|4 8 0 2 8\n`,
).join("");

/** With the sandbox as its host, and in the words of the command. */
export async function gradeInSandbox(sandbox, source, name = "auto", exam = suiteExam("4x4", "a")) {
  const host = { whyCannotRun: () => undefined, runnerFor: ({ text }) => sandbox.runnerFor(text) };
  const files = new Map([["a.js", Buffer.from(source)]]);
  const result = await gradeSubmission(exam, files, { kind: "function", name }, host, { audience: "command" });
  return result.report ?? { unclear: `${result.reason}.` };
}
