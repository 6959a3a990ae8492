// The teacher's own entry file.
import { describe, expect, test } from "vitest";
import { withDriver } from "../../../worker/core/grade/submission/driver.ts";
import { projectOf } from "../../../worker/core/grade/submission/project.ts";
import { codesOf } from "../../support/cases.ts";
import { scratch } from "../../support/command.ts";
import { example, grade, RIGHT_JS } from "../../support/grading.ts";
import { canRun, filesOf, gradeFiles } from "../../support/in-process.ts";

const driverIn = (name) => ({ name, text: example(`drivers/${name}`) });
const ONE_CASE = { cases: "LEFT; 2; 0 2|0 0\n" };

const BOARD_JAVA = `package week5;
public class Board {
  static int[][] slide(int[][] grid, String direction) {
    int side = grid.length;
    int[][] moved = new int[side][side];
    boolean isRow = direction.equals("LEFT") || direction.equals("RIGHT");
    int step = direction.equals("LEFT") || direction.equals("UP") ? 1 : -1;
    for (int line = 0; line < side; line++)
      for (int wall = step > 0 ? 0 : side - 1, at = wall, to = wall - step, last = 0; at >= 0 && at < side; at += step) {
        int tile = isRow ? grid[line][at] : grid[at][line];
        if (tile == 0) continue;
        if (tile != last) to += step;
        moved[isRow ? line : to][isRow ? to : line] += tile;
        last = tile == last ? 0 : tile;
      }
    return moved;
  }
  public static void main(String[] args) { System.out.println("Welcome to 2048"); }
}`;

const GAME_JS = `${RIGHT_JS.slice(0, RIGHT_JS.indexOf("for (const line"))}
module.exports = class Game {
  constructor(grid) { this.grid = grid; }
  move(way) { this.grid = solve(way + "; 4; " + this.grid.map((row) => row.join(" ")).join("|")).split("|").map((row) => row.split(" ")); }
  moveLeft() { this.move("LEFT"); }
  moveRight() { this.move("RIGHT"); }
  moveUp() { this.move("UP"); }
  moveDown() { this.move("DOWN"); }
  getState() { return this.grid; }
};`;

const ROWS_PY = `grid = [list(map(int, input().split())) for _ in range(4)]
turns = int(input())
def turned(grid, times):
    return turned([list(row) for row in zip(*grid)][::-1], times - 1) if times else grid
${example("accepted/transposes.py").split("\n\n\n")[1]}
for row in turned([slide(row) for row in turned(grid, turns)], 4 - turns):
    print(*row)
exit()`;

const UNGUARDED = example("projects/unguarded-game/game.py");
const GAME_PY = UNGUARDED.slice(0, UNGUARDED.indexOf("g=Game()"));

describe("the manual's drivers", () => {
  for (const [language, name, files] of [
    ["Java", "Driver.java", { "Lab 5/src/week5/Board.java": BOARD_JAVA }],
    ["JavaScript", "driver.js", { "2048/js/game.js": GAME_JS, "2048/gulpfile.js": "", "2048/index.html": "" }],
    ["Python", "driver.py", { "ada.py": ROWS_PY }],
    ["Python", "game_driver.py", { "game.py": `${GAME_PY}print(Game().grid)` }],
  ])
    test.skipIf(!canRun(language))(`${name} grades right code`, async () => {
      const options = { suite: "4x4", secondCheck: false, driver: driverIn(name) };
      expect(await gradeFiles(files, options)).toMatchObject({ verdict: "accepted", passed: 200, language });
    });

  test("a student's package.json does not turn the driver into a module", async () => {
    const game = `${GAME_JS.replace(/.*require\(.*|module\.exports =/g, "")}\nexport { Game };`;
    const driver = { name: "driver.js", text: driverIn("driver.js").text.replace("const Game", "const { Game }") };
    const files = { "game.js": game, "package.json": '{ "type": "module" }' };
    expect(await gradeFiles(files, { driver, secondCheck: false })).toMatchObject({ score: 100 });
  });

  test("wrong code gets its diagnosis", async () => {
    const files = { "game.js": GAME_JS.replace("tiles[0] === tile", "false") };
    const report = await gradeFiles(files, { suite: "4x4", driver: driverIn("driver.js") });
    expect(report).toMatchObject({ verdict: "wrong-answer", mistakes: [{ id: "never-merges" }] });
    expect(codesOf(report)).not.toContain("driver-failed");
  });
});

