// Nothing is timed here. The texts are so long that a quadratic pattern would need minutes, and fail the test's limit.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatReport, parseCase, solve, verify } from "../../../worker/core/index.ts";
import { holdsNothing, parseAnswer } from "../../../worker/core/puzzle/notation.ts";
import { reveal } from "../../../worker/core/puzzle/text.ts";
import { parseRows, parseText, readingsOf } from "../../../worker/core/verify/formatting.ts";

const STARTS = ["", "LEFT", "LEFT|", "LEFT; 4; ", "LEFT; 2; 2 2|", "x", "x;4", "2 0|", "[\n", "\x1b[", "Case 1: "];
const PIECES = [..." \t;,|\"'[]()0124.-#x\n\r\0\x1b\xa0é", "np.", "2 ", "|2", "LEFT", "\x1b[0", "2 0|0 0\n"];
const ENDS = ["", "x", "x|x 1", "|", " 1", "|2 0", ";", "\n2 0|0 0"];

/** A short piece repeated, between a start and an end that get a pattern to try it. */
const shape = fc.record({
  start: fc.constantFrom(...STARTS),
  piece: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")),
  end: fc.constantFrom(...ENDS),
});
const textOf = ({ start, piece, end }, length) => start + piece.repeat(length / piece.length) + end;

const SPACES_IN_A_LABEL = { start: "LEFT|", piece: " ", end: "x|x 1" };
const TABS_IN_A_TITLE = { start: "x;4", piece: "\t", end: "x" };

test.each([
  ["a case", (line) => [holdsNothing(line), parseCase(line)]],
  ["a key", (line) => parseAnswer(line, 1)],
  ["an output", (line) => [...readingsOf(line), parseRows(line)]],
  ["a text", (line) => [parseText(line), reveal(line)]],
])("a line of %s is read in linear time, far past the limit on its length", (_, read) => {
  // Patterns go back and forth over runs of spaces and marks. Words are read one by one, which is only slower to test.
  const run = fc.tuple(shape, fc.constantFrom(..." \t;,\"'[.#x02-")).map(([one, piece]) => ({ ...one, piece }));
  fc.assert(
    fc.property(run, (one) => void expect(read(textOf(one, 600_000))).toBeTruthy()),
    { numRuns: 5, examples: [[SPACES_IN_A_LABEL], [TABS_IN_A_TITLE]] },
  );
});

test("lines that are just within the limit do not stall a reader", () => {
  const linesOf = (one) => `${textOf(one, 65_000)}\n`.repeat(50);
  expect(verify({ expected: "2 0|0 0", actual: linesOf(SPACES_IN_A_LABEL) }).extraLines).toHaveLength(49);
  expect(solve(linesOf(TABS_IN_A_TITLE)).issues).toMatchObject([{ code: "no-cases" }]);
});

const input = "LEFT; 2; 2 2|0 0\nUP; 4; 0 0 0 0|0 0 0 0|0 0 0 0|2 0 0 0";

describe.each([
  ["cases", (text) => solve(text)],
  ["outputs", (text) => formatReport(verify({ input, actual: text }), "text")],
  ["keys", (text) => verify({ expected: text, actual: "2 0|0 0" })],
  ["outputs against a key of text", (text) => verify({ expected: "one\ntwo", actual: text })],
])("the reader of %s", (_, read) => {
  test("never throws", () => {
    const piece = fc.oneof(
      fc.tuple(shape, fc.nat(12)).map(([one, length]) => Buffer.from(textOf(one, length))),
      fc.uint8Array({ maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => void expect(read(Buffer.concat(pieces))).toBeTruthy()),
      { numRuns: 100 },
    );
  });
});

test("the length of a line that is cut is counted without decoding it all", () => {
  const line = "é€😀x".repeat(30_000);
  const [{ text }] = verify({ expected: "2", actual: `2\n${line}` }).extraLines;
  expect(text).toBe(`${line.slice(0, 200)}‹cut: 149,800 more characters›`);
});
