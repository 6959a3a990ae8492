import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { solve } from "../../../worker/core/index.ts";
import { ACCEPTED, ACCEPTED_ANSWERS, ANSWER, CASE, REFUSED } from "../../support/cases.ts";

const BOARD = CASE.split("; ")[2];
const utf16 = (text) => Buffer.from(text, "utf16le");
const codes = (list) => list.map(({ code }) => code);

test.each(ACCEPTED)("accepts %s", (file) => {
  expect(solve(readFileSync(file))).toMatchObject({ answers: ACCEPTED_ANSWERS, issues: [] });
});

test.each(REFUSED)("refuses $file", ({ file, line, column, cause }) => {
  expect(solve(readFileSync(file)).issues).toMatchObject([{ line, column, message: expect.stringMatching(cause) }]);
});

describe.each([
  ["UTF-16, big-endian", utf16(`\ufeff${CASE}\r\n`).swap16()],
  ["UTF-16 with no mark", utf16(`${CASE}\n`)],
  ["a mark", `\ufeff${CASE}`],
  ["tabs between fields", `RIGHT\t4\t${BOARD}\t\t`],
  ["tabs and no-break spaces", CASE.replaceAll("; ", "\t;\u00a0").replaceAll("|", " |\t")],
  ["quoted fields", `"RIGHT";"4";"${BOARD}"\n"";"";""`],
  ["the whole line in one cell", `"${CASE}",,`],
  ["an empty first column", `,Direction,Size,Grid\n,right,4,${BOARD}`],
  ["a code fence", `\`\`\`text\n${CASE}\n\`\`\``],
  ["a trailing comment", `${CASE}; # LEFT; 4`],
  ["a trailing space", `${CASE} `],
  ["a title that only begins like a direction", `Updated tests\n${CASE}`],
  ["empty columns between the fields", `RIGHT,,4,,${BOARD}\n`],
  ["quoted empty columns between the fields", `"RIGHT";"";"4";"";"${BOARD}"`],
  ["no-break spaces in Windows-1252", Buffer.from(CASE.replaceAll(" ", "\xa0\xa0"), "latin1")],
  ["a DOS end mark straight after the last tile", `${CASE}\x1a`],
  ["a DOS end mark", `${CASE}\r\n\x1a`],
])("%s", (_, content) => {
  test("is read", () => expect(solve(content)).toMatchObject({ answers: `${ANSWER}\n`, issues: [] }));
  test("is refused by strict", () => expect(solve(content, { strict: true }).issues).not.toEqual([]));
});

test.each(["\n", "\r\n", "\r"])("strict takes the line end %j, and no final one", (end) => {
  expect(solve(CASE + end + CASE, { strict: true })).toMatchObject({ answers: `${ANSWER}\n${ANSWER}\n`, issues: [] });
});

test.each([
  ["", "no-cases", 1],
  ["Only a title\n# and a comment", "no-cases", 1],
  ["PK\x03\x04 LEFT; 1; 2", "not-text", 1],
  ["LEFT 2 2 2|2 2", "missing-separator", 5],
  ["LEFT; 2 2|2 2", "bad-size", 7],
  ["LEFT; 33; 2", "bad-size", 7],
  ["2 2|2 2; 2; LEFT", "unknown-direction", 1],
  ["RIHGT; 2; 2 2 0 4", "unknown-direction", 1],
  ["LEFT; 2", "cut-off", 8],
  ["LEFT; 2; 2 2", "row-count", 13],
  ["LEFT; 2; 2 2|2 2|2 2", "row-count", 18],
  ["LEFT; 2; 2 2||2 2", "row-length", 14],
  ["LEFT; 2; 2,2|2,2", "extra-field", 11],
  ["LEFT; 2; 2 -2|2 2", "bad-tile", 12],
  ["LEFT; 2; 2 1|2 2", "bad-tile", 12],
  ["LEFT; 2; 2 02|2 2", "bad-tile", 12],
  ["LEFT; 1; 2147483648", "bad-tile", 10],
  [`LEFT; 1; 2${" ".repeat(65_527)}`, "line-too-long", 1],
  [CASE.repeat(5000), "several-cases", 42],
])("refusal %#", (content, code, column) => {
  expect(solve(content).issues).toMatchObject([{ code, line: 1, column }]);
});

test("a line of exactly 64 KiB is read", () => {
  expect(solve(`LEFT; 1; 2${" ".repeat(65_526)}\n`).answers).toBe("2\n");
});

test("a message shows the invisible character at fault", () => {
  expect(solve("LEFT; 1; 2\u200b").issues[0].message).toContain("2‹ZWSP›");
});

test("what is outside the challenge is solved with a note, and refused by strict", () => {
  const text = "LEFT; 2; 1073741824 1073741824|0 2";
  expect(solve(text).answers).toBe("2147483648 0|2 0\n");
  expect(codes(solve(text).notes)).toEqual(["outside-challenge"]);
  expect(codes(solve(text, { strict: true }).issues)).toEqual(["outside-challenge"]);
  expect(codes(solve(CASE.replace("8", "2048"), { strict: true }).issues)).toEqual(["outside-challenge"]);
});

test("a title is skipped only above the first case", () => {
  const { answers, notes } = solve(`Week 3\n${CASE}\n\nWeek 4\n${CASE}`);
  expect(answers.split("\n")).toEqual([ANSWER, expect.stringMatching(/^ERROR line 4: /), ANSWER, ""]);
  expect(codes(notes)).toEqual(["title-skipped"]);
});

test("every bad line is counted and keeps its place; the first 100 are listed", () => {
  const { answers, issues, badLineCount } = solve(`${CASE}\nUP; 4\n`.repeat(150));
  expect([issues.length, badLineCount]).toEqual([100, 150]);
  expect(answers.split("\n").slice(-3)).toEqual([ANSWER, "ERROR line 300: the line ends before its board", ""]);
});
