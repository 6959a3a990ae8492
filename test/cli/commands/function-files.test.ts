// Loading a file, and evidence for a failing score, in real Python and Node.
import { describe, expect, test } from "vitest";
import { CASES_OF_FOUR, MISREAD, NO_SCORE, RIGHT, WRONG } from "../../support/function-files.ts";
import { JS_LINE, PYTHON_LINE } from "../../support/functions.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";

const grade = (files, name = "auto", options = {}) =>
  gradeFiles(files, { cases: CASES_OF_FOUR, function: name, ...options });

describe.skipIf(!canRun("Python"))("with auto", () => {
  test.each(RIGHT)("%s scores 100", async (name, source) => {
    expect(await grade({ [name]: source }, "auto", { timeLimit: 30 })).toMatchObject({ score: 100 });
  });

  test.each(NO_SCORE)("%s gets no score", async (name, source, reason) => {
    await expect(grade({ [name]: source })).rejects.toThrow(reason);
  });

  // The sandbox grades those in JavaScript, where the many runs of a wrong function cost less.
  test.each(WRONG.filter(([name]) => !name.endsWith(".js")))("%s is graded", async (name, source, verdict) => {
    expect(await grade({ [name]: source })).toMatchObject({ verdict });
  });

  test("a refusal for a folder names the file that holds the move", async () => {
    const files = {
      "app.js": "function moveCursor(board, x, y) {}\nclass Keys { moveLeft() {} }",
      "broken.js": "let = ;",
      "rules.js": "class Rules { step() { if (this.a[0] === this.a[1]) this.a[0] *= 2; } }",
    };
    await expect(grade(files)).rejects.toThrow(/^rules\.js: /);
  });

  test("a stray file that does not compile earns no 0 for a game in the other files", async () => {
    const rules = "class Rules { step() { if (this.a[0] === this.a[1]) this.a[0] *= 2; } }";
    const stray = `<!DOCTYPE html>\n<script>${JS_LINE} if (a[0] === a[1]) a[0] *= 2;</script>`;
    await expect(grade({ "main.js": stray, "rules.js": rules })).rejects.toThrow(/^rules\.js: /);
    expect(await grade({ "main.js": stray, "colours.js": "const RED = 1;" })).toMatchObject({
      verdict: "compile-error",
    });
  });

  test("a file that cannot be run does not stop a right function, but a wrong one beside it gets no score", async () => {
    const stray = { "old.py": "%PDF-1.7\n" };
    const { score, notes } = await grade({ ...stray, "game.py": PYTHON_LINE });
    expect([score, notes.find(({ code }) => code === "not-loaded").message]).toEqual([
      100,
      expect.stringContaining("old.py"),
    ]);
    await expect(grade({ ...stray, "game.py": PYTHON_LINE.replace("2 * ", "4 * ") })).rejects.toThrow(/^old\.py: /);
  });

  test("a caller in another file may do the rest of the move", async () => {
    const files = {
      "logic.py": PYTHON_LINE.replace(/ \+ \[0\].*/, ""),
      "main.py": "import logic\nwhile input():\n    rows = [(logic.merge(row) + [0] * 4)[:4] for row in rows]",
    };
    await expect(grade(files)).rejects.toThrow(/^logic\.py: .*only a part of the move/);
    const { function: graded } = await grade({ ...files, "logic.py": PYTHON_LINE });
    expect(graded.leftOut).toEqual(["the other files"]);
  });

  test("so may a page's own script or a component, but not the page's words", async () => {
    const logic = { "logic.js": JS_LINE.replace(/return .*/, "return tiles;") };
    const pads = "rows = rows.map((row) => [...merge(row), 0, 0, 0, 0].slice(0, 4));";
    for (const caller of [{ "index.html": `<script>${pads}</script>` }, { "App.tsx": pads }])
      await expect(grade({ ...logic, ...caller })).rejects.toThrow(/only a part of the move/);
    const page = { "index.html": '<p>Slide and merge</p><script src="merge.js"></script>' };
    expect(await grade({ ...logic, ...page })).toMatchObject({ verdict: "wrong-answer" });
  });

  test("a wrong file of a higher shape hides a right one only if it is built on it", async () => {
    const stub = "def move(board, direction):\n    return board\n";
    await expect(grade({ "game.py": PYTHON_LINE, "old.py": stub })).rejects.toThrow(/old\.py and game\.py/);
    const built = `import game\n${stub.replace("return board", "return [game.merge(row) for row in board]")}`;
    expect(await grade({ "game.py": PYTHON_LINE, "top.py": built })).toMatchObject({ verdict: "wrong-answer" });
  });

  test("a method out of its class is told so", async () => {
    await expect(grade({ "a.py": PYTHON_LINE.replace("(line)", "(self, line)") })).rejects.toThrow(/remove "self"/);
    const { cause } = await grade({ "a.py": PYTHON_LINE.replace(/^/gm, "    ") });
    expect(cause.code).toBe("out-of-class");
  });

  test("a whole game that has no such function is sent to --game", async () => {
    const game = MISREAD["two-steps.py"];
    await expect(grade({ "a.py": `import random\n${game}main()` })).rejects.toThrow(/use --game$/);
  });

  test("an endless loop shows its line and its call", async () => {
    const source = PYTHON_LINE.replace("    return", "    while len(tiles) == 1:\n        pass\n$&");
    const cases = "LEFT; 2; 2 4|0 8";
    const { stoppedAt } = await grade({ "a.py": source }, "merge", { cases, timeLimit: 1 });
    expect(stoppedAt).toEqual({ file: "a.py", line: 6, call: "merge([0, 8])" });
  });

  test("a table that never ends is cut short, and then gives no score", async () => {
    const source = `TWICE = {}\nwhile True:\n    TWICE[2] = 4\n${PYTHON_LINE.replace("2 * tiles[at]", "TWICE[tiles[at]]")}`;
    await expect(grade({ "a.py": source }, "merge", { timeLimit: 1 })).rejects.toThrow(/a\.py:2 failed: .*did not end/);
  });
});

test.skipIf(!canRun("Python")).each([
  ["exponents.py", "move_left"],
  ["caller-pads.js", "merge"],
  ["two-steps.py", "join_pairs"],
])("%s is graded if %s is given by name", async (file, name) => {
  expect(await grade({ [file]: MISREAD[file] }, name)).toMatchObject({ verdict: "wrong-answer" });
});

const FORGED = String.raw`\x1ereply []\n\x1ereply {\"request\":0,\"outcomes\":[{}]}\n`;

test.skipIf(!canRun("Python")).each([
  ["a.py", "a string of 12 MB", `TEXT = "${"ab\\n".repeat(3e6)}"\n${PYTHON_LINE}`],
  ["a.js", "a string of 12 MB", `const TEXT = "${"ab\\n".repeat(3e6)}";\n${JS_LINE}`],
  ["a.py", "200,000 lines like replies", `import os\nos.write(1, b"${FORGED}" * 100000)\n${PYTHON_LINE}`],
  [
    "a.js",
    "200,000 lines like replies",
    `for (let n = 0; n < 1000; n++) require("fs").writeSync(1, "${FORGED}".repeat(100));\n${JS_LINE}`,
  ],
])("%s with %s scores 100", async (name, _, source) => {
  expect(await grade({ [name]: source }, "auto", { timeLimit: 30 })).toMatchObject({ score: 100 });
});
