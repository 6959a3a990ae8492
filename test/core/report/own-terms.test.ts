// Feedback on a function speaks of calls, and its advice is true of the code's language and of the evidence.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { formatReport } from "../../../worker/core/index.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";

const sourceOf = (name) => readFileSync(new URL(`functions/${name}`, import.meta.url), "utf8");

async function toldOf(name, source, options = {}) {
  const report = await gradeFiles({ [name]: source }, { suite: "standard", function: "merge", ...options });
  return formatReport(report, "text").replace(/\s+/g, " ");
}

/** What the author of a function of one line never wrote. */
const FOREIGN = /LEFT|RIGHT|DOWN|\bUP\b(?! to)|\d\|\d|\bprint|column|\bwall\b|status \d|where it could|output/i;

describe.skipIf(!canRun("Python"))("a function of one line", () => {
  test.each([
    ["leaves-a-gap.py", "merge([2, 2, 2, 0]) returned [4, 0, 2, 0]; it should return [4, 2, 0, 0]", /Also wrong/],
    ["no-padding.py", "merge([2, 0, 0, 0]) returned [2]; it should return [2, 0, 0, 0]", /not (a )?numbers?/],
    ["global-list.py", /left over from the call before.*too many numbers/, /Fill/],
    ["squares.py", /A merge gives the wrong number.*merge\(\[4, 4, 0, 0\]\) returned \[16,/, /index/],
    ["compares-with-is.py", 'Compare tiles with ==. The word "is"', /Java|Integer/],
    ["endless.py", /merge\(\[[\d, ]+\]\) never returned.*line [45] of endless.py/, /input/],
    ["four-wide-and-wrong.js", /What is wrong: A merged tile merges again.*suite 4x4.*too short/, /Python/],
    [
      "passes-a-merged-tile.py",
      /passes another.*merge\(\[4, 2, 2, 4\]\) returned \[8, 4, 0, 0\]/,
      /three|side 4|two ends/,
    ],
    ["none-for-blanks.py", /Accepted.*None/, /What is wrong/],
  ])("in %s is told of its own mistake", async (name, told, untrue) => {
    const suite = name.startsWith("four-wide") ? "standard" : "4x4";
    // With one case, an endless loop is not run again and again.
    const options = name === "endless.py" ? { cases: "LEFT; 4; 2 4 0 0|2 4 0 0|2 4 0 0|2 4 0 0", timeLimit: 1 } : {};
    const text = await toldOf(name, sourceOf(name), { suite, ...options });
    expect(text).toMatch(told);
    expect(text).not.toMatch(untrue);
    expect(text.replace("left over", "")).not.toMatch(FOREIGN);
  });
});

const JS_MERGE = (body) => `function merge(line) {
  let tiles = line.filter(Boolean);
  const pairs = (join = (tile) => 2 * tile, limit = Infinity) => {
    for (let at = 0; at < tiles.length; at++)
      if (tiles[at] === tiles[at + 1] && tiles[at] < limit) tiles.splice(at, 2, join(tiles[at]));
  };
  const filled = () => line.map((_, at) => tiles[at] ?? 0);
  ${body}
}`;

test.each([
  ["adds 2", "pairs((tile) => tile + 2); return filled();", /wrong number/],
  ["stops at 512", "pairs(undefined, 512); return filled();", /Only small tiles.*by their value/],
  ["adds four zeros", "pairs(); return [...tiles, 0, 0, 0, 0];", /too many numbers/],
  ["leaves the zeros out", "pairs(); return tiles;", /too short/],
  ["starts at the end", "tiles.reverse(); pairs(); tiles.reverse(); return filled();", /the first two merge/],
  ["moves nothing", "return [...line];", /unmoved/],
  ["reverses the tiles", "pairs(); tiles.reverse(); return filled();", /reverse order/],
])("each call that is shown of a function that %s gives what is said", async (_, body, told) => {
  const source = JS_MERGE(body);
  const text = await toldOf("a.js", source);
  expect(text).toMatch(told);
  expect(text).not.toMatch(FOREIGN);
  expect(text).not.toMatch(/Python|Java\b|"is"/);
  const shown = [...text.matchAll(/(merge\(\[[\d, ]+\]\)) returned (\[[\d, ]*\])/g)];
  expect(shown.length).toBeGreaterThan(0);
  expect(new Set(shown.map(([, call]) => call)).size).toBe(shown.length);
  for (const [, call, result] of shown)
    expect(`${runInNewContext(`${source}\n${call}`)}`).toBe(`${JSON.parse(result)}`);
});

test("a function's debug prints do not push its feedback off the screen", async () => {
  const report = await gradeFiles(
    { "a.js": JS_MERGE("console.log(line); return filled();") },
    { suite: "4x4", function: "merge" },
  );
  expect(formatReport(report, "text").split("\n").length).toBeLessThan(45);
});

test("a function of a board is shown its own call, with its own word for the direction", async () => {
  const source = `${JS_MERGE("pairs(); return filled();")}
    function move(board, way) {
      const turn = (rows) => (way === "up" || way === "down" ? rows.map((_, at) => rows.map((row) => row[at])) : rows);
      const slide = (row) => (way === "right" ? merge(row.toReversed()).reverse() : merge(row));
      return turn(turn(board).map(slide));
    }`;
  const text = await toldOf("a.js", source, { function: "move" });
  const [, call, result] = /(move\(\[\[.*?\]\], "down"\)) returned (\[\[.*?\]\]);/.exec(text);
  expect(`${runInNewContext(`${source}\n${call}`)}`).toBe(`${JSON.parse(result)}`);
  expect(text).not.toMatch(/\d\|\d|; 4;|\bprint/i);
});

test.skipIf(!canRun("Python"))("a crash is told without its exit status, which stays in JSON", async () => {
  const report = await gradeFiles({ "a.py": "input()\nprint([][0])" });
  expect(report.notes[0].message).toContain("exited with status 1");
  expect(formatReport(report, "text")).toMatch(/stopped with an error.*IndexError/s);
  expect(formatReport(report, "text")).not.toContain("status 1");
});
