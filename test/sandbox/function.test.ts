// Finding, calling and loading a JavaScript function. The choice is the same for Python.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ownExam, suiteExam } from "../../worker/core/grade/exam.ts";
import { gradeSubmission } from "../../worker/core/grade/grade.ts";
import { tryOut } from "../../worker/core/grade/try-out.ts";
import { startersOf } from "../../worker/core/handout/index.ts";
import { CASES_OF_FOUR, inJavaScript, MISREAD, NO_SCORE, RIGHT, WRONG } from "../support/function-files.ts";
import { FEW_CASES, gradeInSandbox, JS_LINE, jsMove, WAYS } from "../support/functions.ts";
import { sandbox } from "../support/sandbox.ts";

const FEW = ownExam(FEW_CASES);
const grade = (source, name = "auto", exam = FEW) => gradeInSandbox(sandbox, source, name, exam);

const move = (head, before, end = "return after") => `${JS_LINE}function ${head} { ${before}; ${jsMove()} ${end}; }\n`;
const MOVE = move("move(board, way)", "");
const four = (end = "return after", nameOf = (way) => `move_${way}`) =>
  WAYS.map((way) => `function ${nameOf(way)}(board) { const way = "${way}"; ${jsMove()} ${end}; }\n`).join("");
const PACK = "function pack(row) { return [...row.filter(Boolean), ...row.filter((tile) => !tile)]; }\n";
const JOIN = `function combine(row) {
  row = [...row];
  for (let at = 0; at < row.length; at++) if (row[at] === row[at + 1]) row.splice(at, 2, 2 * row[at], 0);
  return row;
}\n`;
const IN_PLACE = "after.forEach((row, at) => { board[at] = row; })";
const turn = (way) => `function play(board, way) {
  const after = { ${WAYS.map((one) => `${one}: move_${one}`)} }[${way}](board);
  after.find((row) => row.includes(0))[after.find((row) => row.includes(0)).indexOf(0)] = 2;
  return after;
}`;
const NULL_LINE = JS_LINE.replace("Boolean", "(tile) => tile !== null").replace("?? 0", "?? null");
const wordsAre = (words) => `const way = ${JSON.stringify(WAYS)}[[${words}].indexOf(d)]`;

