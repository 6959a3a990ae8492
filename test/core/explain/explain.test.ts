// The explanation that needs no name, and the names for programs in many styles.
import { describe, expect, test } from "vitest";
import { stageOf } from "../../../worker/core/explain/line.ts";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { formatReport, makeSuite, parseCase, suiteExam, verify } from "../../../worker/core/index.ts";
import { turnBack, turnToLeft } from "../../../worker/core/puzzle/board.ts";
import { linesOf } from "../../support/cases.ts";
import { FLAG_PROGRAMS, withStaleFlag } from "../../support/flag-programs.ts";
import { RARE_LINES, wrongOn } from "../../support/rare-faults.ts";
import { standIn } from "../../support/stand-in.ts";
import { STUDENTS } from "../../support/student-boards.ts";
import { only, outputOf, rightLine, rightProgram, TWO_AT_ONCE, WRONG } from "../../support/wrong-programs.ts";

const STANDARD = makeSuite("standard", "explain");
const THOROUGH = linesOf(makeSuite("thorough", "explain"));
const CROWDED = THOROUGH.filter((_, index) => index % 5 === 0).join("\n");
const SIDE_FOUR = linesOf(STANDARD)
  .filter((line) => line.includes("; 4;"))
  .join("\n");
const EXAM = suiteExam("standard", "explain");

const judged = (program, input = STANDARD) => verify({ input, actual: outputOf(program, input) });
const graded = (program) =>
  gradeProgram(
    EXAM,
    standIn((input) => outputOf(program, input)),
  );
const named = (report) => report.mistakes.map(({ id }) => id).sort();
const student = (style) => STUDENTS.find(([name]) => name === style)[2];
const cells = (text) => text.split(" ").map(Number);
const byLine = (slideLine) => (one) => turnBack(turnToLeft(one.grid, one.direction).map(slideLine), one.direction);

test.each([
  ["2 2 4 0", "4 4 0 0", undefined],
  ["2 2 4 0", "4 4 0", "shape"],
  ["2 2 4 0", "4 4 0 undefined", "shape"],
  ["2 2 4 0", "4 2 4 0", "sum"],
  ["2 2 4 0", "4 0 4 0", "packing"],
  ["2 4 2 2", "4 4 2 0", "order"],
  ["2 2 4 0", "8 0 0 0", "too-many"],
  ["4 2 0 0", "6 0 0 0", "too-many"],
  ["2 2 2 0", "2 4 0 0", "pairing"],
  ["2 0 0 2", "2 0 2 0", "pairing"],
])("%s printed as %s is in the stage %s", (before, printed, stage) => {
  expect(stageOf(cells(before), rightLine(cells(before)), cells(printed))).toBe(stage);
});

test.each(STUDENTS)("%s: is named, and gets no other name on a few small boards", (_, ids, program) => {
  const onStandard = judged(program);
  const report = onStandard.verdict === "accepted" ? judged(program, CROWDED) : onStandard;
  expect(named(report)).toEqual(ids.toSorted());
  expect(report.stages.length).toBeGreaterThan(0);
  expect(ids).toEqual(expect.arrayContaining(named(judged(program, SIDE_FOUR))));
});

test("says what works beside what does not", () => {
  const { works, stages } = judged(student("the last pass starts at the far end"));
  expect(works).toBe("Your merges are right.");
  expect(stages).toMatchObject([{ id: "packing", message: expect.stringContaining("Only the last step") }]);
});

test("counts the lines that work, when no whole step does", () => {
  expect(judged(student("index -1, and a lone tile meets itself")).works).toMatch(/that must move, [\d,]+ are right/);
});

test("rows that are all one list are not called swapped indices", () => {
  expect(named(judged((one) => one.grid.map(() => rightProgram(one).at(-1))))).toEqual([]);
});

test.each([
  ["have three or more merges", RARE_LINES["three merges"]],
  ["are full", (line) => !line.includes(0)],
  ["have three or more blanks in a row", (line) => / 0 0 0 [1-9]/.test(` ${line.join(" ")}`)],
  ["have the tile 64", (line) => line.includes(64)],
])("says that the wrong lines %s", (words, isPicked) => {
  expect(judged(wrongOn(isPicked), CROWDED).condition).toContain(words);
});

test("a program that stops after two merges is not told that its tiles do not merge", () => {
  const twoMerges = byLine((line) => {
    const tiles = line.filter(Boolean);
    for (let at = 0, done = 0; at < tiles.length && done < 2; at++) {
      if (tiles[at] === tiles[at + 1]) done += tiles.splice(at, 2, 2 * tiles[at]).length / 2;
    }
    return line.map((_, at) => tiles[at] ?? 0);
  });
  const report = judged(twoMerges, CROWDED);
  expect([named(report), report.condition]).toEqual([[], expect.stringContaining("three or more merges")]);
});