test.each([
  ["import board", ["board.py", "old/board.py"], "driver.py"],
  ["import board", ["a.zip/lab/board.py", "a.zip/setup/other.py"], "a.zip/lab/driver.py"],
  ["open('src/board.py')", ["lab/src/board.py"], "lab/driver.py"],
  ["pass", ["lab/one/a.py", "lab/two/b.py", "report.txt"], "lab/driver.py"],
  ["run('lua')", ["lab/a.lua", "lab/lib/b.lua"], "lab/driver.py"],
])("a driver with %s, among %j, is %s", async (text, paths, expected) => {
  const project = projectOf(filesOf(Object.fromEntries(paths.map((path) => [path, "pass"]))));
  expect(withDriver(project, { name: "driver.py", text }).program.files.has(expected)).toBe(true);
});

const ANSWER = '"2 0|0 0"';

for (const [language, name, text, files] of [
  [
    "C",
    "driver.c",
    "char *answer(void); int main(void) { puts(answer()); }",
    { "a.c": `char *answer(void) { return ${ANSWER}; } int main() {}`, "b.c": "int main() {}" },
  ],
  ["C", "driver.c", '#include "a.c"\nint main(void) { student_main(); }', { "a.c": `int main() { puts(${ANSWER}); }` }],
  [
    "Go",
    "driver.go",
    'package main\nimport "os"\nfunc main() { os.Stdout.WriteString(answer()) }',
    { "main.go": `package main\nfunc answer() string { return ${ANSWER} }\nfunc main() {}` },
  ],
])
  test.skipIf(!canRun(language))(`a student's own main is not in the way of ${JSON.stringify(text)}`, async () => {
    expect((await gradeFiles(files, { ...ONE_CASE, driver: { name, text } })).verdict).toBe("accepted");
  });

test.skipIf(process.platform === "win32")("a shell script may start the student's language", async () => {
  const driver = { name: "run", text: '#!/bin/sh\r\nnode a.js "$1"\r\n' };
  expect(await gradeFiles({ "a.js": RIGHT_JS }, { driver })).toMatchObject({ verdict: "accepted", language: "shell" });
});

test("it replaces a student's file of the same name, and says so if that may be why it fails", async () => {
  const options = { ...ONE_CASE, driver: driverIn("driver.js") };
  const right = await gradeFiles({ "driver.js": "throw 1", "game.js": GAME_JS }, options);
  expect(right.verdict).toBe("accepted");
  await expect(gradeFiles({ "driver.js": "console.log(2)", "keys.js": "" }, options)).rejects.toThrow(
    /\.\/game\.js.*replaces it/,
  );
});

const PLAIN_DRIVER = {
  name: "driver.py",
  text: `import sys\nfrom game import Game\nfor line in open(sys.argv[1]):
    direction, _, board = line.strip().split("; ")
    game = Game([[int(tile) for tile in row.split()] for row in board.split("|")])
    game.move(direction.lower())
    print("|".join(" ".join(map(str, row)) for row in game.grid))`,
};
const C_DRIVER = { name: "driver.c", text: "char *answer(void); int main(void) { puts(answer()); }" };

