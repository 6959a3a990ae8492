// The order of feedback, and its first screen.
import { expect, test } from "vitest";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { formatReport, gradeOutput, makeSuite, suiteExam, verify } from "../../../worker/core/index.ts";
import { linesOf } from "../../support/cases.ts";
import { REPORTS } from "../../support/reports.ts";
import { STUDENTS } from "../../support/student-boards.ts";
import { NAMELESS, outputOf, TWO_AT_ONCE, WRONG } from "../../support/wrong-programs.ts";

const ORDER = /Wrong answer.*What is wrong:.*before .*should be .*yours .*What to try:.*Case \d+: wrong/s;
const [EXAM, INPUT] = [suiteExam("standard", "a"), makeSuite("standard", "a")];

test.each(["text", "junit", "tap", "gradescope"])(
  "%s tells the mistake, its line and what to try, in order",
  (format) => {
    const told = formatReport(REPORTS.wrong, format);
    expect(told).toMatch(ORDER);
    expect(told).not.toContain("JSON");
  },
);

test("the text has no count of lines and no id, which stay in JSON", () => {
  const [{ evidence, id }] = REPORTS.wrong.mistakes;
  expect(evidence).toMatch(/rows and columns where it could/);
  expect(formatReport(REPORTS.wrong, "text")).not.toMatch(new RegExp(`where it could|${id}|three-in-a-row`));
});

test.each([
  ["one mistake", WRONG["one-merge-per-line"]],
  ["two mistakes", TWO_AT_ONCE.at(-1).at(-1)],
  ["three mistakes", STUDENTS.find(([, ids]) => ids.length === 3)[2]],
  ["a mistake with no name", NAMELESS["the last tile is dropped"]],
])("for %s, 16 lines of 80 columns hold the mistake, its example and the advice", (_, program) => {
  const report = gradeOutput(EXAM, outputOf(program, INPUT));
  const text = formatReport(report, "text");
  const screen = text.slice(0, text.indexOf("\n\n", text.indexOf("What to try:"))).split("\n");
  expect(screen.join("\n")).toContain("What to try:");
  expect(screen.reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 80)), 0)).toBeLessThanOrEqual(16);
  expect(linesOf(text).filter((line) => line.startsWith("Case "))).toHaveLength(2);
  const cases = text.match(/[A-Z]+; \d+; .*/g);
  expect(cases).toEqual([...new Set(cases)]);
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
  ["a short row", "4 0 0|0 0 0 0|0 0 0 0|0 0 0 0", /yours +4 {2}\. {2}\. \[ \]/],
  ["a lost row", "4 0 0 0|0 0 0 0|0 0 0 0", /It has 3 rows, and should have 4/],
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
      "  Column 2, moved UP:",
      "    before     2  2  .  .  .  .",
      "    should be  4  .  .  .  .  .",
      "    yours     [2][2] .  .  .  .\n",
    ].join("\n"),
  );
  expect(formatReport(report, "text")).not.toContain("Column 6");
});

test("a fault that moves tiles between lines is shown on whole boards", () => {
  const text = formatReport(gradeOutput(EXAM, outputOf(WRONG["wrong-axis"], INPUT)), "text");
  expect(text).toMatch(/mixed up\.\n\n +before +should be +yours\n/);
});

test("no line breaks within a run of tiles", () => {
  for (let length = 50; length < 80; length++) {
    const notes = [{ code: "other", message: `${"x".repeat(length)} 2 2 4 8 and [16, 16, 0, 0]` }];
    const text = formatReport({ ...REPORTS.accepted, notes }, "text");
    expect(text).toMatch(/2 2 4 8.*\[16, 16, 0, 0\]/s);
  }
});

test("a report of an earlier release, with fewer fields, is still told", () => {
  const { stages, ...report } = gradeOutput(EXAM, outputOf(NAMELESS["every tile is doubled"], INPUT));
  const old = {
    ...report,
    stages: stages.map(({ id, lines, message }) => ({ id, lines, message })),
    function: { name: "merge", shape: "line", file: "a.py", description: "Graded merge(line)." },
    notes: [{ code: "constructor", message: "A note that is gone." }],
  };
  expect(formatReport(old, "text")).toMatch(/the sum goes up.*merge\(\[[\d, ]+\]\) returned.*A note that is gone/s);
});
