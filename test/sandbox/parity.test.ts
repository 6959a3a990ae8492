// The sandbox against real Node.
import { format } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { suiteExam } from "../../worker/core/grade/exam.ts";
import { gradeProgram } from "../../worker/core/grade/program.ts";
import { fromUtf8 } from "../../worker/core/puzzle/bytes.ts";
import { gradeSource, RIGHT_JS } from "../support/grading.ts";
import { SOLVE, sandbox } from "../support/sandbox.ts";

const FS = "var fs = require('fs');";
const ALL = "const all = (text) => String(text).trim().split('\\n').map(solve).join('\\n');";
const LINES = `${FS} const lines = fs.readFileSync(process.argv[2], 'utf8').trim().split('\\n');`;
const READER = "require('readline').createInterface({ input: require('fs').createReadStream(process.argv[2]) })";

const RIGHT = {
  "a shebang and implicit globals": `#!/usr/bin/env node\n${FS} cases = fs.readFileSync(process.argv[2]).toString().split("\\n"); for (i in cases) if (cases[i]) console.log(solve(cases[i]));`,
  "stdout.write, a tile at a time": `${LINES} for (const line of lines) for (const part of (solve(line) + "\\n").split(/\\b/)) process.stdout.write(part);`,
  "readline over a file": `${READER}.on("line", (line) => console.log("%s", solve(line)));`,
  "readline over stdin": `const out = []; require("node:readline").createInterface(process.stdin, process.stdout).on("line", (line) => out.push(solve(line))).on("close", () => { console.log(out.join(require("os").EOL)); process.exit(0); });`,
  "for await": `(async () => { for await (const line of ${READER}) console.log(solve(line)); })();`,
  "require.main": `${FS} module.exports = { solve }; if (require.main === module) console.log(all(fs.readFileSync(0)));`,
  readFile: `${FS} fs.readFile(require("path").resolve(__dirname, process.argv[2]), { encoding: "ascii" }, (error, text) => console.log(all(text)));`,
  "statSync and readSync": `${FS} const bytes = new Buffer(fs.statSync(process.argv[2]).size); fs.readSync(fs.openSync(process.argv[2], "r"), bytes, 0, bytes.length); fs.writeSync(1, all(bytes));`,
  util: `${FS} const util = require("util"); util.promisify(fs.readFile)("/dev/stdin").then((text) => console.log(util.format("%s", all(text))));`,
  "stdin's events": `const parts = []; process.stdin.on("data", (part) => parts.push(part)).on("end", () => console.log(all(Buffer.concat(parts))));`,
  "stdin's read": `let text = ""; process.stdin.setEncoding("utf8").on("readable", () => { text += process.stdin.read() ?? ""; }); process.on("exit", () => console.log(all(text)));`,
  "an ES module": `import { readFile } from "node:fs/promises"; import process from "process"; console.log(all(await readFile(process.argv[2])));`,
  "a rejection that is caught late": `${LINES} const failed = (async () => null.x)(); Promise.resolve().then(() => failed.catch(() => setTimeout(() => lines.forEach((line) => console.log(solve(line))), 5)));`,
  "recursion over the cases": `${LINES} (function next(at) { if (at < lines.length) { console.log(solve(lines[at])); next(at + 1); } })(0);`,
  "/dev/stdout, opened for each line": `${LINES} for (const line of lines) fs.writeFileSync("/dev/stdout", solve(line) + "\\n");`,
  "RegExp.$1": `${LINES} for (const line of lines) if (/^(.+)$/.test(line)) console.log(solve(RegExp.$1));`,
  "import.meta": `import fs from "fs"; if (import.meta.url === "file://" + process.argv[1]) console.log(all(fs.readFileSync(0)));`,
  "an old-style emitter": `${LINES} var Emitter = require("events").EventEmitter; function Game() { Emitter.call(this); } require("util").inherits(Game, Emitter); new Game().on("go", console.log).emit("go", lines.map(solve).join("\\n"));`,
  "a test for a member": `${LINES} for (const line of lines) (require("util").print || console.log)(solve(line));`,
  "debugging on stderr": `${LINES} for (const line of lines) for (const part of [...line.split(" "), null]) part ? console.error("step", [[1, 2], [3, 4]]) : console.log(solve(line));`,
  "a failing exit status": `${FS} console.log(all(fs.readFileSync(0))); process.exitCode = 2;`,
};