describe("a driver that never reached the student's code gives no score:", () => {
  for (const [what, language, files, reason, driver = PLAIN_DRIVER] of [
    ["a game that starts on import", "Python", { "game.py": UNGUARDED }, "prints boards of its own"],
    [
      "a test that prints on import",
      "Python",
      { "game.py": `${GAME_PY}print("2 0 0 0|0 0 0 0|0 0 0 0|0 0 0 2")` },
      "prints boards of its own",
    ],
    [
      "a question on import",
      "Python",
      { "game.py": `${GAME_PY}side = int(input())` },
      /stops as it is loaded \(EOFError/,
    ],
    ["an exit on import", "Python", { "game.py": `${GAME_PY}exit()` }, "got no answer"],
    ["a missing package", "Python", { "game.py": `import no_windows\n${GAME_PY}` }, /no_windows.*Remove that import/],
    ["another class name", "Python", { "game.py": GAME_PY.replace("Game", "Board") }, "cannot import name 'Game'"],
    ["another method name", "Python", { "game.py": GAME_PY.replace("move(", "play(") }, "no attribute 'move'"],
    ["another language", "Python", { "Main.java": "class Main {}" }, "No module named 'game'"],
    [
      "another method name",
      "JavaScript",
      { "game.js": GAME_JS.replace(/move(?=[A-Z])/g, "go") },
      "TypeError",
      driverIn("driver.js"),
    ],
    [
      "another method name",
      "Java",
      { "Board.java": BOARD_JAVA.replace("slide", "tilt") },
      /symbol.*slide/,
      driverIn("Driver.java"),
    ],
    ["another function name", "C", { "a.c": "int other(void) {}" }, /undefined/, C_DRIVER],
  ])
    test.skipIf(!canRun(language))(`${what}, in ${language}`, async () => {
      await expect(gradeFiles(files, { driver })).rejects.toThrow(reason);
    });

  test.skipIf(!canRun("Python"))("a window that waits for ever", async () => {
    const files = { "game.py": `${GAME_PY}import time; time.sleep(600)` };
    await expect(gradeFiles(files, { ...ONE_CASE, timeLimit: 0.3, driver: PLAIN_DRIVER })).rejects.toThrow(
      "never finishes",
    );
  });
});

for (const [language, files, driver, file] of [
  ["Python", { "game.py": GAME_PY.replace("class Game:", "class Game") }, PLAIN_DRIVER, "game.py"],
  ["JavaScript", { "game.js": `${GAME_JS} }` }, driverIn("driver.js"), "game.js"],
  ["Java", { "Board.java": BOARD_JAVA.replace("moved;", "moved") }, driverIn("Driver.java"), "Board.java"],
  ["C", { "a.c": "char *answer(void) { return }" }, C_DRIVER, "a.c"],
])
  test.skipIf(!canRun(language))(`${language} that does not compile is a compile-error`, async () => {
    const expected = { verdict: "compile-error", score: 0, log: expect.stringContaining(file) };
    expect(await gradeFiles(files, { ...ONE_CASE, driver })).toMatchObject(expected);
  });

for (const [language, files, driver] of [
  ["Python", { "game.py": GAME_PY.replace("old=[", "raise NotImplementedError; old=[") }, PLAIN_DRIVER],
  ["JavaScript", { "game.js": GAME_JS.replace("move(way) {", "move(way) { null.x;") }, driverIn("driver.js")],
  ["C", { "a.c": "char *answer(void) { return *(char **)0; }" }, C_DRIVER],
])
  test.skipIf(!canRun(language))(`${language} that was reached, and always crashes, is graded`, async () => {
    const report = await gradeFiles(files, { ...ONE_CASE, driver });
    expect(report).toMatchObject({ verdict: "runtime-error", score: 0 });
    expect(codesOf(report)).toContain("driver-failed");
  });

for (const [language, name, text, file, code] of [
  ["JavaScript", "driver.js", 'console.log(require("./game"));', "ada.js", `module.exports = ${ANSWER};`],
  ["Python", "driver.py", "from board import answer\nprint(answer)", "Board (1).py", `answer = ${ANSWER}`],
])
  test.skipIf(!canRun(language))(`${file} gets the name that ${name} imports`, async () => {
    const report = await gradeFiles({ [file]: code }, { ...ONE_CASE, driver: { name, text } });
    expect(report.verdict).toBe("accepted");
    expect(codesOf(report)).toContain("file-renamed");
  });

test("a driver's own syntax error is no verdict, and nor is a submission with no code", async () => {
  const broken = { ...ONE_CASE, driver: { name: "driver.js", text: "for (" } };
  await expect(gradeFiles({ "game.js": GAME_JS }, broken)).rejects.toThrow("the driver driver.js does not compile");
  await expect(gradeFiles({ "a.pdf": "%PDF" }, { driver: driverIn("driver.js") })).rejects.toThrow("a.pdf is a PDF");
});

describe("the flag", () => {
  const DRIVER = ["--driver", "test/submissions/drivers/driver.js", "--suite", "sample"];

  test("is taken by grade", () => {
    expect(grade([...DRIVER, scratch({ "game.js": GAME_JS })]).verdict).toBe("accepted");
  });

  test("given twice, says which is used", () => {
    const { verdict, stderr } = grade(["--driver", "helper.js", ...DRIVER, scratch({ "game.js": GAME_JS })]);
    expect(verdict).toBe("accepted");
    expect(stderr).toMatch(/--driver was given twice.*helper\.js is not used/);
  });

  test.each([
    [["--driver", "README.md", "test/submissions/accepted/slide.js"], "is in no known language"],
    [[...DRIVER, "--function", "auto", "a.js"], "cannot be used with"],
    [[...DRIVER, "--", "node", "a.js"], "needs a SOURCE"],
  ])("%j is refused", (args, message) => {
    expect(grade(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