describe("a right function scores 100", () => {
  test.each([
    ["a line", JS_LINE, "merge", "line"],
    ["a line and its points", `${JS_LINE}const slideRow = (row) => [merge(row), 4];`, "slideRow", "line"],
    ["a line, in place", `${JS_LINE}function f(a) { a.splice(0, 10, ...merge(a)); return true; }`, "f", "line"],
    ["a line made of steps", `${PACK}${JOIN}const operate = (r) => pack(combine(pack(r)));`, "operate", "line"],
    ["a typed array", `${JS_LINE}const slide = (row) => Int32Array.from(merge(row));`, "slide", "line"],
    ["a board and a direction", MOVE, "move"],
    ["the direction first", move("move(way, board)", ""), "move"],
    ["names that say nothing", move("f(d, b)", "const [way, board] = [d, b]"), "f"],
    ["upper case", move("move(board, d)", wordsAre('"LEFT", "RIGHT", "UP", "DOWN"')), "move"],
    ["a capital", move("move(board, d)", wordsAre('"Left", "Right", "Up", "Down"')), "move"],
    ["keys", move("move(board, d)", wordsAre('"a", "d", "w", "s"')), "move"],
    [
      "the file's own constants",
      `const Way = { Up: [0, 1], Down: [0, -1], Left: [1, 0], Right: [-1, 0] };
       ${move("move(board, d)", wordsAre("Way.Left, Way.Right, Way.Up, Way.Down"))}`,
      "move",
    ],
    ["a pair", move("move(board, way)", "", "return [after, true]"), "move"],
    ["a record", move("move(board, way)", "", "return { moved: [[0, 1]], score: 4, board: after }"), "move"],
    ["a change in place", move("move(board, way)", "", `${IN_PLACE}; return [true, 4]`), "move"],
    ["the old board first", move("move(board, way)", "", "return { before: board, after }"), "move"],
    [
      "the old line first",
      JS_LINE.replace(
        "return line.map((_, at) => tiles[at] ?? 0)",
        "return [line, line.map((_, at) => tiles[at] ?? 0)]",
      ),
      "merge",
      "line",
    ],
    [
      "a line in place, and the merged tiles",
      `${JS_LINE}function f(a) { return merge(a.splice(0, 10, ...merge(a))).filter((tile) => tile === 32); }`,
      "f",
      "line",
    ],
    ["a board in place, and some cells", move("move(board, way)", "", `${IN_PLACE}; return [[0, 1]]`), "move"],
    ["an async function", `(async () => start())();${MOVE.replace("function move", "async $&")}`, "move"],
    [
      "a promise that waits",
      move("move(board, way)", "", "return new Promise((done) => setTimeout(() => done(after), 99))"),
      "move",
    ],
    ...[
      "new Promise((done) => setTimeout(done, 99, after))",
      'require("util").promisify(setTimeout)(99, after)',
      'require("node:timers/promises").setTimeout(99, after)',
      "new Promise((done) => { let n = 0; setInterval(() => ++n === 3 && done(after), 9); })",
      "new Promise((done, fail) => { setTimeout(fail, 99); setTimeout(done, 9, after); })",
      "new Promise((done, fail) => { clearTimeout(setTimeout(fail, 9)); setTimeout(done, 99, after); })",
    ].map((promise) => [promise, move("move(board, way)", "", `return ${promise}`), "move"]),
    [
      "a table of truth values first",
      move("move(board, way)", "", "return [after.map((row) => row.map(Boolean)), after]"),
      "move",
    ],
    [
      "a new tile that comes later",
      move("move(board, way)", "", `setTimeout(() => after[0].fill(2)); return after`),
      "move",
    ],
    ["null for a blank", MOVE.replace(JS_LINE, NULL_LINE), "move"],
    ["a space for a blank", NULL_LINE.replaceAll("null", '" "'), "merge", "line"],
    [
      "a flat board",
      move(
        "move(grid, way)",
        "const n = grid.length ** 0.5, board = Array.from({ length: n }, (_, r) => grid.slice(r * n, r * n + n))",
        "return after.flat()",
      ),
      "move",
    ],
    ["four functions", JS_LINE + four(), "move_left", "four-functions"],
    ["four in place", JS_LINE + four(IN_PLACE, (way) => way), "left", "four-functions"],
    [
      "four that share a step of a higher shape",
      `${PACK}${JOIN}function shift(board, way) { ${jsMove("pack")} return after; }
       function mergeTiles(board, way) { ${jsMove("combine")} return after; }
       ${WAYS.map((w) => `const ${w} = (board) => shift(mergeTiles(shift(board, "${w}"), "${w}"), "${w}");`).join("")}`,
      "left",
      "four-functions",
    ],
    ["a helper that turns", `${JS_LINE}const rotate = (board, way) => board.toReversed();`, "merge", "line"],
    ["a handler of keys", `${JS_LINE}function onKey(k) { grid = grid.map(merge); }`, "merge", "line"],
    [
      "a move of a global board",
      `${JS_LINE}function move(to) { if (to === "left" || to === "up") g.map(merge); }`,
      "merge",
      "line",
    ],
    ["a question about the move", `${MOVE}const gain = (board, way) => move(board, way).flat()[0];`, "move"],
    ["a test of the move", `${MOVE}function canMove(board, way) { board[0] = move(board, way)[0]; }`, "move"],
    [
      "a whole turn around the move",
      `${MOVE}function play(board, way) { const b = move(board, way); b[3][3] = 2; return b; }`,
      "move",
    ],
  ])("%s", async (_, source, name, shape = "board-and-direction") => {
    expect(await grade(source)).toMatchObject({ score: 100, function: { name, shape } });
  });

  test.each([
    ["is a module", `import React, { useState } from "react";\nexport ${JS_LINE}\nawait start();`],
    ["exports a default", `export default ${JS_LINE}`],
    ["is CommonJS", `const chalk = require("chalk");\nexports.merge = ${JS_LINE}`],
    ["touches the page", `const cells = document.querySelectorAll("td"); cells[0].innerText = 2;\n${JS_LINE}`],
    ["waits for the page", `document.addEventListener("DOMContentLoaded", () => { let score = 0; ${JS_LINE} });`],
    ["is wrapped", `(function () { "use strict"; ${JS_LINE} })();`],
    ["asks, and plays for ever", `while (true) { try { prompt("?"); } catch {} console.log("board"); }\n${JS_LINE}`],
    ["spins", `for (;;);\nconst slide = ${JS_LINE}`],
    ["exits", `process.exit(1);\nconst slide = ${JS_LINE}`],
    ["throws", `start();\nclass Game extends Missing {}\nconst slide = ${JS_LINE}`],
    ["prints its own tests", `${JS_LINE}console.log(merge([2, 2, 0, 0]).join(" "));`],
    ["draws as it moves", JS_LINE.replace("return", 'document.getElementById("score").textContent = 4; return')],
  ])("in a file that %s", async (_, source) => {
    expect(await grade(source)).toMatchObject({ score: 100, function: { shape: "line" } });
  });
});

