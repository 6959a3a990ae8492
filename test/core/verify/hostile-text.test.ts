// test/sandbox/linear-readers.test.ts counts the work that the same texts take.
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatReport, isRefusal, parseCase, solve, verify } from "../../../worker/core/index.ts";
import { parseAnswer } from "../../../worker/core/puzzle/index.ts";
import { parseRows, parseText, readingsOf } from "../../../worker/core/verify/formatting.ts";
import { SPACES_IN_A_LABEL, shape, TABS_IN_A_TITLE, textOf } from "../../support/hostile-text.ts";

test("a line that is far past the limit on its length is read as a short one is", () => {
  const gap = " ".repeat(600_000);
  const grid = [
    [2, 0],
    [4, 4],
  ];
  expect(parseCase(`UP;${gap}2; 2${gap}0|4 4`)).toEqual({ direction: "UP", grid });
  expect(parseAnswer(`2${gap}0|4 4${gap}`, 1)).toEqual(grid);
  expect(readingsOf(`Result:${gap}2 0|4 4`)).toMatchObject([{ label: "Result:", rows: grid }]);
  expect(parseRows(`2${gap}x|4`)).toEqual([[2, Number.NaN], [4]]);
  expect(parseText(`one${gap}two${gap}`).text).toBe("one two");
});

test("lines that are just within the limit do not stall a reader", () => {
  const linesOf = (one) => `${textOf(one, 65_000)}\n`.repeat(50);
  expect(verify({ expected: "2 0|0 0", actual: linesOf(SPACES_IN_A_LABEL) }).extraLines).toHaveLength(49);
  expect(solve(linesOf(TABS_IN_A_TITLE)).issues).toMatchObject([{ code: "no-cases" }]);
});

const piece = fc.oneof(
  fc.tuple(shape, fc.nat(12)).map(([one, length]) => Buffer.from(textOf(one, length))),
  fc.uint8Array({ maxLength: 3 }),
);
const anyText = fc.array(piece).map((pieces) => Buffer.concat(pieces));
const forAnyText = (check) => fc.assert(fc.property(anyText, check), { numRuns: 100 });

function expectPlaceIn(text, [{ line, column }]) {
  expect(Math.min(line, column)).toBeGreaterThanOrEqual(1);
  expect(line).toBeLessThanOrEqual(text.toString("latin1").split(/[\r\n]/).length);
}

/** Each case is passed or listed, once, and the report is safe to print on a terminal. */
function expectEveryCaseIn(report, total) {
  expect(report.total).toBe(total);
  expect(report.passed + new Set(report.failures.map((failure) => failure.case)).size).toBe(total);
  expect(formatReport(report, "text")).not.toMatch(/[^\P{Cc}\n]/u);
}

test("any text, as cases, is solved or refused at a place in it", () =>
  forAnyText((text) => {
    const { answers, issues, caseCount } = solve(text);
    if (issues.length > 0) expectPlaceIn(text, issues);
    else expect(answers).toMatch(new RegExp(`^([\\d |]+\n){${caseCount}}$`));
  }));

test("any text, as an output, is judged on every case", () =>
  forAnyText((actual) => {
    expectEveryCaseIn(verify({ input: "LEFT; 2; 2 2|0 0\nUP; 4; 0 0 0 0|0 0 0 0|0 0 0 0|2 0 0 0", actual }), 2);
    expectEveryCaseIn(verify({ expected: "one\ntwo", actual }), 2);
  }));

test("any text, as a key, passes no wrong output, or is refused at a place in it", () =>
  forAnyText((expected) => {
    const result = verify({ expected, actual: "8 8|8 8" });
    if (isRefusal(result)) expectPlaceIn(expected, result.issues);
    else expect(result).toMatchObject({ verdict: "wrong-answer", passed: 0 });
  }));

test("the length of a line that is cut is counted without decoding it all", () => {
  const line = "é€😀x".repeat(30_000);
  const [{ text }] = verify({ expected: "2", actual: `2\n${line}` }).extraLines;
  expect(text).toBe(`${line.slice(0, 200)}‹cut: 149,800 more characters›`);
});
