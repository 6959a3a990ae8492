// The order of feedback, and its first screen.
import { expect, test } from "vitest";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { formatReport, gradeOutput, makeSuite, suiteExam, verify } from "../../../worker/core/index.ts";
import { linesOf } from "../../support/cases.ts";
import { REPORTS } from "../../support/reports.ts";
import { STUDENTS } from "../../support/student-boards.ts";
import { NAMELESS, outputOf, TWO_AT_ONCE, WRONG } from "../../support/wrong-programs.ts";

const ORDER = /Wrong answer.*What works:.*What is wrong:.*The smallest line:.*What to try:.*Case \d+: wrong/s;
const [EXAM, INPUT] = [suiteExam("standard", "a"), makeSuite("standard", "a")];

test.each(["text", "junit", "tap", "gradescope"])("%s tells it in order, before any rule", (format) => {
  const told = formatReport(REPORTS.wrong, format);
  expect(told).toMatch(ORDER);
  expect(told.indexOf("What to try")).toBeLessThan(told.indexOf("three-in-a-row"));
  expect(told).not.toContain("JSON");
});

test.each([
  ["one mistake", WRONG["one-merge-per-line"]],
  ["two mistakes", TWO_AT_ONCE.at(-1).at(-1)],
  ["three mistakes", STUDENTS.find(([, ids]) => ids.length === 3)[2]],
  ["a mistake with no name", NAMELESS["the last tile is dropped"]],
])("for %s, 24 lines of 80 columns hold all but the failures", (_, program) => {
  const report = gradeOutput(EXAM, outputOf(program, INPUT));
  const text = formatReport(report, "text");
  const screen = text.slice(0, text.search(/\n\nCase \d/)).split("\n");
  expect(screen.join("\n")).toContain("What to try:");
  expect(screen.reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 80)), 0)).toBeLessThanOrEqual(24);
  expect(linesOf(text).filter((line) => line.startsWith("Case "))).toHaveLength(3);
  expect(text).not.toContain("No known mistake explains");
});

test("a crash is told before a mistake", async () => {
  const runner = {
    budget: { run: 1000, total: 10_000, least: 1 },
    run(input) {
      const cases = linesOf(input);
      const crashAt = cases.findIndex((line) => line.startsWith("UP"));
      const answered = cases.slice(0, crashAt < 0 ? undefined : crashAt).join("\n");
      const fault = crashAt < 0 ? undefined : { kind: "crash" };
      return { output: Buffer.from(answered && outputOf(WRONG["wrong-end"], answered)), log: "", cost: 1, fault };
    },
  };
  expect(formatReport(await gradeProgram(EXAM, runner), "text")).toMatch(/What is wrong:.*crashed.*wrong end/s);
});

test.each([
  ["no output", "", /What to try: Print one line for each case/],
  ["a short row", "4 0 0|0 0 0 0|0 0 0 0|0 0 0 0", /Row 1 has 3 numbers, and should have 4/],
])("%s is explained", (_, actual, told) => {
  expect(formatReport(verify({ input: "LEFT; 4; 2 2 0 0|0 0 0 0|0 0 0 0|0 0 0 0", actual }), "text")).toMatch(told);
});

test("a large board shows only its wrong lines", () => {
  const blanks = "|0 0 0 0 0 0".repeat(4);
  const report = verify({
    input: `UP; 6; 0 2 0 0 0 8|0 2 0 0 0 0${blanks}`,
    actual: `0 2 0 0 0 8|0 2 0 0 0 0${blanks}`,
  });
  expect(formatReport(report, "text")).toContain(
    [
      "  UP on a board of side 6",
      "  Column 2  before    2  2  .  .  .  .",
      "            expected  4  .  .  .  .  .",
      "            actual   [2][2] .  .  .  .\n",
    ].join("\n"),
  );
  expect(formatReport(report, "text")).not.toContain("Column 6");
});
