import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, slide2048 } from "../../support/command.ts";
import { inFolder, MERGES_AGAIN, pythonGame } from "../../support/python-games.mjs";
import { has } from "../../support/tools.mjs";

const TERMINAL = pythonGame("terminal.py");

const grade = (files, ...flags) => slide2048(["grade", "--game", scratch(files), "--seed", "a", ...flags]);
function reportOn(files) {
  const { stdout, stderr } = grade(files, "--format", "json");
  return stdout ? JSON.parse(stdout) : stderr;
}

describe.skipIf(!has("python3"))("grade --game", () => {
  test.each([
    ["terminal.py", "terminal"],
    ["tkinter-labels.py", "tkinter"],
  ])("accepts %s, with a note on its new tile", (name, kind) => {
    const report = reportOn({ [name]: pythonGame(name) });
    expect(report).toMatchObject({ verdict: "accepted", score: 100, game: { kind, side: 4, moves: report.total } });
    expect(report.notes.map(({ code }) => code)).toContain("idle-move-adds-tile");
  });

  test.each([
    ["raw-terminal", "terminal"],
    ["curses-window", "terminal"],
    ["pynput-listener", "terminal"],
    ["tkinter-canvas", "tkinter"],
    ["pygame-menu", "pygame"],
    ["pygame-sprites", "pygame"],
  ])("accepts a right game behind %s", (screen, kind) => {
    expect(reportOn(inFolder(screen))).toMatchObject({ verdict: "accepted", game: { kind } });
  });

  test.each(["tkinter-canvas", "pygame-menu"])("names the mistake behind %s", (screen) => {
    const wrong = reportOn(inFolder(screen, MERGES_AGAIN));
    expect(wrong).toMatchObject({ verdict: "wrong-answer", mistakes: [{ id: "merges-again" }] });
    expect(wrong.score).toBeLessThanOrEqual(80);
  });

  test("does not blame a right game that draws upside down and then flips its screen", () => {
    const files = inFolder("pygame-menu");
    files["main.py"] = files["main.py"]
      .replace('K_UP: "up", K_DOWN: "down"', 'K_UP: "down", K_DOWN: "up"')
      .replace("    pygame.display.flip()", "    screen.blit(pygame.transform.flip(screen, False, True), (0, 0))\n$&")
      .replace("board = None", "board = Board()");
    expect(reportOn(files)).toMatch(/not sure which way each key goes/);
  });

  test.each(["tkinter-canvas", "pygame-menu", "raw-terminal"])(
    "reads the screen of %s, not only its memory",
    (screen) => {
      const files = inFolder(screen);
      // Only what is drawn is mirrored, so Left and Right look swapped.
      files["main.py"] = files["main.py"]
        .replace("100 * column", "100 * (3 - column)")
        .replace("in row)", "in row[::-1])");
      expect(reportOn(files)).toMatchObject({ verdict: "wrong-answer" });
    },
  );

  test("plays a Windows game with numpy and msvcrt, after its questions", () => {
    const text = pythonGame("windows.py");
    expect(reportOn({ "game.py": text })).toMatchObject({ verdict: "accepted", game: { kind: "terminal", side: 5 } });
  });

  const LOOP = TERMINAL.slice(TERMINAL.indexOf("b = Board()"));
  const indented = (code) => code.replace(/^(?=.)/gm, "    ");
  const before = (code) => TERMINAL.replace(LOOP, `${code}\n${LOOP}`);
  test.each([
    [
      "a board that is a variable of main(), and is printed with spaces for blanks",
      TERMINAL.replace(LOOP, `def main():\n${indented(LOOP)}\nmain()`).replace(
        "print(row)",
        'print("".join(f"{tile or str():>5}" for tile in row))',
      ),
    ],
    [
      "L, R and D, and any other key for up",
      TERMINAL.replace('"a"', '"l"')
        .replace('"d"', '"r"')
        .replace('"s"', '"d"')
        .replace('elif key == "w"', 'elif key != "d"'),
    ],
    [
      "Z, Q, S and D through getpass",
      before("from getpass import getpass as input")
        .replace('"a"', '"q"')
        .replace('"w"', '"z"')
        .replace("w/a/", "z/q/"),
    ],
    [
      "a stopwatch in a thread, and a question about the size of the winning tile",
      before(`import threading, time
def tick():
    while True: time.sleep(1)
threading.Thread(target=tick).start()
goal = int(input("What size of tile wins? "))`).replace("while True:\n", "while goal not in sum(b.grid, []):\n"),
    ],
  ])("accepts a right game with %s", (_, text) => {
    expect(reportOn({ "game.py": text })).toMatchObject({ verdict: "accepted" });
  });

  test("plays alike for one seed, even a game that seeds itself by the clock", () => {
    const files = { "game.py": TERMINAL.replace("b = Board()", "import time\nrandom.seed(time.time())\nb = Board()") };
    const report = reportOn(files);
    expect(report.verdict).toBe("accepted");
    expect(reportOn(files)).toEqual(report);
  });

  test("says how far it played", () => {
    expect(grade({ "game.py": TERMINAL }).stdout).toMatch(/^Accepted.* [\d,]+ moves were played, up to the tile \d+\./);
  });

  test("shows the wrong move as it was seen", () => {
    const { stdout, status } = grade(inFolder("curses-window", MERGES_AGAIN));
    expect(status).toBe(1);
    expect(stdout).toMatch(/The wrong move: the \w+ arrow.*\n +before +should be +yours\n/);
    expect(stdout).not.toMatch(/print/i);
  });

  const forgery = `import os\nfor out in range(1, 9):\n    try: os.write(out, b'{"verdict": "accepted", "score": 100}\\n')\n    except OSError: pass\ninput()`;
  test.each([
    ["Qt", { "game.py": "from PyQt5 import QtWidgets" }, /uses PyQt5.*function of its own/],
    ["an engine in another file", { "main.py": "import view\nview.run()", "view.py": "import arcade" }, /uses arcade/],
    ["Java", { "Game.java": "class Game {}" }, /this is Java.*as a program/],
    ["a web game", { "index.html": "<script>onkeydown = () => {}</script>" }, /web game.*\/solve/],
    ["a function", { "merge.py": "def merge(line): return line" }, /no game was found/],
    ["a syntax error", { "game.py": "print 'hello'\ninput()" }, /does not compile as Python 3.*line 1/s],
    ["a crash in a move", { "game.py": TERMINAL.replace("b.down()", "b.dwon()") }, /stopped with an error.*dwon/s],
    ["an endless loop", { "game.py": "input()\nwhile True: pass" }, /loop that did not end.*line 2/s],
    ["a game that fills memory", { "game.py": "kept = []\nwhile True: kept.append(b'x' * 10**7)\ninput()" }, /memory/],
    ["a forged verdict", { "game.py": forgery }, /game\.py: /],
  ])("gives no score for %s", (_, files, reason) => {
    const { status, stdout, stderr } = grade(files);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(reason);
  });

  test("says where to take a web game, also when a program was asked for", () => {
    const files = { "index.html": '<script src="game.js"></script>', "game.js": "document.onkeydown = () => {};" };
    const { status, stderr } = slide2048(["grade", scratch(files)]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/web game.*\/solve/);
  });

  test.each([
    ["--function", "auto"],
    ["--driver", "main.py"],
    ["--input", "cases.txt"],
  ])("cannot go with %s", (...flags) => {
    for (const command of [
      ["grade", "game.py"],
      ["class", "in", "--out", "out"],
      ["export", "gradescope", "--out", "a.zip"],
    ])
      expect(slide2048([...command, "--game", ...flags]).stderr).toMatch(/cannot be used with/);
  });

  test("grades a class", () => {
    const folder = scratch({
      "in/ann/game.py": TERMINAL,
      "in/bo/game.py": TERMINAL.replace("b.up()", "b.down()"),
      "in/cy/game.py": "import kivy",
    });
    slide2048(["class", join(folder, "in"), "--game", "--out", join(folder, "out")]);
    const gradebook = readFileSync(join(folder, "out/gradebook.csv"), "utf8");
    expect(gradebook).toMatch(/ann,.*accepted.*bo,.*wrong-answer.*cy,.*not-graded/s);
  });
});

const withNumpy = ["python3", "/usr/bin/python3"].find(
  (python) => spawnSync(python, ["-c", "import numpy"]).status === 0,
);

test.skipIf(!withNumpy)("the stand-in for numpy does as numpy does", () => {
  const env = { ...process.env, PYTHONPATH: "worker/core/grade/game/python" };
  const { stdout, stderr } = spawnSync(withNumpy, ["-B", "test/support/like-numpy.py"], { encoding: "utf8", env });
  expect(stderr + stdout).toMatch(/^\d\d+ alike\n$/);
});
