// Projects as students lay them out.
import { expect, test } from "vitest";
import { readFiles } from "../../../cli/submission/files.ts";
import { budgetOf } from "../../../worker/core/grade/runner.ts";
import { chooseEntry } from "../../../worker/core/grade/submission/entry.ts";
import { mainClassIn, publicClassIn } from "../../../worker/core/grade/submission/java.ts";
import { projectOf } from "../../../worker/core/grade/submission/project.ts";
import { scratch } from "../../support/command.ts";
import { example, RIGHT_PYTHON } from "../../support/grading.ts";
import { canRun, filesOf, gradeFiles } from "../../support/in-process.ts";

const MAIN = "public static void main(String[] args)";
const DRIVER = "import sys\nfor case in sys.stdin: print(solve(case))";

const SILENT_HOST = {
  whyCannotRun: () => undefined,
  runnerFor: () => ({ budget: budgetOf(), run: () => ({ output: new Uint8Array(), log: "", cost: 0 }) }),
};
const entryOf = (files) => chooseEntry(projectOf(filesOf(files)), { host: SILENT_HOST });

test.each([
  ["BoardTest.java", { "Board.java": "class Board {}", "BoardTest.java": MAIN }],
  ["Game.java", { "Board.java": `${MAIN} {} // for Game`, "Game.java": `${MAIN} { new Board(); }` }],
  ["test.py", { "board.py": "def solve(): pass", "test.py": `from board import solve\n${DRIVER}` }],
  ["board.py", { "board.py": DRIVER, "test_board.py": "import board" }],
  ["run.py", { "solution.py": "# called from run.py", "run.py": `from solution import solve\n${DRIVER}` }],
  ["slide.py", { "main.py": "print('Hi')", "slide.py": DRIVER }],
  ["main.py", { "main.py": "import reading", "reading.py": DRIVER, "draft.py": DRIVER }],
])("the entry is %s, if none answers", async (path, files) => {
  const { entry, notes } = await entryOf(files);
  expect(entry.path).toBe(path);
  expect(notes[0].message).toContain(path);
});

test("two that are both called main are not told to be called main", async () => {
  const files = { "Main.java": "void main() {}", "main.py": "pass" };
  await expect(entryOf(files)).rejects.toThrow(/Main.java and main.py.*only one of them$/);
});

test("a lone file is the entry, even if it is named as a test", async () => {
  expect((await entryOf({ "test_a.c": "int f(void);" })).entry.path).toBe("test_a.c");
});

test("a Java file whose main method has no class is the class Main", () => {
  const text = "public record Tile(int value) {}\nvoid main() { IO.println(new Tile(2)); }";
  expect([publicClassIn(text), mainClassIn(text)]).toEqual(["Main", "Main"]);
});

const cpp = (name) => example(`accepted/cpp-in-several-files/${name}`);

test.skipIf(!canRun("Python", "C++")).each(
  Object.entries({
    "a package": { "game/__main__.py": `from .board import solve\n${DRIVER}`, "game/board.py": RIGHT_PYTHON },
    "a package at the top": { "__main__.py": `from .board import solve\n${DRIVER}`, "board.py": RIGHT_PYTHON },
    "imports from the top": { "src/main.py": `from src.board import solve\n${DRIVER}`, "src/board.py": RIGHT_PYTHON },
    "a virtual environment": { "a.py": RIGHT_PYTHON, "env/lib/site-packages/pip/main.py": DRIVER },
    "a declared encoding": { "a.py": Buffer.from(`# coding: cp1251\n# \xd8\xe0\xe3\n${RIGHT_PYTHON}`, "latin1") },
    "headers apart": {
      "src/a.C": cpp("homework.cpp"),
      "src/line.cpp": cpp("line.cpp"),
      "include/line.h": cpp("line.h"),
    },
  }),
)("%s works unedited", async (_, files) => {
  const read = await readFiles(Buffer.from(scratch(files)), "");
  expect((await gradeFiles(Object.fromEntries(read))).verdict).toBe("accepted");
});

test.skipIf(!canRun("Python"))("a typo in Python 3 is not taken for Python 2", async () => {
  const report = await gradeFiles({ "a.py": 'for line in file:\n    print(f"{line}")' });
  expect(report).toMatchObject({ verdict: "runtime-error", log: expect.stringContaining("NameError") });
});
