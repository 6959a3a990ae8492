// Files with a function, as people write them. Each host's tests grade those in the languages that it runs.
import { readdirSync, readFileSync } from "node:fs";
import { JS_LINE, jsMove, PYTHON_LINE, PYTHON_MOVE, WAYS } from "./functions.ts";

const examplesIn = (folder) =>
  readdirSync(`test/submissions/function/${folder}`).map((name) => [
    name,
    readFileSync(`test/submissions/function/${folder}/${name}`, "utf8"),
  ]);
export const MISREAD = Object.fromEntries(examplesIn("misread"));

export const notebookOf = (...cells) =>
  JSON.stringify({
    cells: [{ cell_type: "markdown", source: "# Lab" }, ...cells.map((source) => ({ cell_type: "code", source }))],
  });
const indented = (text) => text.replace(/^(?=.)/gm, "    ");

/** These give the right answer only if `BLANK` is 0. */
const JS_BLANK = JS_LINE.replace("?? 0", "?? BLANK");
const PYTHON_BLANK = PYTHON_LINE.replace("[0]", "[BLANK]");
const JS_STUB = "function merge(line) { return line; }\n";
const JS_MOVE = `${JS_LINE}function move(board, way) { ${jsMove()} return after; }\n`;
const PYTHON_WHOLE = `${PYTHON_LINE}def move(board, way):${PYTHON_MOVE}    return after\n`;
const throughClass = (base) => `class Game extends ${base} {
  constructor(rows) { super(); this.addEventListener("keydown", () => {}); this.rows = rows; }
  play(way) { const board = this.rows; ${jsMove()} this.rows = this.cache ?? after; this.cache = undefined; }
}
${JS_LINE}function move(board, way) { const game = new Game(board); game.play(way); return game.rows; }`;
const throughPythonClass = (imports, bases) => `${imports}
class Game(${bases}):
    def __init__(self, rows):
        super().__init__()
        self.rows = rows
    def play(self, way):
        board = self.rows${indented(PYTHON_MOVE)}        self.rows = after
        self.update()
${PYTHON_LINE}def move(board, way):
    game = Game(board)
    game.play(way)
    return game.rows
`;
const PYTHON_TABLE = `import itertools
TILES = [0] + [2 ** power for power in range(1, 8)]
${PYTHON_LINE.replace("merge", "work_out")}TABLE = {}
def build():
    for turn in range(1200000):
        pass
    for line in itertools.product(TILES, repeat=4):
        TABLE[line] = work_out(list(line))
def merge(line):
`;