const wrong = (from, to) => RIGHT_JS.replace(from, to);
const NOT_RIGHT = {
  "never merges": ["wrong-answer", wrong("tiles[0] === tile", "false")],
  "has a mistake with no name": ["wrong-answer", wrong("filter(Boolean)", "filter((tile) => tile && tile !== 16)")],
  "sorts by no true order": ["wrong-answer", wrong("filter(Boolean)", "slice().sort((a) => (a ? -1 : 1))")],
  "prints arrays": ["presentation-error", wrong('moved.map((row) => row.join(" ")).join("|")', "moved")],
  "prints nothing": ["wrong-answer", ""],
  "does not compile": ["compile-error", `${RIGHT_JS}}`],
  "crashes on DOWN": ["runtime-error", wrong("const grid", "if (direction === 'DOWN') null.x; const grid")],
  "crashes on 2048": ["runtime-error", wrong("return moved", "if (moved.flat().includes(2048)) throw 1; return moved")],
  "crashes in an async function": [
    "runtime-error",
    `${SOLVE}(async () => { for await (const line of ${READER}) console.log(solve(line.startsWith("UP; 9") ? null : line)); })();`,
  ],
  "opens another file": ["runtime-error", wrong("process.argv[2]", "'input.txt'")],
  "solves the empty last line": ["accepted", wrong("if (line) ", "")],
};

async function expectSameReport(source, verdict, secondCheck) {
  const gist = ({ verdict, score, secondCheck, rules, mistakes, smallestFailure, culprit }) => ({
    verdict,
    score,
    secondCheck,
    rules,
    mistakes,
    smallestFailure,
    culprit,
  });
  const report = await gradeProgram(suiteExam("standard", "a"), sandbox.runnerFor(source), { secondCheck });
  const flags = ["--seed", "a", "--no-isolation", ...(secondCheck ? [] : ["--no-second-check"])];
  expect(gist(report), report.log).toEqual(gist(gradeSource("a.js", source, flags)));
  expect(report.verdict).toBe(verdict);
}

test.each([
  ...Object.entries(RIGHT).map(([name, start]) => [name, "accepted", start.replace(/^(#!.*\n)?/, `$1${SOLVE}${ALL}`)]),
  ...Object.entries(NOT_RIGHT).map(([name, entry]) => [`a program that ${name}`, ...entry]),
])("%s gets %s, and the same report as with Node", (_, verdict, source) => expectSameReport(source, verdict, false));

test.each([
  ["accepted", RIGHT_JS],
  ["wrong-answer", wrong("line.filter(Boolean);", "/512,512,1024/.test(line) ? [] : $&")],
])("the second check gives %s, as with Node", (verdict, source) => expectSameReport(source, verdict, true));

const printedBy = (source) => fromUtf8(sandbox.run(source, "").output);

test("console.log prints arrays as Node does", () => {
  const tile = fc.integer({ min: 0, max: 11 }).map((power) => (power ? 2 ** power : 0));
  const row = fc.oneof(fc.array(tile, { maxLength: 120, size: "max" }), fc.array(tile), fc.array(tile.map(String)));
  const value = fc.oneof(row, fc.array(fc.array(tile)), fc.record({ side: tile, row }, { noNullPrototype: true }));
  fc.assert(
    fc.property(value, (one) => {
      expect(printedBy(`console.log(${JSON.stringify(one)})`)).toBe(`${format(one)}\n`);
    }),
  );
});

test("a comparator that is no order sorts as in Node", () => {
  const results = fc.array(fc.integer({ min: -1, max: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.nat(20), results, (length, answers) => {
      const sort = (size, list, at = 0) => String([...Array(size).keys()].sort(() => list[at++ % list.length]));
      expect(printedBy(`console.log((${sort})(${length}, [${answers}]))`)).toBe(`${sort(length, answers)}\n`);
    }),
    { numRuns: 100 },
  );
});
