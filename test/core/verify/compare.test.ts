import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeSuite, solve, verify } from "../../../worker/core/index.ts";
import { toRows } from "../../../worker/core/puzzle/board.ts";
import { parseLooseBoard, scanBoard } from "../../../worker/core/verify/formatting.ts";
import { ANSWER, CASE, codesOf, linesOf } from "../../support/cases.ts";
import { ANSWERS, boardOf, CASES, check, failed, INPUT, rowsOf, spoilt } from "../../support/comparing.ts";

test.each([
  ["trailing-space", (answer) => `${answer} `],
  ["leading-space", (answer) => ` ${answer}`],
  ["extra-space", (answer) => answer.replaceAll("|", " | ")],
  ["tab", (answer) => answer.replaceAll(" ", "\t")],
  ["no-break-space", (answer) => answer.replace(" ", "\u00a0")],
  ["trailing-bar", (answer) => `${answer}|`],
])("%s is named and passes, unless strict", (code, format) => {
  const report = check(ANSWERS.map(format));
  expect([report.verdict, codesOf(report)]).toEqual(["accepted", [code]]);
  expect(check(ANSWERS.map(format), { strict: true })).toMatchObject({ verdict: "presentation-error", passed: 40 });
});

test.each([
  ["brackets", (answer) => JSON.stringify(rowsOf(answer))],
  [
    "brackets",
    (answer) =>
      rowsOf(answer)
        .map((row) => `[${row.join(", ")}]`)
        .join("|"),
  ],
  ["brackets", (answer) => `['${answer.replaceAll("|", "', '")}']`],
  ["commas", (answer) => answer.replaceAll(" ", ",")],
  ["commas", (answer) => String(rowsOf(answer))],
  ["commas", (answer) => `${answer};`],
  ["brackets", (answer) => JSON.stringify(rowsOf(answer)).replace(/\d+/g, "np.int64($&)")],
  ["label", (answer, index) => `${index}\t${answer}`],
  ["blank-marks", (answer) => answer.replace(/\b0\b/g, ".")],
  ["blank-marks", (answer) => answer.replace(/\b0\b/g, "-")],
  ["blank-marks", (answer) => answer.replace(/\b0\b/g, "_").replaceAll("|", "\n")],
  ["no-bars", (answer) => answer.replaceAll("|", " ")],
  ["decimals", (answer) => answer.replace(/\d+/g, "$&.0")],
  ["label", (answer, index) => `Case #${index + 1}: ${answer}`],
  ["label", (answer, index) => `${index + 1}. ${answer}`],
  ["label", (answer, index) => `Case ${index + 1} ${answer}`],
  ["label", (answer, index) => `${CASES[index]} => ${answer}`],
  ["colour-codes", (answer) => answer.replace(/\d+/g, "\x1b[1;32m$&\x1b[0m")],
  ["invisible-character", (answer) => `${answer}\0`],
  ["row-per-line", (answer) => answer.replaceAll("|", "\n")],
  [
    "row-per-line",
    (answer) =>
      `[${rowsOf(answer)
        .map((row) => `[${row.join(" ")}]`)
        .join("\n ")}]\n`,
  ],
])("%s is a format slip (%#), and hides no wrong tile", (code, format) => {
  const report = check(ANSWERS.map(format));
  expect(report).toMatchObject({ verdict: "presentation-error", passed: 40, extraLines: [] });
  expect(codesOf(report)).toContain(code);
  expect(failed(check(ANSWERS.with(6, spoilt(ANSWERS[6])).map(format)))).toEqual([[7, "wrong"]]);
});

test("an empty board of dots is read, and a ruler of dashes is no board", () => {
  const input = "UP; 2; 0 0|0 0";
  expect(check(["- - - -", ". .|. ."], {}, input)).toMatchObject({
    verdict: "presentation-error",
    extraLines: [{ line: 1 }],
  });
});

test("a wrong answer's cells are pointed out", () => {
  expect(check([ANSWER.replace("8", "16")], {}, CASE).failures).toMatchObject([
    { case: 1, status: "wrong", input: CASE, expected: ANSWER, line: 1, cells: [{ row: 2, column: 4 }] },
  ]);
});

test("the byte scanner agrees with the loose parser", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom("", " ", "|", "0", "2")), { maxLength: 2 });
  fc.assert(
    fc.property(fc.constantFrom("2 0|16 4", "2 0 |16 4 ", "2 0|16 4|", "2 0 |16 4 |"), edits, (line, changes) => {
      const text = changes
        .reduce((characters, [at, gone, added]) => characters.toSpliced(at % 12, gone, added), [...line])
        .join("");
      const scanned = scanBoard(Buffer.from(text), 0);
      if (changes.length === 0) expect(scanned).toBeDefined();
      if (scanned)
        expect(parseLooseBoard(text)).toMatchObject({
          rows: toRows(scanned.tiles, scanned.side),
          slips: scanned.slips,
        });
    }),
  );
});

test.each([
  ["unanswered-scope", /only for DOWN/, ANSWERS.filter((_, index) => !CASES[index].startsWith("DOWN"))],
  [
    "unanswered-scope",
    /only on sides 5, 6/,
    ANSWERS.map((answer) =>
      rowsOf(answer)
        .slice(0, 4)
        .map((row) => row.slice(0, 4).join(" "))
        .join("|"),
    ),
  ],
  ["short-rows", /0 for every blank/, ANSWERS.map((answer) => answer.replaceAll(" 0", ""))],
  ["no-newline", /End each answer/, [ANSWERS.join("")]],
  ["answer-comes-second", /40 right answers/, ANSWERS.flatMap((answer) => [spoilt(answer), answer])],
  ["not-a-tile", /no tile/, ANSWERS.with(3, `${ANSWERS[3]}.5`)],
])("the note %s says %s", (code, message, lines) => {
  expect(check(lines).notes).toContainEqual({ code, message: expect.stringMatching(message) });
});