/** [name, source]: each scores 100. */
export const RIGHT = [
  ...examplesIn("right"),
  ["flat-list.py", MISREAD["flat-list.py"]],
  ["arrow-with-arguments.js", `((root, BLANK) => { ${JS_BLANK} root.merge = merge; })(this, 0);`],
  ["called-with-this.js", `(function () { const BLANK = this.blank; ${JS_BLANK} }).call({ blank: 0 });`],
  [
    "umd.js",
    `(function (root, make) { module.exports = make(0); })(self, function (BLANK) { ${JS_BLANK} return { merge }; });`,
  ],
  ["amd.js", `define(["jquery"], function ($) { ${JS_LINE} return { merge }; });`],
  ["jquery.js", `$(document).ready(function () { const BLANK = 0; $("td").text(2); ${JS_BLANK} });`],
  ["set-on-load.js", `let BLANK;\nwindow.onload = () => { BLANK = 0; };\n${JS_BLANK}`],
  ["exported-beside-an-inner-one.js", `${JS_LINE}module.exports = { merge };\n(function () { ${JS_STUB} })();`],
  ["exported-under-a-taken-name.js", `${JS_LINE.replace("merge", "real")}${JS_STUB}export { real as merge };`],
  ["two-names.js", `${JS_LINE}module.exports = { slideLine: merge };`],
  [
    "exported-method.js",
    `module.exports = { blank: 0, ${JS_BLANK.replace("function ", "").replace("BLANK", "this.blank")} };`,
  ],
  ["unknown-member-of-window.js", `const BLANK = window.BLANK_TILE ?? self.blankTile ?? 0;\n${JS_BLANK}`],
  ["var-on-window.js", `var BLANK = 0;\n${JS_LINE.replace("?? 0", '?? window["BLANK"]')}`],
  [
    "const-namespace.js",
    `const App = window.App || { blank: 0 };\nwindow.App = App;\n${JS_LINE.replace("?? 0", "?? App.blank")}`,
  ],
  ["empty-storage.js", `const BLANK = JSON.parse(localStorage.getItem("blank")) ?? 0;\n${JS_BLANK}`],
  ["else-of-main.js", `let BLANK;\nif (require.main === module) BLANK = 1; else BLANK = 0;\n${JS_BLANK}`],
  ["top-level-await.mjs", `const BLANK = await new Promise((done) => setTimeout(done, 9, 0));\nexport ${JS_BLANK}`],
  ["async-wrapper.js", `(async () => { const BLANK = await Promise.resolve(0); ${JS_BLANK} })();`],
  ["optional-package.js", `let BLANK = 1;\ntry { require("no-such-package"); } catch { BLANK = 0; }\n${JS_BLANK}`],
  ["logs-in-colour.js", `const { red } = require("chalk");\n${JS_LINE.replace("return", 'red("moved"); return')}`],
  ["extends-an-element.js", throughClass("HTMLElement")],
  ["extends-a-library.js", throughClass("Phaser.Scene")],
  ["long-loop.js", `let BLANK = 30000;\nfor (let at = 0; at < 30000; at++) BLANK--;\n${JS_BLANK}`],
  ["function-in-a-block.js", `if (!window.merge) {\n${JS_LINE}}`],
  ["late-import.mjs", `const BLANK = ok ? 0 : 1;\nimport { ok } from "node:assert";\nexport ${JS_BLANK}`],
  ["elif-of-main.py", `if __name__ == "__main__":\n    BLANK = 1\nelif True:\n    BLANK = 0\n${PYTHON_BLANK}`],
  ["not-main.py", `BLANK = 1\nif __name__ != "__main__":\n    BLANK = 0\n${PYTHON_BLANK}`],
  ["reads-annotations.py", `def blank(tile: 0): pass\nBLANK = blank.__annotations__["tile"]\n${PYTHON_BLANK}`],
  [
    "dispatches-by-annotation.py",
    `from functools import singledispatch\n@singledispatch\ndef blank(kind): return 1\n@blank.register\ndef _(kind: int): return 0\nBLANK = blank(2)\n${PYTHON_BLANK}`,
  ],
  ["function-becomes-a-value.py", `def BLANK(): return 0\nBLANK = BLANK()\n${PYTHON_BLANK}`],
  [
    "optional-package.py",
    `try:\n    import no_such_package\n    BLANK = 1\nexcept ImportError:\n    BLANK = 0\n${PYTHON_BLANK}`,
  ],
  ["missing-decorator.py", `from no_such_package import jit\n@jit(cache=True)\n${PYTHON_LINE}`],
  ["extends-after-star.py", throughPythonClass("from tkinter import *", "Frame")],
  [
    "plays-in-pygame.py",
    `import pygame\nfrom pygame.locals import *\nBLANK = K_LEFT - pygame.K_LEFT\nwhile True:\n    pygame.event.get()\n${PYTHON_BLANK}`,
  ],
  [
    "extends-qt-after-star.py",
    throughPythonClass("from PyQt5.QtWidgets import *\nclass Rules: pass", "QWidget, Rules"),
  ],
  ["extends-a-missing-package.py", throughPythonClass("import no_such_package", "no_such_package.core.Env")],
  [
    "table-built-by-a-call.py",
    `${PYTHON_TABLE}    return TABLE.get(tuple(line)) or (work_out(line) if TABLE else line)\nbuild()\n`,
  ],
  [
    "table-built-when-needed.py",
    `${PYTHON_TABLE}    if not TABLE: build()\n    return TABLE.get(tuple(line)) or work_out(line)\n`,
  ],
  ["continued-magic.ipynb", notebookOf("!pip install numpy \\\n    pandas\nls", "%time BLANK = 0", PYTHON_BLANK)],
  ["top-level-await.ipynb", notebookOf("async def blank():\n    return 0", "BLANK = await blank()", PYTHON_BLANK)],
  ["broken-cell.ipynb", notebookOf("Now we write merge:", PYTHON_LINE, "merge([2, 2", "1 / 0")],
  ["indented-cell.ipynb", notebookOf("import sys", "from __future__ import annotations", indented(PYTHON_LINE))],
  ["is-main.ipynb", notebookOf('BLANK = 1\nif __name__ == "__main__":\n    BLANK = 0', PYTHON_BLANK)],
  [
    "imports-what-it-wrote.ipynb",
    notebookOf("%%writefile tiles.py\nBLANK = 0", "from tiles import BLANK", PYTHON_BLANK),
  ],
  ["all-in-a-written-file.ipynb", notebookOf(`%%writefile game.py\n${PYTHON_LINE}`, "!python game.py")],
  ["writes-an-old-attempt.ipynb", notebookOf(PYTHON_LINE, "%%writefile old.py\ndef merge(line):\n    return line")],
  [
    "clears-its-output.ipynb",
    notebookOf(
      "from IPython.display import clear_output, HTML",
      PYTHON_LINE.replace("return", "clear_output(); display(HTML(1), 2); return"),
    ),
  ],
];

