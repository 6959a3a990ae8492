import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { formatReport, verify } from "../../../worker/core/index.ts";
import { ANSWER, CASE } from "../../support/cases.ts";
import { failingChecksIn, REPORTS } from "../../support/reports.ts";

describe.each(Object.entries(REPORTS))("the %s report", (_, report) => {
  const failing = failingChecksIn(report);

  test("as text has nothing that a terminal would obey", () => {
    expect(formatReport(report, "text").replaceAll("\n", "")).not.toMatch(/\p{C}/u);
  });

  test("as JSON is itself", () => expect(JSON.parse(formatReport(report, "json"))).toEqual(report));

  test("as JUnit is well-formed XML with true totals and distinct names", () => {
    const tags = [];
    const parser = new SaxesParser();
    parser.on("opentag", (tag) => tags.push(tag));
    parser.write(formatReport(report, "junit")).close();
    const names = tags.filter(({ name }) => name === "testcase").map(({ attributes }) => attributes.name);
    expect(tags[0].attributes).toMatchObject({ tests: String(new Set(names).size), failures: String(failing) });
    expect(tags.filter(({ name }) => name === "failure")).toHaveLength(failing);
  });

  test("for Gradescope is all text, and adds up", () => {
    const results = JSON.parse(formatReport(report, "gradescope", { points: 20 }));
    const sum = (field) => results.tests.reduce((total, one) => total + one[field], 0);
    expect([results, ...results.tests].map((part) => part.output_format)).toEqual(
      Array(results.tests.length + 1).fill("text"),
    );
    expect(results.tests.filter(({ status }) => status === "failed")).toHaveLength(failing);
    expect(sum("max_score")).toBeCloseTo(20);
    expect(Math.abs(sum("score") - results.score)).toBeLessThan(0.25);
    if (report.suite) expect(results.score).toBe(report.score / 5);
  });
});

test("the text names the mistake in a teacher's words", () => {
  const text = formatReport(REPORTS.wrong, "text").replace(/\s+/g, " ");
  expect(text).toContain("You merge from the wrong end.");
  expect(text).toContain("It happens only for RIGHT and DOWN.");
});

test("boards stand side by side, with wrong cells marked with colour and without", () => {
  const report = verify({ expected: ANSWER, actual: ANSWER.replace("8", "16") });
  expect(formatReport(report, "text")).toContain("   . . . 8      .  .  . [16]\n");
  expect(formatReport(report, "text", { colour: true })).toContain("\x1b[31m[16]\x1b[0m");
});

test("what cannot be seen is spelt out, and what is cut is marked", () => {
  const text = formatReport(verify({ input: CASE, actual: `a\tb\u00a0 \n${"x".repeat(300)}\n${ANSWER}` }), "text");
  expect(text).toContain("a‹TAB›b‹NBSP›‹SPACE›");
  expect(formatReport(verify({ input: CASE, actual: "‹cut: 5 more characters›" }), "text")).not.toContain("‹cut");
  expect(text).toContain("x‹cut: 100 more characters›");
});
