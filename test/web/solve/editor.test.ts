import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { expect, test } from "vitest";
import { errorPlaceIn } from "../../../web/solve/editor/program-editor.tsx";
import { recognise } from "../../../web/solve/editor/recognise.ts";
import { startersOf } from "../../../worker/core/handout/starters.ts";

const NAMES = {
  ".py": "Python",
  ".js": "JavaScript",
  ".c": "C",
  ".cpp": "C++",
  ".java": "Java",
  ".go": "Go",
  ".rs": "Rust",
  ".rb": "Ruby",
  ".pl": "Perl",
  ".php": "PHP",
};

const example = (path) => readFileSync(`test/submissions/${path}`, "utf8");

test("every example and starter is recognised by its text alone", () => {
  const examples = readdirSync("test/submissions", { recursive: true })
    // Nothing but print(…) is a program in several languages.
    .filter((fileName) => extname(fileName) in NAMES && !fileName.endsWith("prints-the-sample.py"))
    .map((fileName) => ({ fileName, source: example(fileName) }));
  const files = [...examples, ...startersOf({}), ...startersOf({ function: "auto" })];
  expect(files.map(({ fileName, source }) => [fileName, recognise(source)?.name])).toEqual(
    files.map(({ fileName }) => [fileName, NAMES[extname(fileName)]]),
  );
});

test.each([
  ["Java", "int[] merge(int[] line) {\n  return line;\n}"],
  ["Java", example("accepted/late_4711_Slider-2.java")],
  ["C", example("accepted/void-main.c")],
  ["C++", "#include <iostream>\nvoid left(int b[4][4]) {\n}\nvoid up(int b[4][4]) {\n}\nint main() {\n}"],
  ["C#", "using System;\npublic static int[] Merge(int[] line) {\nConsole.WriteLine(1);\n}"],
  ["Go", example("accepted/strides.go")],
  ["Rust", example("accepted/pops.rs")],
  ["Ruby", example("accepted/chunks.rb")],
  ["Perl", example("accepted/substitutes.pl")],
  ["PHP", example("accepted/shifts.php")],
  ["Kotlin", "fun merge(line: IntArray): IntArray {\n  val tiles = line\n}"],
  ["Swift", "func merge(_ line: [Int]) -> [Int] {\n  return line\n}"],
  ["Lua", "function merge(line)\n  local tiles = {}\n  for i = 1, #line do\n  end\nend"],
  ["TypeScript", "function merge(line: number[]) {\n  const a = 1;\n  const b = 2;\n}"],
  ["JavaScript", "/** @param {{ line: number[] }} a */\nconst merge = (line) => line;"],
  ["Python", "# As System.out.println(std::cout)\n# int[] line\nimport sys"],
  [undefined, "def merge(line)\n    return line"],
])("recognises %s", (name, text) => expect(recognise(text)?.name).toBe(name));

test("a file's name decides, and a text with no sign is left alone", () => {
  expect(recognise("x = 1", "Mine.PY.txt")?.name).toBe("Python");
  expect(recognise("def f():\n  pass", "notes.txt")?.name).toBe("Python");
  expect(recognise("x = 1")).toBeUndefined();
});

test("an error points at the innermost of the program's own lines", () => {
  const python =
    '  File "solution.py", line 9, in <module>\n  File "solution.py", line 4, in f\n  File "/lib/re.py", line 70\nKeyError: 3';
  expect(errorPlaceIn(python)).toEqual({ line: 4, message: "KeyError: 3" });
  expect(
    errorPlaceIn("solution.js:2\nx\n\nTypeError: no\n    at f (solution.js:2:1)\n    at solution.js:7")?.line,
  ).toBe(2);
  const javascript = "TypeError: no\n    at merge (solution.js:4:2)\n    at <eval> (solution.js:9:1)";
  expect(errorPlaceIn(javascript)).toEqual({ line: 4, message: "TypeError: no" });
  expect(errorPlaceIn("debug: line 3")).toBeUndefined();
});