const JS_GAME = (body) => `let grid = [];\ndocument.onkeydown = (event) => { ${body} };\n`;
const PYTHON_GAME = (body) => `def play():\n    while True:\n        key = input()\n        ${body}\n`;
const JS_CLOSE = "function tidy(row) { return row.filter(Boolean).concat(0, 0, 0, 0).slice(0, 4); }\n";
const JS_PAIRS = `function merge(line) {
  for (let at = 0; at < line.length; at++) if (line[at] === line[at + 1]) { line[at] *= 2; line[at + 1] = 0; }
  return line;
}\n`;
/** It closes gaps before it merges, and not after. */
const JS_LEAVES_GAPS = JS_LINE.replace("2 * tiles[at])", "2 * tiles[at], 0)");
const JS_MERGES_TWICE = JS_LINE.replace("splice(at, 2, 2 * tiles[at])", "splice(at--, 2, 2 * tiles[at + 1])");

/** [name, source, the reason]: each is right, but not as we call it. */
export const NO_SCORE = [
  ["exponents.py", MISREAD["exponents.py"], /Our call move_left\(\[\[16, 0, 16, 8\].* returned \[\[17, 8, 0, 0\]/],
  ["spawner.py", MISREAD["spawner.py"], /Our call after_move\(\[16, 0, 16, 8\]\) stopped with TypeError/],
  ["two-steps.py", MISREAD["two-steps.py"], /only a part of the move|none of them makes a whole move/],
  ["caller-pads.js", MISREAD["caller-pads.js"], /Our call merge\(\[16, 0, 16, 8\]\) returned \[16, 0, 16, 8\]/],
  ["state-object.js", MISREAD["state-object.js"], /Our call moveInDirection\(.*stopped with TypeError/],
  ["exponents.js", JS_LINE.replace("2 * tiles[at]", "1 + tiles[at]"), /returned \[17, 8, 0, 0\]/],
  ["table-of-exponents.py", PYTHON_LINE.replace("2 * tiles[at]", "list(range(1, 17))[tiles[at]]"), /IndexError/],
  [
    "spawner.js",
    "function afterMove(board) { board[0][1] = 2; }\nfunction mergeRow(row) { row[row.indexOf(0)] = 2; }",
    /merge|Move/,
  ],
  [
    "tile-objects.js",
    JS_LINE.replace("tiles[at] === tiles[at + 1]", "tiles[at].value === tiles[at + 1]?.value").replace(
      "2 * tiles[at]",
      "{ value: 2 * tiles[at].value }",
    ),
    /Our call merge/,
  ],
  [
    "tile-objects.py",
    PYTHON_LINE.replace("tiles[at] == tiles[at + 1]", "tiles[at].value == tiles[at + 1].value"),
    /no attribute 'value'/,
  ],
  [
    "tile-records.py",
    PYTHON_LINE.replace("tiles[at] == tiles[at + 1]", 'tiles[at]["n"] == tiles[at + 1]["n"]'),
    /not subscriptable/,
  ],
  ["board-object.py", PYTHON_WHOLE.replace("flip(board)", "flip(board.cells)"), /no attribute 'cells'/],
  [
    "board-as-a-dictionary.py",
    PYTHON_WHOLE.replace("flip(board)", "flip([[board[r, c] for c in range(4)] for r in range(4)])"),
    /list indices/,
  ],
  ["vector-as-direction.py", "def move(board, direction):\n    dr, dc = direction\n    return board\n", /ValueError/],
  [
    "caller-closes-gaps.js",
    JS_PAIRS + JS_GAME("grid = grid.map((row) => merge(row.filter(Boolean)).filter(Boolean));"),
    /only a part/,
  ],
  ["caller-tidies.js", JS_LEAVES_GAPS + JS_CLOSE + JS_GAME("grid = grid.map(merge).map(tidy);"), /only a part/],
  [
    "caller-pads.py",
    PYTHON_LINE.replace(/ \+ \[0\].*/, "") + PYTHON_GAME("rows = [(merge(row) + [0] * 4)[:4] for row in rows]"),
    /returned \[32, 8\]/,
  ],
  [
    "slides-to-the-end.js",
    `${JS_LINE.replace("line.filter", "line.toReversed().filter").replace("?? 0)", "?? 0).reverse()")}${JS_GAME("grid = grid.map(merge);")}`,
    /returned \[0, 0, 32, 8\]/,
  ],
  [
    "columns-first.js",
    JS_MOVE.replace("/up|down/", "/left|right/") +
      JS_GAME('grid = move(grid, ["left", "up", "right", "down"][event.which - 37]);'),
    /another kind of call/,
  ],
  [
    "other-words.py",
    PYTHON_WHOLE.replace('"up"', '"top"').replaceAll('"down"', '"bottom"') +
      PYTHON_GAME('board = move(board, key or "left")'),
    /Our call move\(.*"up"\)/,
  ],
  [
    "whole-turn.py",
    PYTHON_WHOLE.replace("    return after", "    after[[0 in row for row in after].index(True)][3] = 2\n$&") +
      PYTHON_GAME("board = move(board, key)"),
    /also adds a new tile/,
  ],
  [
    "side-of-five.py",
    PYTHON_LINE.replace("len(line)", "5") + PYTHON_GAME("rows = [merge(row) for row in rows]"),
    /returned \[32, 8, 0, 0, 0\]/,
  ],
  [
    "only-left-and-right.js",
    JS_LINE +
      WAYS.slice(0, 2)
        .map((way) => `function ${way}(board) { const way = "${way}"; ${jsMove()} return after; }\n`)
        .join("") +
      JS_GAME("grid = turn(left(turn(grid)));"),
    /no function called up/,
  ],
  [
    "score-of-the-game.py",
    `${PYTHON_LINE.replace("    tiles =", "    global score\n    score += 1\n$&")}def start():\n    global score\n    score = 0\n`,
    /uses score, which only the running game sets/,
  ],
  [
    "side-from-the-page.js",
    `const N = Number(document.getElementById("side").value);\n${JS_LINE.replace("line.map", "Array.from({ length: N }).map")}`,
    /uses N/,
  ],
  [
    "definition-that-fails.py",
    `BLANK = int(open("settings.txt").read())\n${PYTHON_BLANK}`,
    /did not load.*:1 failed: \w+Error/,
  ],
  [
    "table-that-fails-midway.js",
    `const TWICE = {};\nfor (let n = 2; ; n *= 2) TWICE[n] = n < 64 ? 2 * n : missing();\n${JS_LINE.replace("2 * tiles[at]", "TWICE[tiles[at]] ?? 0")}`,
    /did not load.*:2 failed: ReferenceError/,
  ],
  [
    "package-that-is-needed.py",
    `from no_such_package import double\n${PYTHON_LINE.replace("2 * tiles[at]", "double(tiles[at])")}`,
    /did not load.*no_such_package/,
  ],
  ["dot-for-a-blank.py", PYTHON_LINE.replace("if tile]", 'if tile != "."]').replace("[0]", '["."]'), /Our call merge/],
  [
    "minus-one-for-a-blank.js",
    JS_LINE.replace("Boolean", "(tile) => tile >= 0").replace("?? 0", "?? -1"),
    /Our call merge/,
  ],
  [
    "to-the-end-alone.js",
    JS_LINE.replace("line.filter", "line.toReversed().filter").replace("?? 0)", "?? 0).reverse()"),
    /returned \[0, 0, 32, 8\]; the right tiles are \[32, 8, 0, 0\]/,
  ],
  ["columns-first-alone.js", JS_MOVE.replace("/up|down/", "/left|right/"), /another kind of call/],
  [
    "number-of-a-row.js",
    `const grid = [[], [], [], []];\n${JS_LINE.replace("(line) {", "(row) { const line = grid[row];")}`,
    /stopped with TypeError/,
  ],
  ["bits.js", "const slideRow = (row) => (row & 15 ? row : row >> 4);", /returned 0/],
  [
    "caller-pads-and-asserts.py",
    `${PYTHON_LINE.replace(/ \+ \[0\].*/, "")}while input():\n    row = (merge(row) + [0] * 4)[:4]\n    assert row`,
    /only a part/,
  ],
  [
    "caller-resets-flags.js",
    `const merged = [];\n${JS_LINE.replace("if (", "if (!merged[at] && ").replace("2 * tiles[at]", "(merged[at] = 2) * tiles[at]")}${JS_GAME("grid = grid.map((row) => merged.fill(0) && merge(row));")}`,
    /uses merged/,
  ],
  [
    "cheers-with-a-library.js",
    JS_LINE.replace("  return", "  if (tiles.includes(128)) confetti();\n$&") + JS_GAME("grid = grid.map(merge);"),
    /at line 4, on a call that its game may never make.*--function merge/,
  ],
  [
    "rests-once-won.js",
    `let isWon;\n${JS_LINE.replace("{\n", "{ if (isWon) return line;\n").replace("  return line.", "  isWon = tiles.includes(128);\n$&")}${JS_GAME("grid = grid.map(merge);")}`,
    /another result after other calls/,
  ],
  [
    "key-codes.js",
    JS_MOVE.replace(/\/up.*?\)/, "way === 38 || way === 40").replace(/\/right.*?\)/, "way > 38"),
    /"right"\) returned/,
  ],
  [
    "vectors.js",
    JS_MOVE.replace(/\/up.*?\)/, "way.y").replace(/\/right.*?\)/, "way.x > 0 || way.y > 0"),
    /"right"\) returned/,
  ],
  [
    "turn-with-a-rare-tile.js",
    JS_MOVE.replace("return after", "if (after.flat().includes(128)) after[3][3] = Math.random() < 0.9 ? 2 : 4; $&"),
    /uses chance/,
  ],
  ["cached-tuples.py", `import functools\n@functools.lru_cache(None)\n${PYTHON_LINE}`, /unhashable/],
  ["joins-tuples.py", PYTHON_LINE.replace("in line if", "in line + (0,) if"), /concatenate/],
  [
    "whole-turn-alone.js",
    JS_MOVE.replace("return after", "after[2][2] ||= Math.random() < 0.9 ? 2 : 4; $&"),
    /also adds a new tile/,
  ],
  [
    "step-that-main-repeats.py",
    `def slide(row):\n    for at in range(3):\n        if not row[at]: row[at : at + 2] = row[at + 1], 0\n    return row
def main(row):\n    for _ in range(3):\n        row = slide(row)\n    print(row)\n`,
    /only a part/,
  ],
  [
    "step-that-is-repeated.js",
    `${JS_PAIRS}let row = [2, 2, 4, 8];\nfor (let turn = 0; turn < 3; turn++) row = merge(row);`,
    /only a part/,
  ],
  [
    "table-that-asks-midway.js",
    `const TWICE = {};\nfor (let n = 2; n < 4096; n *= 2) TWICE[n] = n === 64 ? prompt() : 2 * n;\n${JS_LINE.replace("2 * tiles[at]", "TWICE[tiles[at]] ?? 0")}`,
    /did not load.*:2 failed/,
  ],
  ["react.js", `${JS_LINE}export const Board = () => <div className="board"></div>;`, /JSX/],
];

