// Gradescope's results, where the cases are the teacher's secret.
import { expect, test } from "vitest";
import { ownExam } from "../../../worker/core/grade/exam.ts";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { makeGradescope } from "../../../worker/core/report/gradescope.ts";
import { standIn } from "../../support/stand-in.ts";
import { NAMELESS, outputOf, WRONG } from "../../support/wrong-programs.ts";

// Only the cases have these tiles.
const SECRET = /256|512|1024/;
const ROWS = ["256 256 256 0", "512 0 512 512", "0 256 256 256", "512 512 256 256"];
const CASES = ["LEFT", "RIGHT", "UP", "DOWN"]
  .flatMap((direction) => ROWS.map((row, at) => `${direction}; 4; ${[row, ...ROWS.toSpliced(at, 1)].join("|")}\n`))
  .join("");
const crash = (log) => ({ log, fault: { kind: "missing-feature", feature: log } });

async function resultsOf(program, hints = {}) {
  const report = await gradeProgram(ownExam(CASES), { ...standIn(program), hints });
  return JSON.parse(makeGradescope(report, { visibility: "after_published" }));
}

test.each([
  ["in its log", (input) => ({ output: outputOf(WRONG["wrong-end"], input), log: input })],
  ["as its answers, whatever it is asked", () => CASES.replace(/^.*; /gm, "")],
  ["as extra lines", (input) => outputOf(WRONG["wrong-end"], input) + CASES],
  ["by crashing on one", (input) => (input.includes("UP") ? crash(input) : outputOf(WRONG["wrong-end"], input))],
  ["as the file that it cannot open", () => crash("No such file: 256.512.txt")],
  ["as the file that it writes", () => "", { filesWritten: () => [{ name: '256" 512', start: "2 2|2 2" }] }],
  ...["a merge squares the value", "the last tile is dropped", "the line is rotated"].map((name) => [
    `by being wrong: ${name}`,
    (input) => outputOf(NAMELESS[name], input),
  ]),
])("a program does not see the cases %s", async (_, program, hints?) => {
  const { tests, ...shown } = await resultsOf(program, hints);
  expect(JSON.stringify(shown)).not.toMatch(SECRET);
  expect(new Set(tests.map(({ visibility }) => visibility))).toEqual(new Set(["after_published"]));
});

test("the verdict and the mistake are shown, with its textbook example, and the rest comes later", async () => {
  const { output, tests, score } = await resultsOf((input) => outputOf(WRONG["wrong-end"], input));
  expect(output).toMatch(new RegExp(`^Wrong answer: .* Score: ${score} of 100`));
  expect(output).toContain("You merge from the wrong end");
  expect(output).toMatch(/before[ .]+2 {2}2 {2}2/);
  expect(tests.at(-1).output).toMatch(SECRET);
});

test("a mistake with no name is told by its step, and is not taken for a fault of the format", async () => {
  const { output } = await resultsOf((input) => outputOf(NAMELESS["every tile is doubled"], input));
  expect(output).toContain("Tiles are added or grow");
  expect(output).not.toContain("Print one line for each case");
});
