import { describe, expect, test } from "vitest";
import { formatReport, solve, verify } from "../../../worker/core/index.ts";
import { codesOf } from "../../support/cases.ts";
import { ANSWERS, CASES, failed, INPUT, spoilt } from "../../support/comparing.ts";

const actual = ANSWERS.join("\n");

describe("a pasted key", () => {
  const expected = ANSWERS.with(2, spoilt(ANSWERS[2])).join("\n");

  test("is itself checked when there are cases", () => {
    const keyErrors = [{ case: 3, given: spoilt(ANSWERS[2]), correct: ANSWERS[2], line: 3, cells: [{}] }];
    expect(verify({ input: INPUT, expected, actual: ANSWERS.join("\n") })).toMatchObject({
      verdict: "accepted",
      isKeyRight: false,
      keyErrors,
    });
    expect(verify({ input: INPUT, expected, actual: expected })).toMatchObject({ verdict: "wrong-answer", keyErrors });
  });

  test("is the truth when there are none", () => {
    expect(verify({ expected, actual: expected }).verdict).toBe("accepted");
    expect(failed(verify({ expected, actual: ANSWERS.slice(1).join("\n") }))).toEqual([
      [1, "missing"],
      [3, "wrong"],
    ]);
  });

  test("lets an echo of each case by", () => {
    const actual = ANSWERS.flatMap((answer, index) => [CASES[index], answer]).join("\n");
    expect(verify({ expected: ANSWERS.join("\n"), actual })).toMatchObject({
      verdict: "presentation-error",
      passed: 40,
    });
  });

  test("may be any text", () => {
    expect(failed(verify({ expected: "one\ntwo\nthree\nfour", actual: "one\nthree\nfive" }))).toEqual([
      [2, "missing"],
      [4, "wrong"],
    ]);
    expect(codesOf(verify({ expected: "one", actual: "one\u00a0" }))).toEqual(["no-break-space"]);
  });
});

describe.each([
  ["quotes", ANSWERS.map((answer) => `"${answer}"`)],
  ["a trailing comma", ANSWERS.map((answer) => `${answer},`)],
  ["empty columns on both sides", ANSWERS.map((answer) => `;"${answer}";;`)],
  ["a header and empty rows", ["Week 3", "Expected,", ",", ...ANSWERS.toSpliced(9, 0, '"",""')]],
  ["comments", ["# 2 0|0 0", ...ANSWERS.map((answer) => `${answer} # checked`)]],
  ["a code fence", ["```", ...ANSWERS, "```"]],
  ["no-break spaces and a DOS end mark", [`${actual.replaceAll(" ", "\xa0")}\x1a`]],
])("a key with %s", (_, lines) => {
  const expected = Buffer.from(lines.join("\r\n"), "latin1");

  test("accepts a right output, and points out a wrong cell", () => {
    expect(verify({ expected, actual })).toMatchObject({ verdict: "accepted", total: 40 });
    const { failures } = verify({ expected, actual: ANSWERS.with(2, spoilt(ANSWERS[2])).join("\n") });
    expect(failures).toMatchObject([{ case: 3, status: "wrong", cells: [{}] }]);
  });

  test("has no errors when there are cases", () => {
    expect(verify({ input: INPUT, expected, actual })).toMatchObject({ isKeyRight: true, keyErrors: [], notes: [] });
  });

  test("accepts a copy of itself", () => expect(verify({ expected, actual: expected }).verdict).toBe("accepted"));
});

test.each([
  ["2 2 0|0 0|0 0 0", { code: "row-length", column: 7, message: "row 2 has 2 tiles, not 3" }],
  ["2 2 0|0 0 0", { code: "row-count", message: "the board has 2 rows, not 3" }],
  ["2 O|0 0", { code: "bad-tile", column: 3 }],
  ["see above", { code: "bad-tile", column: 1 }],
  ["x".repeat(70_000), { code: "line-too-long" }],
])("a bad line in a key is the key's fault, with its place (%#)", (text, issue) => {
  expect(verify({ expected: ["Answers", ...ANSWERS.with(4, text)].join("\n"), actual })).toMatchObject({
    field: "expected",
    badLineCount: 1,
    issues: [{ ...issue, line: 6 }],
  });
});

