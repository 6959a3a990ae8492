import { describe, expect, test } from "vitest";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { formatReport, makeSuite, ownExam, parseCase, solve, suiteExam } from "../../../worker/core/index.ts";
import { codesOf, linesOf } from "../../support/cases.ts";
import { RARE_LINES, wrongOn } from "../../support/rare-faults.ts";
import { BUDGET, FAULTS, standIn } from "../../support/stand-in.ts";
import { outputOf, WRONG } from "../../support/wrong-programs.ts";

const EXAM = suiteExam("standard", "a");
const right = (input) => solve(input).answers;
const isSuite = (input) => input === EXAM.cases.text;
const rarelyWrong = (input) => outputOf(wrongOn(RARE_LINES["three merges"]), input);
const grade = (program, options?) => gradeProgram(EXAM, standIn(program), options);
const EXIT = FAULTS["runtime-error"];

describe("a right program", () => {
  test.each(["standard", "4x4"])("passes after %s, in three runs that are no larger than the suite", async (name) => {
    for (const seed of ["a", "b", "c"]) {
      const program = standIn(right);
      const report = await gradeProgram(suiteExam(name, seed), program);
      const [suite, ...parts] = program.inputs;
      const total = linesOf(parts.join("")).length;
      expect(report).toMatchObject({
        verdict: "accepted",
        score: 100,
        total: 200,
        secondCheck: { passed: total, total },
      });
      expect(formatReport(report, "text")).toContain(`also passed the second check, on ${total} harder cases`);
      expect(parts).toHaveLength(3);
      expect(parts.filter((part) => part.length > suite.length || linesOf(part).length > 200)).toEqual([]);
      if (name === "standard") expect(parts.join("")).toBe(makeSuite("thorough", seed));
      else expect(linesOf(parts.join("")).filter((line) => !line.includes("; 4; "))).toEqual([]);
    }
  });

  test.each([
    ["prints no last newline", (input) => right(input).trimEnd(), 100],
    ["exits with status 1", (input) => ({ output: right(input), fault: EXIT }), 100],
    ["prints a prompt", (input) => `Ready\n${right(input)}`, 95],
    [
      "crashes on long inputs",
      (input) => (isSuite(input) || input.length < 9000 ? right(input) : { fault: EXIT }),
      100,
    ],
    [
      "nearly uses up the time limit, and needs more for crowded boards",
      (input, allowance) => {
        const cost = (isSuite(input) ? 0.98 : 1.5) * BUDGET.run;
        return cost > allowance ? { cost: allowance, fault: FAULTS["time-limit"] } : { cost, output: right(input) };
      },
      100,
    ],
    [
      "is slow, and three times as slow on crowded boards",
      (input, allowance) => {
        const cost = (isSuite(input) ? 0.9 : 2.7) * BUDGET.run * (input.length / EXAM.cases.text.length);
        return cost > allowance ? { cost: allowance, fault: FAULTS["time-limit"] } : { cost, output: right(input) };
      },
      100,
    ],
  ])("loses nothing if it %s", async (_, program, score) => {
    expect(await grade(program)).toMatchObject({ score, secondCheck: { passed: 576, total: 576 } });
  });
});

test.each([
  ["when it is turned off", EXAM, { secondCheck: false }],
  ["after the teacher's own cases", ownExam(EXAM.cases.text), {}],
  ...["sample", "judge", "thorough"].map((name) => [`after ${name}`, suiteExam(name, "a"), {}]),
])("there is no second check %s", async (_, exam, options) => {
  const program = standIn(right);
  expect((await gradeProgram(exam, program, options)).secondCheck).toBeUndefined();
  expect(program.inputs).toHaveLength(1);
});

describe("a failure in the second check", () => {
  test("scores 80 and fails in every format, with its smallest case", async () => {
    const report = await grade(rarelyWrong);
    expect(report).toMatchObject({ verdict: "wrong-answer", score: 80, passed: 200, total: 200 });
    expect(report.secondCheck.passed).toBeLessThan(576);
    expect(codesOf(report)).not.toContain("only-side-four");
    expect(parseCase(report.smallestFailure.input).grid).toHaveLength(6);
    expect(linesOf(makeSuite("thorough", "a"))[report.failures[0].case - 1]).toBe(report.failures[0].input);

    expect(linesOf(formatReport(report, "text"))[0]).toMatch(/^Wrong answer in the second check: \d+ of 576 cases/);
    expect(formatReport(report, "junit")).toContain('failures="1"');
    expect(formatReport(report, "tap").match(/^not ok/gm)).toHaveLength(1);
    const { score, tests } = JSON.parse(formatReport(report, "gradescope"));
    expect([score, tests.reduce((sum, one) => sum + one.score, 0)]).toEqual([80, 80]);
  });

  test.each([
    ["a prompt", (input) => `Ready\n${rarelyWrong(input)}`],
    ["a failing exit status", (input) => ({ output: rarelyWrong(input), fault: EXIT })],
    ["one board too many", (input) => right(input) + (isSuite(input) ? "" : "2 0|0 0\n")],
  ])("is found with %s", async (_, program) => {
    expect(await grade(program)).toMatchObject({ verdict: "wrong-answer", score: 80 });
  });

  test.each(["runtime-error", "time-limit"])("may be a %s, with the case to blame", async (verdict) => {
    const stops = (line) => line.includes("1024 1024 1024 1024");
    const report = await grade((input, allowance) =>
      stops(input) ? { fault: FAULTS[verdict], cost: verdict === "time-limit" ? allowance : 30 } : right(input),
    );
    expect(report).toMatchObject({ verdict, score: 80 });
    expect(stops(report.culprit.input)).toBe(true);
  });
});

test("a flood after wrong answers earns no second try", async () => {
  const flood = FAULTS["output-limit"];
  const report = await grade((input) =>
    isSuite(input) ? { output: outputOf(WRONG["never-merges"], input), fault: flood } : right(input),
  );
  expect(report).toMatchObject({ verdict: "output-limit", score: 20 });
});

test("a wrong program that then exits with status 1 is judged by its answers", async () => {
  const report = await grade((input) => ({ output: outputOf(WRONG["never-merges"], input), fault: EXIT }));
  expect(report).toMatchObject({ verdict: "wrong-answer", mistakes: [{ id: "never-merges" }] });
  expect(codesOf(report)).toContain("exit-status");
});