test.each(["1", "2", "3"])("an output's example is the textbook board, on random cases (seed %s)", (seed) => {
  const [{ example }] = judged(WRONG["one-merge-per-line"], makeSuite("judge", seed)).mistakes;
  expect(parseCase(example.input).grid.flat().sort().join("")).toBe("0000000000002222");
});

test("a full cascade is told as one mistake, and keeps both ids", () => {
  const { mistakes, total, passed } = judged(student("the merge is repeated"));
  expect(mistakes).toMatchObject([
    { title: "A merged tile merges again", explains: total - passed },
    { explains: 0, toldWith: mistakes[0].id },
  ]);
});

test("no failure is counted for two mistakes", () => {
  const { mistakes, total, passed } = judged(TWO_AT_ONCE[2][2]);
  expect(mistakes[0].explains + mistakes[1].explains).toBe(total - passed);
});

test("short rows do not hide a mistake in the other answers", () => {
  const isUp = ({ direction }) => direction === "UP";
  const program = only(isUp, WRONG["opposite-direction"], student("there is no padding"));
  expect(named(judged(program))).toEqual(["opposite-direction", "short-line"]);
});

test.each(Object.entries(FLAG_PROGRAMS))("where %s, a merged tile merges again, sometimes", async (_, program) => {
  for (const report of [judged(program), await graded(program)]) {
    expect(report.mistakes).toMatchObject([{ id: "merges-again", explains: report.total - report.passed }]);
    expect(formatReport(report, "text").replace(/\s+/g, " ")).toMatch(/only sometimes.*If a flag marks/);
  }
});

test("where a flag outlives its board, merges are missed sometimes, and the advice is about the flag", () => {
  const text = formatReport(judged(withStaleFlag()), "text").replace(/\s+/g, " ");
  expect(text).toMatch(/only sometimes.*If a flag marks the merged tiles, clear it/);
});

describe("a program that can be run", () => {
  test.each([
    ["one-merge-per-line", "2 2 2 2"],
    ["wrong-end", "2 2 2 0"],
    ["merges-again", "2 2 4 0"],
    ["no-merge-across-gap", "2 0 2 0"],
    ["stops-at-1024", "1024 1024 0 0"],
  ])("with %s is shown the line %s, alone on the smallest board", async (id, line) => {
    const { mistakes, smallestFailure, smallestLine } = await graded(WRONG[id]);
    for (const { input } of [smallestFailure, mistakes[0].example]) {
      const { grid, direction } = parseCase(input);
      expect(turnToLeft(grid, direction).filter((one) => one.some(Boolean))).toEqual([cells(line)]);
    }
    expect(smallestLine.tiles.toSorted()).toEqual(cells(line).toSorted());
  });

  test("is shown a line that works, beside one that fails", async () => {
    const program = student("one blank is deleted at each place");
    const { direction, tiles, actual, nearestRight } = (await graded(program)).smallestLine;
    const firstRow = (run, row) => run({ direction, grid: [row, ...Array(3).fill([0, 0, 0, 0])] })[0];
    expect(direction).toBe("LEFT");
    expect(firstRow(program, tiles)).toEqual(actual);
    expect(firstRow(program, nearestRight)).toEqual(firstRow(rightProgram, nearestRight));
  });

  test("is told when its smallest line works in another row", async () => {
    const [byPlace, byTiles] = [student("a break after the first line that moves"), WRONG["wrong-end"]];
    expect((await graded(byPlace)).smallestLine.message).toContain("works elsewhere");
    expect((await graded(byTiles)).smallestLine.message).not.toContain("works elsewhere");
  });

  test("keeps a name that one direction shows only on larger boards", async () => {
    const isOpen = ({ direction, grid }) => direction === "UP" || grid.length > 4;
    const program = only(isOpen, student("both passes start at the far end"));
    expect(named(await graded(program))).toEqual(["gaps-partly-closed"]);
  });

  const hasOver = (limit) => (one) => one.grid.flat().some((tile) => tile > limit);
  const isCrowded = ({ grid }) => grid.flat().filter(Boolean).length > 4;

  test("loses a name if the mistake's textbook line works", async () => {
    const program = only(isCrowded, WRONG["wrong-end"]);
    expect(named(judged(program))).toEqual(["wrong-end"]);
    expect(await graded(program)).toMatchObject({ mistakes: [], stages: [{ id: "pairing" }] });
  });

  test.each([
    ["gaps-partly-closed", "a blank looks two cells ahead"],
    ["short-line", "there is no padding"],
    ["skips-lines", "a break at a line with no blank"],
    ["mixed-up-indices", "the swapped cell is cleared"],
  ])("keeps %s only if it fails that mistake's textbook lines", async (id, style) => {
    expect(named(await graded(student(style)))).toEqual([id]);
    const rightOnSmallTiles = only(hasOver(16), student(style));
    expect(named(judged(rightOnSmallTiles))).toEqual([id]);
    expect(named(await graded(rightOnSmallTiles))).toEqual([]);
  });
});