describe("a right helper hides no wrong move", () => {
  test.each([
    ["the wrong way", move("move(board, way)", 'if (way === "down") way = "up"'), "wrong-answer"],
    ["no result", move("move(board, way)", "", "board = after; return true"), "wrong-answer"],
    ["a crash", move("move(board, way)", "misspelt()"), "runtime-error"],
    ["a name like a question's", `${JS_LINE}const moves = (board, way) => board.map(merge);`, "wrong-answer"],
    ["a stub", `${JS_LINE}function move(board, direction) {}`, "wrong-answer"],
    ["a new tile", move("move(board, way)", "", "after[2][2] ||= 2; return after"), "wrong-answer"],
    [
      "a turn that goes the wrong way",
      JS_LINE + four() + turn('way.replace("down", "up")').replace("play", "move"),
      "wrong-answer",
    ],
    ["a promise that fails", move("move(board, way)", "", "return Promise.reject(after)"), "runtime-error"],
    ["a promise that never ends", move("move(board, way)", "", "return new Promise(() => {})"), "runtime-error"],
    [
      "a result that changes its place",
      move("move(board, way)", "", "return board.length > 4 ? [after, board] : [board, after]"),
      "wrong-answer",
    ],
    ["0 among nulls", MOVE.replace(JS_LINE, NULL_LINE.replace("?? null", "?? (at < 4 ? null : 0)")), "wrong-answer"],
    [
      "a direction that the player gives",
      `${move("move(board, way)", 'if (way === "down") way = "up"')}way = prompt();`,
      "wrong-answer",
    ],
    [
      "a local name that the game also asks for",
      `${JS_LINE}function move(board, way) { const n = 1; return board.slice(n); }
       function main() { const n = Number(prompt()); }`,
      "wrong-answer",
    ],
    [
      "a global that is a number, in a file that asks for something else",
      `${JS_LINE}const N = Number("1");\nkey = prompt();\nconst move = (board, way) => board.slice(N);`,
      "wrong-answer",
    ],
    [
      "whole boards, although a name is also asked for",
      `${move("move(board, way)", 'const line = 0; if (way === "down") way = "up"')}const line = prompt();`,
      "wrong-answer",
    ],
    ["one of four", JS_LINE + four().replace('"down";', '"up";'), "wrong-answer"],
    ["one of four is missing", JS_LINE + four().replace("move_down", "other"), "runtime-error"],
  ])("%s", async (_, source, verdict) => {
    expect(await grade(source)).toMatchObject({ verdict, function: { name: expect.stringMatching(/^move/) } });
  });

  test.each([
    ["a class", "class Game { moveLeft() {} }", /Only merge was graded.*moveLeft/],
    ["a method of any name", "class Game { onKey() { this.rows.map(merge); } }", /Only merge was graded.*onKey/],
    [
      "a global move of its own",
      "function moveLeft() { g.sort(); }",
      /Only merge was graded.*moveLeft.*add a function/,
    ],
    ["two calls away", "function check() { g.map(merge); }\nfunction go(k) { check(); }", /nothing of go\./],
    [
      "numbered",
      `${four()}const move = (board, k) => [move_left, move_up][k % 2](board);`,
      /move_down were graded.*nothing of move\./,
    ],
    ["a whole turn", four() + turn("way"), /move_down were graded.*play/],
  ])("where the rest is %s, the report says what was left out", async (_, rest, words) => {
    const { score, notes } = await grade(JS_LINE + rest);
    expect([score, notes[0].message]).toEqual([100, expect.stringMatching(words)]);
  });

  test("the function that the note asks for gets a class's wrong move graded", async () => {
    const game = "class Game { move(way) { this.rows = this.rows.map(merge); } }";
    const added =
      "function move(board, direction) { const game = new Game(); game.rows = board; game.move(direction); return game.rows; }";
    expect(await grade(JS_LINE + game + added)).toMatchObject({ passed: 1, function: { name: "move" } });
  });
});

