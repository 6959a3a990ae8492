// slide2048 export handout, and its starters in real compilers.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { handoutOf } from "../../../worker/core/handout/handout.ts";
import { startersOf } from "../../../worker/core/handout/starters.ts";
import { read } from "../../support/class.ts";
import { scratch, slide2048 } from "../../support/command.ts";
import { FEW_CASES, JS_LINE, jsMove, PYTHON_LINE, PYTHON_MOVE, WAYS } from "../../support/functions.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";

const exportTo = (out, ...flags) => slide2048(["export", "handout", "--out", out, ...flags]);

test("it writes the statement, samples that are right, and starters; and it overwrites nothing", () => {
  const out = `${scratch()}/new/folder`;
  expect(exportTo(out).status).toBe(0);
  expect(readdirSync(out).sort().join(" ")).toBe(
    "Main.java main.cpp main.js main.py sample-input.txt sample-output.txt statement.html statement.md",
  );
  expect(slide2048(["--strict", `${out}/sample-input.txt`]).stdout).toBe(read(`${out}/sample-output.txt`));
  for (const file of ["statement.html", "statement.md"])
    expect(read(`${out}/${file}`)).toContain(read(`${out}/sample-input.txt`));

  rmSync(out, { recursive: true });
  const taken = scratch({ "main.cpp": "mine" });
  expect(exportTo(taken)).toMatchObject({ status: 2, stderr: expect.stringContaining("already has main.cpp") });
  expect([readdirSync(taken), read(`${taken}/main.cpp`)]).toEqual([["main.cpp"], "mine"]);
  writeFileSync(out, "");
  expect(exportTo(out).stderr).toContain("is a file, not a folder");
});

test("it follows --suite 4x4 and --function", () => {
  const out = scratch();
  expect(exportTo(out, "--suite", "4x4", "--function", "merge").stdout).toContain("--suite 4x4 --function merge");
  expect(read(`${out}/statement.md`)).toMatch(/a list of 4 cells[\s\S]*Write the function `merge\(line\)`/);
  expect(read(`${out}/sample-input.txt`)).toMatch(/^(merge\(\[\d+, \d+, \d+, \d+\]\)\n)+$/);
  expect(read(`${out}/main.py`)).toContain("def merge(line):");
  expect(readdirSync(out)).not.toContain("Main.java");
  expect(handoutOf({}).get("sample-input.txt")).toContain("; 5; ");
  expect(exportTo(scratch(), "--function", "pass").stderr).toContain("cannot be a function's name");
});

test("the handout for a function of one line has no direction, no notation and no printing", () => {
  for (const [name, text] of handoutOf({ function: "merge" })) {
    const told = text.replace(/<style>.*<\/style>/s, "");
    expect(told, name).not.toMatch(/LEFT|RIGHT|DOWN|direction|board|\d ?\| ?\d|\bprint/i);
  }
});

test.each([
  ["merge", ""],
  ["auto", `function slide(board, direction) { const way = direction.toLowerCase(); ${jsMove()} return after; }`],
  ["move_left", WAYS.map((way) => `function move_${way}(board) { const way = "${way}"; ${jsMove()} return after; }`)],
])("the samples for the function %s are calls that give their results", (name, functions) => {
  const files = handoutOf({ function: name });
  const calls = files.get("sample-input.txt").trim().split("\n");
  const results = runInNewContext(`${JS_LINE}\n${[functions].flat().join("\n")}\nJSON.stringify([${calls}])`);
  expect(JSON.parse(results)).toEqual(JSON.parse(`[${files.get("sample-output.txt").trim().split("\n")}]`));
  expect(files.get("statement.md")).toContain(calls[0]);
  expect(files.get("statement.md")).not.toMatch(/; 4;|\bprint/i);
});

test("the handout for a game states its rules and keys", () => {
  const out = scratch();
  expect(exportTo(out, "--game").stdout).toContain("grade --game");
  expect(readdirSync(out).sort()).toEqual(["statement.html", "statement.md"]);
  expect(read(`${out}/statement.md`)).toMatch(/one new tile appears.*arrow keys, or `W`/s);
  expect(read(`${out}/statement.md`)).not.toMatch(/no new tile|standard input|; 4;/);
  expect(exportTo(scratch(), "--game", "--function", "merge").status).toBe(2);
});

/** The same loop in Java and C++, where `is` compares the direction. */
const compiled = (is, side) => `int n = ${side};
  boolean_ upright = ${is("UP")} || ${is("DOWN")}, back = ${is("RIGHT")} || ${is("DOWN")};
  for (int i = 0; i < n; i++) for (int j = 0, to = 0, last = 0; j < n; j++) {
    int from = back ? n - 1 - j : j, tile = board[upright ? from : i][upright ? i : from];
    board[upright ? from : i][upright ? i : from] = 0;
    if (tile == 0) continue;
    int k = tile == last ? to - 1 : to++, at = back ? n - 1 - k : k;
    board[upright ? at : i][upright ? i : at] += tile;
    last = tile == last ? 0 : tile;
  }
  return board;`;

const TO_DO = /(#|\/\/) TODO.*\n\s*return \w+;?/g;
const LANGUAGES = {
  python: ["Python", (way) => `way = ${way}.lower()${PYTHON_MOVE}    return after`],
  javascript: ["JavaScript", (way) => `const way = ${way}.toLowerCase(); ${jsMove()} return after;`],
  java: ["Java", () => compiled((word) => `direction.equals("${word}")`, "board.length").replace("_", "")],
  cpp: ["C++", () => compiled((word) => `direction == "${word}"`, "board.size()").replace("ean_", "")],
};

function fillIn({ language, source }, name) {
  const ways = WAYS.map((way) => `"${way}"`);
  const body = () => LANGUAGES[language][1](name === "move_left" ? ways.shift() : "direction");
  const helper = { python: PYTHON_LINE, javascript: JS_LINE }[language] ?? "";
  return helper + source.replace(TO_DO, name === "slide_row" ? "return merge(line)" : body);
}

describe.each([undefined, "auto", "slide_row", "move_left"])("with the function %s", (name) => {
  for (const starter of startersOf({ function: name })) {
    const grade = (source) => gradeFiles({ [starter.fileName]: source }, { cases: FEW_CASES, function: name });
    test.skipIf(!canRun(LANGUAGES[starter.language][0]))(
      `${starter.fileName} scores 0, and filled in 100`,
      async () => {
        expect(await grade(starter.source)).toMatchObject({ score: 0, mistakes: [{ id: "unchanged" }] });
        expect(await grade(fillIn(starter, name))).toMatchObject({ score: 100 });
      },
    );
  }
});
