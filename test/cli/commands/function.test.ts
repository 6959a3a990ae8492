// --function in real Python and Node. test/sandbox/function.test.ts has the shapes and the choice among them.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { toolFor } from "../../../cli/process/toolchains.ts";
import { gradeClass } from "../../support/class.ts";
import { scratch, slide2048 } from "../../support/command.ts";
import { FEW_CASES, JS_LINE, jsMove, PYTHON_LINE, PYTHON_MOVE, WAYS } from "../../support/functions.ts";
import { gradeSource } from "../../support/grading.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";

const grade = (files, name = "auto") => gradeFiles(files, { cases: FEW_CASES, function: name });
const MOVE = `${PYTHON_LINE}def move(board, way):${PYTHON_MOVE}    return after, True\n`;
const STARTER = "def move(board, direction):\n    return board\n";

const GAME = `import pygame, poc_2048_gui, threading, time
import tkinter as tk
from colorama import Fore
from dataclasses import dataclass

@dataclass
class Tile:
    value: int = 0

class Window(tk.Frame):
    pass

name = input("Your name? ")
screen = pygame.display.set_mode((400, 400))
while True:
    for event in pygame.event.get():
        pass
    time.sleep(1)
while True:
    try:
        print("2 2 0 0", input())
    except:
        pass
threading.Thread(target=threading.Event().wait).start()
def timed(function):
    return lambda *args: function(*args)
${MOVE.replace("def move(board, way)", "@timed\ndef move(board: Missing, way)").replace("def merge", "@missing\ndef merge")}
for move in ["a"]:
    tk.Tk().mainloop()
exit()
`;

const ENUM = `from enum import Enum
class Direction(Enum):
    UP, DOWN, LEFT, RIGHT = range(4)
${PYTHON_LINE}def move(direction, board):
    way = direction.name.lower()${PYTHON_MOVE}    board[:] = after
`;

describe.skipIf(!canRun("Python"))("Python", () => {
  test.each([
    ["a file that plays a game as it loads", GAME, "move"],
    ["an enum, the direction first, in place", ENUM, "move"],
    ["a tuple of counts", `${PYTHON_LINE}def slide(row):\n    row[:] = merge(row)\n    return 4, 1\n`, "slide"],
    ["a coroutine", MOVE.replace("def move", "async def move"), "move"],
    [
      "a coroutine that sleeps",
      `from asyncio import sleep\n${MOVE.replace("def move", "async $&").replace("return after", "await sleep(99); $&")}`,
      "move",
    ],
    [
      "an object with the old board first",
      `from types import SimpleNamespace as Result\n${MOVE.replace("after, True", "Result(old=board, new=after)")}`,
      "move",
    ],
    ["None for a blank", MOVE.replace("if tile]", "if tile is not None]").replace("[0]", "[None]"), "move"],
    [
      "a main block",
      `${PYTHON_LINE.replace("len(line)", "len(line) * ONE")}if __name__ == "__main__":\n    ONE = int("1")\n    main()`,
      "merge",
    ],
  ])("%s", async (_, source, name) => {
    expect(await grade({ "2048.py": source })).toMatchObject({ score: 100, function: { name, file: "2048.py" } });
  });

  test("an exception shows the student's line and the argument, and none of the harness", async () => {
    const source = `${PYTHON_LINE}def slide(row):\n    print("saw", row)\n    assert any(row)\n    return merge(row)\n`;
    const report = await gradeFiles({ "a.py": source }, { cases: FEW_CASES.split("\n")[0], function: "slide" });
    expect(report.verdict).toBe("runtime-error");
    expect(report.log).toMatch(
      /saw \[0, 0, 0, 0, 0\]\nTraceback.*\n {2}File "a\.py", line 9, in slide\n {4}assert any\(row\)\n[ ^~\n]*AssertionError\nThe call was slide\(\[0, 0, 0, 0, 0\]\)$/,
    );
  });

  test("a move that fails in one direction keeps the others, although it also takes its arguments swapped", async () => {
    const source = MOVE.replace("def move(board, way):", 'def move(board, way):\n    assert way != "up"');
    expect(await grade({ "a.py": source })).toMatchObject({ verdict: "runtime-error", passed: 3 });
  });

  test("a side that the player gives is not guessed", async () => {
    const main = "def main():\n    global size\n    text = input()\n    size = int(text)\n";
    const source = `size = 0\n${PYTHON_LINE.replace("len(line)", "size")}${main}`;
    await expect(grade({ "a.py": source }, "merge")).rejects.toThrow(/uses size, which the file asks its player for/);
  });

  test("a syntax error does not compile", async () => {
    const { verdict, log } = await grade({ "a.py": "def merge(line)\n" });
    expect([verdict, log]).toEqual(["compile-error", expect.stringMatching(/^ {2}File "a\.py", line 1\n/)]);
  });

  test("among several files, the one that defines the move is graded", async () => {
    const files = {
      "hw/main.py": STARTER,
      "hw/game.py": "from logic import *\nmove(input(), input())",
      "hw/logic.py": MOVE.replace(PYTHON_LINE, "from lines.line import merge\n"),
      "hw/lines/line.py": PYTHON_LINE,
      "hw/json.py": "",
    };
    const { score, function: graded, notes } = await grade(files);
    expect([score, graded.file]).toEqual([100, "logic.py"]);
    expect(notes).toContainEqual({ code: "entry-tried", message: "The move could also be in hw/main.py." });
  });

  test("two files that each have a move are refused", async () => {
    await expect(grade({ "a.py": PYTHON_LINE, "b.js": JS_LINE })).rejects.toThrow(/a\.py and b\.js each have a move/);
  });

  test("a file that is only a function is told of the flag, and with the flag of its mistake", () => {
    const args = ["grade", "test/submissions/function/merge.py", "--suite", "4x4", "--seed", "a"];
    expect(slide2048(args).stdout).toMatch(/it has the function\s+merge[\s\S]*add --function merge/);
    const { stdout, status } = slide2048([...args, "--function", "auto"]);
    expect(stdout).toMatch(/merges again[\s\S]*Graded merge\(line\) in merge\.py, as a function of one line/);
    expect(status).toBe(1);
  });

  test("a method that uses the function is said to be left out", async () => {
    const { notes } = await grade({ "a.py": `${PYTHON_LINE}class Game:\n    def key(self): merge(self.row)\n` });
    expect(notes).toContainEqual({ code: "not-graded", message: expect.stringContaining("Game.key") });
  });

  test("a class is graded, and what is unclear is flagged", () => {
    const folder = scratch({ "ann.py": PYTHON_LINE, "bob.py": "def merge():\n    pass", "cy.c": "int main() {}" });
    const { byEntry } = gradeClass(folder, ["--function", "auto", "--suite", "sample", "--no-isolation"]);
    expect(byEntry["ann.py"]).toMatchObject({ score: "100", flag: "" });
    expect(byEntry["bob.py"]).toMatchObject({ verdict: "not-graded", flag: expect.stringContaining("has merge()") });
    expect(byEntry["cy.c"].flag).toMatch(/Python and JavaScript, and this is C; use --driver/);
  });
});

