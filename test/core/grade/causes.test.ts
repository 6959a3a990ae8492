// Faults that are not logic, on stand-ins. test/submissions/not-logic has real programs.

import { describe, expect, test } from "vitest";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { formatReport, gradeOutput, solve, suiteExam } from "../../../worker/core/index.ts";
import { flagsRow } from "../../../worker/core/report/messages/notes.ts";
import { codesOf, linesOf } from "../../support/cases.ts";
import { FAULTS, standIn } from "../../support/stand-in.ts";
import { NAMELESS, outputOf, WRONG } from "../../support/wrong-programs.ts";

const EXAM = suiteExam("4x4", "a");
const right = (input) => solve(input).answers;
const grade = (program, hints = {}, exam = EXAM) => gradeProgram(exam, { ...standIn(program), hints });
const crash = (log, output = "") => ({
  output,
  log,
  fault: FAULTS["runtime-error"],
});
const refused = (log) => ({ log, fault: FAULTS["compile-error"] });
const SAMPLE = "0 0 4 2|0 0 0 8|0 4 2 4|0 2 4 4\n";
const FALLBACK = { source: 'path = sys.argv[1] if len(sys.argv) > 1 else "input.txt"' };

test.each([
  ["never-called", /main\(\)/, () => "", { source: "def slide(): pass\ndef main(): slide()" }],
  ["prints-nothing", /nothing/, () => "", FALLBACK],
  ["opens-fixed-file", /"in\.txt"/, () => crash("java.io.FileNotFoundException: in.txt (No such file or directory)")],
  ["opens-fixed-file", /"cases\.txt"/, () => "", { source: 'ifstream in("cases.txt");' }],
  ["opens-fixed-file", /"a\.in"/, () => "", { source: 'freopen("a.in", "r", stdin);' }],
  ["opens-fixed-file", /"mine\.txt"/, () => SAMPLE.repeat(2), { source: 'open("mine.txt")' }],
  ["asks-for-file-name", /name of a file/, (input) => crash(`No such file or directory: '${linesOf(input)[0]}'`)],
  ["asks-for-file-name", /name of a file/, (input) => `Cannot open ${linesOf(input)[0]}`],
  ["asks-for-file-name", /name of a file/, () => crash("", "Enter the input file: ")],
  ["writes-to-file", /"out\.txt"/, () => "Done", { filesWritten: () => [{ name: "out.txt", start: SAMPLE }] }],
  ["ignores-input", /the same/, () => SAMPLE],
  ["first-case-only", /first/, (input) => right(linesOf(input)[0])],
  ["last-case-only", /last/, (input) => right(linesOf(input).at(-1))],
  ["too-many-boards", /last one is printed twice/, (input) => right(input + linesOf(input).at(-1))],
  ["too-many-boards", /more boards/, (input) => `${right(input)}2 2|2 2`],
  ["windows-only", /conio\.h/, () => refused("a.cpp:1:10: fatal error: conio.h: No such file or directory")],
  ["missing-import", /numpy/, () => crash("ModuleNotFoundError: No module named 'numpy'")],
  ["windows-only", /msvcrt/, () => crash("ModuleNotFoundError: No module named 'msvcrt'")],
])("%s is told first, with no mistake and no rule (%#)", async (code, message, program, hints?) => {
  const report = await grade(program, hints);
  expect(report).toMatchObject({ cause: { code, message: expect.stringMatching(message) }, mistakes: [] });
  expect(formatReport(report, "text")).toMatch(/^The cause: .*\n\nThe cure: .*Score: /s);
  for (const format of ["text", "junit", "tap", "gradescope"]) {
    expect(formatReport(report, format)).toMatch(/The cause: .*The cure: /s);
    expect(formatReport(report, format)).not.toMatch(/three-in-a-row|What is wrong/);
  }
  expect(JSON.parse(formatReport(report, "gradescope")).tests).toMatchObject([{ score: report.score, max_score: 100 }]);
});