describe("realigning", () => {
  test.each([0, 17, 39])("a missing line %i is one failure", (index) => {
    expect(failed(check(ANSWERS.toSpliced(index, 1)))).toEqual([[index + 1, "missing"]]);
  });

  test.each(["Enter a file name:", "row 3 | merged", "[2, 4, 0, 0]", "17"])(
    "the debug print %j is one extra line",
    (text) => {
      expect(check(ANSWERS.toSpliced(9, 0, text))).toMatchObject({
        verdict: "presentation-error",
        passed: 40,
        extraLines: [{ line: 10, text }],
      });
    },
  );

  test.each([
    ["text", (index) => `solving ${index}`],
    ["the case", (index) => CASES[index]],
    ["the board", (index) => boardOf(CASES[index])],
    ["the board, a row a line", (index) => boardOf(CASES[index]).replaceAll("|", "\n")],
  ])("%s before every answer costs no pass", (_, print) => {
    const noisy = (answers) => answers.flatMap((answer, index) => [print(index), answer]);
    expect(check(noisy(ANSWERS))).toMatchObject({ verdict: "presentation-error", passed: 40 });
    const report = check(noisy(ANSWERS.with(3, spoilt(ANSWERS[3]))));
    expect(report.failures).toMatchObject([{ case: 4, actual: spoilt(ANSWERS[3]) }]);
  });

  test("an echo of the whole file, or of a board that does not move, costs no pass", () => {
    const input = makeSuite("standard", "echo");
    const answers = linesOf(solve(input).answers);
    for (const lines of [
      [...linesOf(input), ...answers],
      linesOf(input).flatMap((line, at) => [boardOf(line), answers[at]]),
    ]) {
      expect(check(lines, {}, input)).toMatchObject({ verdict: "presentation-error", passed: 200 });
    }
  });

  test("any mix of missing, extra and wrong lines is counted as just that", () => {
    const fates = fc.array(fc.constantFrom("keep", "keep", "keep", "drop", "spoil", "noise"), {
      minLength: 40,
      maxLength: 40,
    });
    fc.assert(
      fc.property(fates, (fate) => {
        const print = (answer, at) =>
          ({ keep: [answer], drop: [], spoil: [spoilt(answer)], noise: ["debug", answer] })[fate[at]];
        const report = check(ANSWERS.flatMap(print));
        const lost = fate.flatMap((one, at) =>
          one === "drop" || one === "spoil" ? [[at + 1, one === "drop" ? "missing" : "wrong"]] : [],
        );
        expect(failed(report)).toEqual(lost);
        expect(report.extraLines.length).toBe(fate.filter((one) => one === "noise").length);
      }),
      { numRuns: 60 },
    );
  });

  test.each([
    ["one wrong cell", "4 8 128 4|2 2 4 0|0 1024 8 0|0 0 2 0"],
    ["a wrong cell in each half", "4 8 128 4|2 2 0 0|0 1024 8 0|0 0 6 0"],
  ])("%s outranks the equal sum of a lost neighbour", (_, actual) => {
    const key = ["4 8 128 4|2 2 4 0|0 1024 8 0|0 0 0 0", "4 2 2 4|128 1024 16 2|2 2 0 0|0 0 0 0"];
    const statuses = (lines) => verify({ expected: lines.join("\n"), actual }).failures.map(({ status }) => status);
    expect(statuses(key)).toEqual(["wrong", "missing"]);
    expect(statuses(key.toReversed())).toEqual(["missing", "wrong"]);
  });

  test("the example in docs/architecture.md", () => {
    const input = "LEFT; 2; 2 2|0 4\nUP; 2; 0 8|2 0\nRIGHT; 2; 4 4|8 0\nDOWN; 2; 16 0|0 2";
    const report = check(["4 0|4 0", "merging", "4 4|0 8", "0 0|16 2"], {}, input);
    expect(report).toMatchObject({
      passed: 2,
      failures: [
        { case: 2, status: "missing" },
        { case: 3, status: "wrong" },
      ],
      extraLines: [{ line: 2 }],
    });
  });

  test.each(["0 0 4|0 0", "0 0|0 0", "None|None"])("%j in a case's place is malformed", (text) => {
    const report = check(ANSWERS.with(4, text));
    expect([failed(report), report.extraLines]).toEqual([[[5, "malformed"]], []]);
  });
});

describe("bad input", () => {
  test("empty output is all missing", () => {
    expect(failed(check([]))).toEqual(CASES.map((_, index) => [index + 1, "missing"]));
  });

  test.each([{ input: "" }, { input: `${CASE}\nUP; 4` }, { expected: " \n" }, {}])("%j is refused", (files) => {
    expect(verify({ ...files, actual: "" }).issues).toHaveLength(1);
  });

  test("too many cases are refused", () => {
    for (const files of [{ input: INPUT }, { expected: INPUT }]) {
      expect(verify({ ...files, actual: "" }, { maxCases: 39 }).issues).toMatchObject([{ code: "too-many-cases" }]);
    }
  });
});