describe.each([
  "#N/A",
  '"#REF!",,',
  "#DIV/0!",
  "#NAME?",
  ";#NV",
  "#¡VALOR!",
  "#Н/Д",
  "Err:502",
  "#GETTING_DATA",
  "#YOK",
  "#N/A 0|0 0",
])("the cell %s", (cell) => {
  test.each([1, 12, 40])("is a bad line %i of a key, and of cases", (line) => {
    const expected = ANSWERS.with(line - 1, cell).join("\n");
    const refusal = { badLineCount: 1, issues: [{ code: "error-cell", line }] };
    expect(verify({ expected, actual })).toMatchObject({ field: "expected", ...refusal });
    expect(solve(CASES.with(line - 1, cell).join("\n"))).toMatchObject(refusal);
    expect(verify({ input: INPUT, expected, actual })).toMatchObject({
      verdict: "accepted",
      keyErrors: [{ case: line, line, given: cell, problem: expect.stringMatching(/spreadsheet's error/) }],
    });
  });

  test("is refused where it is all of the key, and named where it is a line too many", () => {
    expect(verify({ expected: `${cell}\n${cell}`, actual })).toMatchObject({ field: "expected", badLineCount: 2 });
    const { notes } = verify({ input: INPUT, expected: `${actual}\n${cell}`, actual });
    expect(notes).toMatchObject([{ code: "wrong-key", message: expect.stringMatching(/too many \(see line 41\)/) }]);
  });
});

test.each(["#TODO", "# N/A", "#1", "#N/A is what the sheet says", "######"])("%j is still a comment", (comment) => {
  expect(verify({ expected: `${comment}\n${actual}`, actual }).verdict).toBe("accepted");
});

test("the text confirms a right key, and gives the line of a wrong answer in one", () => {
  expect(formatReport(verify({ input: INPUT, expected: actual, actual }), "text")).toContain("output is right.");
  const expected = ["# Answers", ...ANSWERS.with(11, spoilt(ANSWERS[11]))].join("\r\n");
  expect(formatReport(verify({ input: INPUT, expected, actual }), "text")).toContain("Case 12, on line 13");
});

test.each([[{ input: INPUT }], [{ expected: actual }]])("the text says which answers are missing (%#)", (truth) => {
  const lines = ANSWERS.map((answer, at) => (at < 5 ? spoilt(answer) : answer))
    .toSpliced(29, 1)
    .toSpliced(11, 1);
  const text = formatReport(verify({ ...truth, actual: lines.join("\n") }), "text");
  expect(text.replace(/\s+/g, " ")).toContain("2 cases have no answer: cases 12 and 30.");
});

test.each([
  ["a number before", (answer, at) => `${at + 1},${answer}`],
  ["a remark after", (answer) => `"${answer}";checked`],
])("a key with %s each board is refused, and fails no output", (_, makeRow) => {
  const { field, badLineCount, issues } = verify({ expected: ANSWERS.map(makeRow).join("\n"), actual });
  expect([field, badLineCount, issues[0].line, issues[0].code]).toEqual(["expected", 40, 1, "extra-field"]);
});

test.each([
  ["cases", CASES.join("\n")],
  ["numbers and words", "1\n2\nfizz\n4"],
  ["a comment and numbers", "# totals\n2\n4"],
  ["a table", "name|size\nleft|4\nup|5"],
  ["a heading over each board", "Case 1\n2 0|0 0\nCase 2\n4 0|0 0"],
])("a key of %s is compared as text, line by line", (_, expected) => {
  const total = expected.split("\n").length;
  expect(verify({ expected, actual: `${expected}0` })).toMatchObject({ passed: total - 1, total });
});