test.each([
  ["prints blank boards", (input) => outputOf(NAMELESS["the board is blank"], input)],
  ["prints its input", (input) => outputOf(WRONG.unchanged, input)],
  ["forgets the line breaks", (input) => right(input).replaceAll("\n", "")],
  ["always crashes", () => crash("IndexError: list index out of range")],
  ["prompts, and then crashes", () => crash("ValueError", "Enter a direction: ")],
  ["has a syntax error beside a Windows header's name", () => refused("expected ';' before conio.h")],
  ["hangs", (_, allowance) => ({ cost: allowance, fault: FAULTS["time-limit"] })],
])("a program that %s is given no cause", async (_, program) => {
  const log = [{ name: "debug.log", start: "started" }];
  expect((await grade(program, { ...FALLBACK, filesWritten: () => log })).cause).toBeUndefined();
});

describe("a program for 4 by 4 boards only", () => {
  const standard = suiteExam("standard", "a");
  const wrongAnswers = (input) => outputOf(WRONG["size-four-only"], input);
  const crashes = (input) => (/; (?!4;)\d+;/.test(input) ? crash("IndexError") : right(input));

  const fourRows = (input) => right(input).replace(/^((?:[^|\n]+\|){3}[^|\n]+).*/gm, "$1");

  test("that prints four rows is told to look for a 4, and not about its lines", async () => {
    const text = formatReport(await grade(fourRows, {}, standard), "text").replace(/\s+/g, " ");
    expect(text).toMatch(/What is wrong: It fails only on boards larger.*What to try: Look for a 4/);
    expect(text).toContain("It has 4 rows, and should have 5.");
    expect(text).not.toContain("The smallest line");
  });

  test.each([wrongAnswers, crashes])("is told of the suite 4x4, and passes it (%#)", async (program) => {
    const text = formatReport(await grade(program, {}, standard), "text").replace(/\s+/g, " ");
    expect(text).toMatch(/only on boards larger than 4 by 4.*grade with the suite 4x4/);
    expect(await grade(program)).toMatchObject({ score: 100, secondCheck: { passed: 520 } });
  });

  test("is told so for its output too", () => {
    expect(codesOf(gradeOutput(standard, wrongAnswers(standard.cases.text)))).toContain("only-side-four");
  });

  test("is not what a crash on side 10 alone shows", async () => {
    const program = (input) => (input.includes("; 10;") ? crash("ValueError") : right(input));
    expect(formatReport(await grade(program, {}, standard), "text")).toContain("What to try: Read the error below.");
  });

  test("is not what a crash on one larger board shows", async () => {
    const unlucky = linesOf(standard.cases.text).find((line) => line.includes("; 9;"));
    const report = await grade((input) => (input.includes(unlucky) ? crash("") : right(input)), {}, standard);
    expect(report.passed).toBe(199);
    expect(codesOf(report)).not.toContain("only-side-four");
  });
});

test.each([
  ["standard", ["no-second-check"]],
  ["thorough", []],
])("a right output on %s gets the notes %j", (name, codes) => {
  const exam = suiteExam(name, "a");
  expect(codesOf(gradeOutput(exam, right(exam.cases.text)))).toEqual(codes);
});

describe("a run that passes the time limit, though every answer is right,", () => {
  const timedOut = (input, allowance) => ({ output: right(input), cost: allowance, fault: FAULTS["time-limit"] });

  test("is tried again, since the time may have been ours", async () => {
    let runs = 0;
    const report = await grade((input, allowance) => (runs++ === 0 ? timedOut(input, allowance) : right(input)));
    expect(report).toMatchObject({ verdict: "accepted", score: 100 });
  });

  test("is flagged if it happens twice, and is not told to look for an endless loop", async () => {
    const report = await grade(timedOut);
    expect(report).toMatchObject({ verdict: "time-limit", score: 80 });
    expect(report.notes.filter(flagsRow)).toMatchObject([{ code: "right-but-slow" }]);
    expect(formatReport(report, "text")).not.toMatch(/never ends|endless/);
  });
});

test("a loop that never ends on a case of the second check is not called slow", async () => {
  const hangs = (allowance) => ({ cost: allowance, fault: FAULTS["time-limit"] });
  const exam = suiteExam("4x4", "a");
  const report = await grade(
    (input, allowance) => (input === exam.cases.text ? right(input) : hangs(allowance)),
    {},
    exam,
  );
  expect(formatReport(report, "text")).toMatch(/^Time limit in the second check[\s\S]*a loop that never ends/);
});
