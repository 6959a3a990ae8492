// An output that is not about these cases gets no diagnosis.
import { expect, test } from "vitest";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { formatReport, gradeOutput, makeSuite, solve, suiteExam, verify } from "../../../worker/core/index.ts";
import { codesOf, linesOf } from "../../support/cases.ts";
import { FAULTS, standIn } from "../../support/stand-in.ts";
import { outputOf, rightProgram, WRONG } from "../../support/wrong-programs.ts";

const answersTo = (suite, seed) => solve(makeSuite(suite, seed)).answers;
const UNRELATED = { verdict: "wrong-answer", cause: { code: "unrelated-output" }, mistakes: [] };

test.each([
  ["4x4", "4x4"],
  ["standard", "standard"],
  ["judge", "judge"],
  ["standard", "4x4"],
  ["4x4", "thorough"],
])("cases of %s with answers to %s of another seed", (suite, other) => {
  const report = gradeOutput(suiteExam(suite, "a"), answersTo(other, "b"));
  expect(report).toMatchObject(UNRELATED);
  expect(formatReport(report, "text")).toMatch(/^The cause: .*no relation/);
  expect(formatReport(report, "text")).not.toMatch(/sum changes|What is wrong/);
  expect(verify({ input: makeSuite(suite, "a"), actual: answersTo(other, "b") })).toMatchObject(UNRELATED);
});

test("a game that prints a board for each line that it reads has not answered every case", async () => {
  const game = (input) => ({
    output: linesOf(input)
      .map((_, turn) => `[0, 0, 2, 0]\n[0, 0, 0, 0]\n[2, 0, 0, 0]\n[0, 0, 0, ${turn && 4}]\n`)
      .join(""),
    fault: FAULTS["runtime-error"],
  });
  const report = await gradeProgram(suiteExam("4x4", "a"), standIn(game));
  expect(report).toMatchObject(UNRELATED);
  expect(report.smallestFailure).toBeUndefined();
  expect(codesOf(report)).not.toContain("exit-status");
});

const eachTile = (change) => (one) => rightProgram(one).map((row) => row.map((tile) => tile && change(tile)));

test.each(
  Object.entries({
    ...WRONG,
    exponents: eachTile(Math.log2),
    "every tile doubled": eachTile((tile) => 2 * tile),
    "one list for all rows": (one) => one.grid.map(() => rightProgram(one).at(-1)),
    "only the first four rows and columns": (one) => one.grid.slice(0, 4).map((row) => row.slice(0, 4)),
  }),
)("%s is about the cases", (_, program) => {
  const input = makeSuite("judge", "a");
  expect(verify({ input, actual: outputOf(program, input) }).cause).toBeUndefined();
});