describe("what is unclear is asked, and not guessed", () => {
  const TWO = JS_LINE + JS_LINE.replace("merge", "merge2");
  test.each([
    ["two moves", TWO, /could be merge\(line\) or merge2\(line\).*--function NAME/],
    ["two halves", `${PACK.replace("pack", "slide")}${JOIN}function key() { combine(slide(g[0])); }`, /could be slide/],
    ["numbers as directions", move("move(board, d)", wordsAre("0, 1, 2, 3")), /no way to call move.*only merge/],
    [
      "a side as well",
      JS_LINE + four().replaceAll("(board) {", "(board, k) { k.toFixed();"),
      /no way to call move_left/,
    ],
    ["a direction that is ignored", `${JS_LINE}const solve = (data, to) => data.map(merge);`, /no way to call solve/],
    ["a third parameter", `${JS_LINE}const move = (board, way, side) => board;`, /no way to call move.*only merge/],
    ["a stub of any name", `${JS_LINE}function update(grid, direction) {}`, /no way to call update/],
    ["no left one", `${JS_LINE}const moveRight = (board) => board;`, /no way to call moveRight/],
    ["a class", "class Game { moveLeft() {} }", /methods include moveLeft.*--driver/],
    [
      "two results",
      move("move(board, way)", "", `const old = [...board]; ${IN_PLACE}; return old`),
      /two results.*--driver/,
    ],
    [
      "a wrong result beside a right one",
      move("move(board, way)", "", "return [board.map(merge), after]"),
      /two results/,
    ],
    [
      "a side that the player gives",
      `const N = Number(prompt());${JS_LINE.replace("line.map", "Array.from({ length: N }).map")}`,
      /merge\(line\) uses N, which the file asks its player for.*length of the list/,
    ],
    ["no function", "", /defines no function/],
  ])("%s", async (_, source, words) => {
    expect((await grade(source)).unclear).toMatch(words);
  });

  test("a name settles it, also for a helper; a wrong name is told what there is", async () => {
    expect(await grade(TWO, "merge2")).toMatchObject({ score: 100, function: { name: "merge2" } });
    expect(await grade(MOVE, "merge")).toMatchObject({ score: 100, function: { shape: "line" } });
    expect((await grade(MOVE, "slide")).unclear).toMatch(/no function called slide.*merge\(line\) and move\(board/);
  });
});

describe("a file as people write it", () => {
  const OF_FOUR = ownExam(CASES_OF_FOUR);
  test.each(inJavaScript(RIGHT))("%s scores 100", async (_, source) => {
    expect(await grade(source, "auto", OF_FOUR)).toMatchObject({ score: 100 });
  });

  test.each(inJavaScript(NO_SCORE))("%s gets no score", async (_, source, reason) => {
    expect((await grade(source, "auto", OF_FOUR)).unclear).toMatch(reason);
  });

  test.each(inJavaScript(WRONG))("%s is graded", async (_, source, verdict) => {
    expect(await grade(source, "auto", OF_FOUR)).toMatchObject({ verdict });
  });

  test("a game's move that starts anew at 2048 gets no score, and one that loses a smaller tile is graded", async () => {
    const exam = ownExam("LEFT; 2; 1024 1024|0 2\nLEFT; 2; 512 512|0 2\n");
    const clearsAt = (tile) =>
      `${move("move(board, way)", "", `return after.flat().includes(${tile}) ? [[0, 0], [0, 0]] : after`)}
       document.onkeydown = (event) => move(grid, ["left", "up", "right", "down"][event.which - 37]);`;
    expect((await grade(clearsAt(2048), "auto", exam)).unclear).toMatch(/only where its game may be won or lost/);
    expect(await grade(clearsAt(1024), "auto", exam)).toMatchObject({ verdict: "wrong-answer" });
  });

  test("of a game whose helper is right, only the helper is said to be checked", async () => {
    expect(await grade(MISREAD["right-helper-wrong-game.js"])).toMatchObject({
      score: 100,
      function: { signature: "slide(row)", leftOut: ["move"] },
    });
    const { function: graded } = await grade(`${JS_LINE}document.onkeydown = () => grid.map(merge);`);
    expect(graded.leftOut).toEqual(["the rest of the file"]);
    expect((await grade(`${JS_LINE}console.log(merge([2, 2]));`)).function.leftOut).toBeUndefined();
  });
});

const host = { whyCannotRun: () => undefined, runnerFor: ({ text }) => sandbox.runnerFor(text) };
const fileOf = (source) => new Map([["a.js", Buffer.from(source)]]);

describe("with no word on what the file is", () => {
  const gradeAny = (source) => gradeSubmission(FEW, fileOf(source), { kind: "any" }, host);
  const STARTER = startersOf({}).find(({ language }) => language === "javascript").source;

  test("a semicolon in a string does not make a function a program", async () => {
    const [, source] = RIGHT.find(([name]) => name === "has-a-semicolon.js");
    expect((await gradeAny(source)).report).toMatchObject({ score: 100, function: { name: "merge" } });
  });

  test.each([
    ["the starter", JS_LINE + STARTER, "unused-function"],
    ["a function's starter", `${JS_LINE}function slide(board, direction) { return board; }`, "unused-function"],
    ["no class", JS_LINE.replace("function ", "  "), "out-of-class"],
  ])("a merge that is pasted beside %s gets a hint", async (_, source, code) => {
    expect((await gradeAny(source)).report.cause).toMatchObject({ code, message: expect.stringMatching(/^merge/) });
  });

  test.each([
    ["colours and a question", String.raw`const RED = "\x1b[1;31m"; const ask = () => require("readline");`],
    ["texts that are joined", 'const show = (row) => row.join("|") + ["a", "b"].join(";");'],
  ])("nor do %s", async (_, rest) => {
    expect((await gradeAny(JS_LINE + rest)).report).toMatchObject({ score: 100, function: { name: "merge" } });
  });

  test.each([
    'const MARK = "; "; require("fs").readFileSync(0, "utf8").split(MARK).map(misspelt);',
    'for (const line of readCases()) line.split(";")[2].split("|").map(merge);',
  ])("a broken program's right helper is not graded in its place: %s", async (rest) => {
    expect((await gradeAny(JS_LINE + rest)).report).toMatchObject({ verdict: "runtime-error", score: 0 });
  });

  test("code that merges tiles under names that we do not know is not failed as a program", async () => {
    const source = "class Tablero { deslizar(f) { if (f[0] === f[1]) f[0] *= 2; } }";
    expect((await gradeAny(source)).reason).toMatch(/No function looks like the move/);
  });

  test.each(["", "console.log(new Ai().best([[2]]));"])("an AI for a game is no failed program: %s", async (use) => {
    const source = `function Ai() { this.best = (grid) => grid.length % 4; }\n${use}`;
    expect((await gradeAny(source)).reason).toMatch(/No function looks like the move/);
  });

  test("a function that we may have misread gets no score, and no option is named", async () => {
    const { reason } = await gradeAny(MISREAD["state-object.js"]);
    expect(reason).toMatch(/Our call moveInDirection/);
    expect(reason).not.toContain("--");
  });
});

describe("a call that the student types", () => {
  test.each([
    [JS_LINE, "merge([2, 2, 2, 0])", { output: "[4, 2, 0, 0]", expected: "[4, 2, 0, 0]", verdict: "accepted" }],
    [
      JS_LINE.replace("return", "line ="),
      "merge([2,2]);",
      { call: "merge([2, 2])", output: "undefined", verdict: "wrong-answer" },
    ],
    [NULL_LINE, "merge([null, 2, 2])", { output: "[4, null, null]", expected: "[4, null, null]", verdict: "accepted" }],
    [MOVE, "move([[2, 0], [2, 4]], 'DOWN')", { output: "[[0, 0], [4, 4]]", verdict: "accepted" }],
    [JS_LINE + four(IN_PLACE), "move_up([[0, 0], [2, 4]])", { output: "[[2, 4], [0, 0]]", verdict: "accepted" }],
    [
      JS_LINE.replace("{\n", "{ line[2].a;"),
      "merge([2, 2])",
      { verdict: "runtime-error", log: expect.stringContaining("TypeError") },
    ],
    [JS_LINE, "slide([2, 2])", { reason: expect.stringContaining("such as merge([16, 0, 16, 8])") }],
    [JS_LINE, "merge([2, 3])", { reason: expect.stringContaining("0, 2, 4, 8") }],
    [MOVE, 'move([[2, 0], [2]], "up")', { reason: expect.stringContaining("such as move([[") }],
  ])("%#", async (source, text, tried) => {
    expect(await tryOut(fileOf(source), host, text, false)).toMatchObject(tried);
  });

  test("a function gets a call in place of our own case, and a case that was typed as it is", async () => {
    const tryCase = (isOurs) => tryOut(fileOf(JS_LINE), host, "UP; 2; 2 0|2 4", isOurs);
    expect(await tryCase(true)).toMatchObject({ call: "merge([16, 0, 16, 8])", verdict: "accepted" });
    expect(await tryCase(false)).toMatchObject({ output: "4 4|0 0\n", verdict: "accepted" });
  });
});

describe("feedback", () => {
  test.each([
    [JS_LINE, { calls: { LEFT: "merge(BOARD)" } }],
    [move("move(way, board)", "", IN_PLACE), { calls: { UP: 'move("up", BOARD)' }, inPlace: true }],
    [JS_LINE + four(), { calls: { DOWN: "move_down(BOARD)" } }],
    [NULL_LINE, { blank: "null" }],
  ])("the report says how to write a call, %#", async (source, graded) => {
    expect((await grade(source)).function).toMatchObject(graded);
  });

  test("an endless loop shows its line, not that of a loop inside it, and its call", async () => {
    const source = JS_LINE.replace(
      "{\n",
      "{\n  while (line[4] === 8 && line[1] === 8)\n    for (const tile of line);\n",
    );
    const report = await grade(source, "merge", ownExam(FEW_CASES.split("\n")[0]));
    expect(report).toMatchObject({
      verdict: "time-limit",
      stoppedAt: { file: "a.js", line: 2, call: "merge([4, 8, 4, 4, 8])" },
    });
  });

  test("a line that is too short is not said to have cells that are no numbers", async () => {
    const { verdict, notes } = await grade(JS_LINE.replace(/return .*/, "return tiles;"));
    expect(verdict).toBe("wrong-answer");
    expect(notes.map(({ code }) => code)).not.toContain("other-cells");
  });

  test("a function that returns nothing for a blank line passes, with a note", async () => {
    const { score, notes } = await grade(JS_LINE.replace("  for", "  if (tiles.length === 0) return;\n$&"));
    expect([score, notes[0].message]).toEqual([
      100,
      expect.stringMatching(/^merge\(\[0, 0, 0, 0, 0\]\) returned undefined/),
    ]);
  });

  test("an exception shows the student's line and the argument, and what the function printed", async () => {
    const source = JS_LINE.replace("{\n", '{\n  console.log("saw", line.length);\n  if (line[4] === 8) line.a.b;\n');
    const { verdict, log } = await grade(source);
    expect(verdict).toBe("runtime-error");
    expect(log).toMatch(/saw 5[\s\S]*a\.js:3\n {2}if \(line\[4\] === 8\) line\.a\.b;[\s\S]*TypeError/);
    expect(log).toMatch(/at merge \(a\.js:3\)\nThe call was merge\(\[4, 8, 4, 4, 8\]\)$/);
  });

  test("a blank of its own is told, and is in the call that failed", async () => {
    const { log, notes } = await grade(NULL_LINE.replace("{\n", "{ if (line[4] === 4) line.a.b;"));
    expect(log).toMatch(/The call was merge\(\[2, 2, 2, null, 4\]\)$/);
    expect(notes).toContainEqual({ code: "other-cells", message: expect.stringContaining("null for a blank") });
  });

  test("a syntax error shows its line", async () => {
    expect(await grade(`${JS_LINE}\nlet = ;`)).toMatchObject({
      verdict: "compile-error",
      log: expect.stringContaining("a.js:7\nlet = ;"),
    });
  });

  test("a function that gives nothing back is told so", async () => {
    expect((await grade(JS_LINE.replace("return", "line ="))).cause.code).toBe("returns-nothing");
  });

  test("a function that is wrong only on rare lines fails the second check", async () => {
    const rare = JS_LINE.replace("line.filter(Boolean);", "/512,512,1024/.test(line) ? [] : $&");
    const report = await grade(rare, "merge", suiteExam("4x4", "a"));
    expect(report).toMatchObject({ verdict: "wrong-answer", passed: 200 });
    expect(report.secondCheck.passed).toBeLessThan(report.secondCheck.total);
  });
});

test("a function cannot reach the harness's own names, and neither harness knows the puzzle", async () => {
  const { log } = await grade("function move(board, direction) { return answer(board); }");
  expect(log).toMatch(/ReferenceError.*answer/);
  for (const file of ["javascript/harness.js", "python/harness.py"])
    expect(readFileSync(`worker/core/grade/function/${file}`, "utf8")).not.toMatch(/slide|merge|reverse|transpose/i);
});