const selfTest = 'if __name__ == "__main__":\n    print(merge([2, 0, 2, 0]))\n';

/** [name, source, verdict]: each is plainly wrong. */
export const WRONG = [
  ["stub-and-old-attempt.js", MISREAD["stub-and-old-attempt.js"], "wrong-answer"],
  [
    "stub-exported-by-a-wrapper.js",
    `(function () { ${JS_STUB} window.merge = merge; })();\n(function () { ${JS_LINE} })();`,
    "wrong-answer",
  ],
  ["stub.py", `def merge(line):\n    """Slides the line."""\n    return []\n${selfTest}`, "wrong-answer"],
  ["stub-of-a-move.py", 'def move(board, direction):\n    """The direction is a word."""\n    pass\n', "wrong-answer"],
  ["not-implemented.py", "def move(board, direction):\n    raise NotImplementedError\n", "runtime-error"],
  ["prints-its-result.py", PYTHON_LINE.replace(/return (.*)/, "print($1)"), "wrong-answer"],
  [
    "past-the-end.py",
    `${PYTHON_LINE.replace("tiles[at + 1 : at + 2] and ", "").replace("len(tiles)):", "9):")}${selfTest}`,
    "runtime-error",
  ],
  ["loops-over-a-number.py", PYTHON_LINE.replace("range(len(tiles))", "len(tiles)"), "runtime-error"],
  ["pushes.py", "def merge(line):\n    tiles = []\n    tiles.push(line[0])\n", "runtime-error"],
  ["misspelt-length.js", JS_LINE.replace("tiles.length", "tiles.lenght"), "wrong-answer"],
  ["squares.js", JS_LINE.replace("2 * tiles[at]", "tiles[at] ** 2"), "wrong-answer"],
  ["half-a-move-alone.js", `${JS_PAIRS}console.log(merge([2, 2, 0, 0]));`, "wrong-answer"],
  ["row-past-the-end.js", JS_MOVE.replace("const flip", "board[board.length][0];\n$&"), "runtime-error"],
  [
    "prints-for-a-random-line.js",
    `${JS_PAIRS}for (let turn = 0; turn < 3; turn++) console.log(merge([2, 2, 4, Math.random() < 0.5 ? 2 : 4]));`,
    "wrong-answer",
  ],
  ["leaves-gaps-in-a-game.js", JS_LEAVES_GAPS + JS_GAME("grid = grid.map(merge);"), "wrong-answer"],
  [
    "merges-twice-in-a-game.js",
    JS_MERGES_TWICE + JS_CLOSE + JS_GAME("grid = grid.map(tidy).map(merge);"),
    "wrong-answer",
  ],
  [
    "down-goes-up-in-a-game.py",
    PYTHON_WHOLE.replace('("right", "down")', '("right",)') + PYTHON_GAME('board = move(board, key or "left")'),
    "wrong-answer",
  ],
  [
    "wrong-with-a-score.py",
    `score = 0\n${PYTHON_LINE.replace("    tiles =", "    global score\n    score += 1\n$&").replace("2 * ", "4 * ")}score = broken()\n`,
    "wrong-answer",
  ],
  ["broken-cell-with-the-function.ipynb", notebookOf("x = 1", PYTHON_LINE.replace("):", ")")), "compile-error"],
];

export const inJavaScript = (rows) => rows.filter(([name]) => /\.m?js$/.test(name));

/** Of side 4, and with tiles that the tables above hold. */
export const CASES_OF_FOUR = WAYS.map((way) => `${way.toUpperCase()}; 4; 2 2 4 8|2 0 2 4|64 64 0 0|4 2 2 4\n`).join("");