test.skipIf(!toolFor("Python 2"))("Python 2 is used on a sign of it, although nothing would crash in 3", async () => {
  const source = `${PYTHON_LINE.replace("2 * tiles[at]", "5 / 2 * tiles[at]")}key = raw_input()\n`;
  expect(await grade({ "a.py": source })).toMatchObject({ score: 100, notes: [{ code: "dialect" }] });
});

const NUMPY_PATH = [process.env.PATH, "/usr/bin"].find(
  (PATH) => spawnSync("python3", ["-c", "import numpy"], { env: { ...process.env, PATH } }).status === 0,
);

test.skipIf(!NUMPY_PATH)("functions may take and return numpy arrays, although the left one takes lists too", () => {
  const turns = { left: "board", right: "board[:, ::-1]", up: "board.T", down: "board[::-1].T" };
  const back = { left: "", right: "[:, ::-1]", up: ".T", down: ".T[::-1]" };
  const four = WAYS.map(
    (way) => `def ${way}(board):\n    return np.array([merge(row) for row in ${turns[way]}], float)${back[way]}\n`,
  );
  const env = { ...process.env, PATH: `${NUMPY_PATH}${process.platform === "win32" ? ";" : ":"}${process.env.PATH}` };
  const source = `import numpy as np\n${PYTHON_LINE}${four.join("")}`;
  expect(gradeSource("a.py", source, ["--function", "left", "--suite", "sample"], { env })).toMatchObject({
    score: 100,
    function: { shape: "four-functions", description: expect.stringContaining("numpy") },
  });
});

test("Node loads a module with the files beside it, whatever package.json says", async () => {
  const files = {
    "package.json": '{"type": "module"}',
    "line.js": `document.title = "2048";\nexport ${JS_LINE}`,
    "board.js": `import { merge } from "./line.js";\nexport function move(board, way) { ${jsMove()} return after; }`,
  };
  expect(await grade(files)).toMatchObject({ score: 100, function: { name: "move", file: "board.js" }, notes: [] });
});

test.each([
  ["auto", { "a.js": JS_LINE + JS_LINE.replace("merge", "merge2") }, /could be merge.*Keep the one/],
  ["auto", { "a.js": "class Game { moveLeft() {} }" }, /moveLeft.*Add a function/],
  ["auto", { "a.js": "" }, /No function looks like the move/],
  ["auto", { "a.c": "int main() {}" }, /in Python or JavaScript, and this is C/],
  ["merge", { "a.js": "class Game { merge(line) {} }" }, /It is a method.*Write a function called merge/],
  ["merge", { "a.js": "function merge() {}" }, /no way to call merge\(\).*Write a function called merge/],
])("a student who cannot give a flag is told what to change, %#", async (name, files, words) => {
  const { message } = await gradeFiles(files, { function: name, audience: "student" }).catch((error) => error);
  expect(message).toMatch(words);
  expect(message).not.toContain("--");
});

test("Node waits for an async function, although the file's own game fails meanwhile", async () => {
  const source = `${JS_LINE}(async () => start())();
    async function move(board, way) { await new Promise((done) => setTimeout(done, 99_000)); ${jsMove()} return after; }`;
  expect(await grade({ "a.js": source })).toMatchObject({ score: 100, function: { name: "move" } });
});

test("Node's promises of timers do not really wait", async () => {
  const source = `import { promisify } from "node:util";
    import { setTimeout as sleep } from "node:timers/promises";
    ${JS_LINE}export async function move(board, way) { await sleep(99_000); ${jsMove()} return promisify(setTimeout)(99_000, after); }`;
  expect(await grade({ "a.mjs": source })).toMatchObject({ score: 100 });
});

test("the scripts of a page share their names", async () => {
  const files = {
    "state.js": "let score = 0;\nconst BLANK = 0;\nwhile (true) draw();",
    "line.js": JS_LINE.replace("?? 0", "?? BLANK").replace("return", "score += 4; return"),
  };
  expect(await grade(files, "merge")).toMatchObject({ score: 100 });
});
