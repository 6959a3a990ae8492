// What the stand-in for Node does, it does as Node does. What it does not do, it says.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { fromUtf8 } from "../../worker/core/puzzle/bytes.ts";
import { faultInWords } from "../../worker/core/report/messages/faults.ts";
import { sandbox } from "../support/sandbox.ts";

const passes = (call) => `(() => { try { require("assert").${call}; return true } catch { return false } })()`;

const EXPRESSIONS = [
  '(1024).toLocaleString("en-US", { useGrouping: false })',
  "[0, -0, 1024, -1234567.5, 0.12345, 2048n].map((number) => number.toLocaleString())",
  '(4).toLocaleString("en", { minimumIntegerDigits: 4, useGrouping: false })',
  "(1024.75).toLocaleString(undefined, { maximumFractionDigits: 0 })",
  '[[1024, 2], null].toLocaleString("en-US", { useGrouping: false }) + Int32Array.of(1024).toLocaleString()',
  '["up", "LEFT", "left", "Down", "10", "9", "a b"].sort((a, b) => a.localeCompare(b))',
  "[0, -0, 2]",
  'Buffer.alloc(5, "0 ").toString() + Buffer.alloc(2, 65) + Buffer.alloc(3).fill("|")',
  'Buffer.concat([Buffer.from("ab"), Buffer.from("cd")], 3).toString()',
  "Buffer.from(Uint8Array.of(65, 66, 67).buffer, 1, 1).toString()",
  '[Buffer.from("a|b|").lastIndexOf("|"), Buffer.from("a|b").indexOf(Buffer.from("|b")), Buffer.alloc(9).write("abc", 1, 2)]',
  '[require("fs").writeSync(1, Buffer.from("abcd"), 1, 2), require("fs").writeSync(1, "é")]',
  '[require("path").basename("a/b.txt", ".txt"), require("path").basename("a/b/")]',
  'require("util").format("%s", new (class { toString() { return "2 4" } })())',
  "structuredClone(new Date(5)).getTime()",
  "((copy) => [copy[0] === copy[1], copy[2]])(structuredClone([...Array(2).fill([0, 2]), new Map([[1, Int8Array.of(2)]])]))",
  '[1.0005.toLocaleString(), 1.005.toLocaleString("en", { maximumFractionDigits: 2 }), "Up".toLocaleUpperCase()]',
  '{ [require("util").inspect.custom]: () => "2 0|0 4" }',
  'require("util").inspect([[2]], false, 0)',
  'JSON.stringify(Buffer.from("a")) + Buffer.from("b").toLocaleString() + Buffer.byteLength(new Uint16Array(3))',
  "new TextDecoder().decode(Uint16Array.of(0xbbef, 0x41bf))",
  '["./a/b", "/", "/a", "a", "a/b/", "/.."].map((one) => require("path").dirname(one) + require("path").normalize(one)).join()',
  "[String(new Date(0)), new Date(0).toTimeString(), String(new Date(NaN)), new Date(2020, 0).getTime()].join()",
  '((f) => new (require("events"))().on("a", f).on("a", f).off("a", f).listenerCount("a"))(() => {})',
  '((e, f) => e.on("a", f).once("a", f).emit("a") && e.listenerCount("a"))(new (require("events"))(), () => {})',
  'new (class extends require("events") { constructor() { super(); this.listeners = [this.unset] } })().listeners',
  "(Event = 4) + Event",
  '(() => { try { require("assert")(0, new TypeError()) } catch ({ name }) { return name } })()',
  'void require("util").promisify(setTimeout)(1, "late").then(console.log)',
  passes("deepStrictEqual(/a/, /b/)"),
  passes("deepStrictEqual(new (class {})(), {})"),
  passes('deepEqual([["2"]], [[2]])'),
  passes('deepStrictEqual([["2"]], [[2]])'),
  passes("deepStrictEqual({ a: 1, b: 2 }, { b: 2, a: 1 })"),
  passes("deepStrictEqual([undefined], [null])"),
  passes("deepStrictEqual(new Set([1]), new Set([2]))"),
  passes("equal([1], [1])"),
];

test("built-ins give what they give in Node", () => {
  const source = EXPRESSIONS.map((expression) => `console.log(${expression});`).join("\n");
  const { output, log, notes } = sandbox.run(source, "");
  const env = { ...process.env, LC_ALL: "en_US", TZ: "UTC", FORCE_COLOR: undefined };
  expect(fromUtf8(output), log).toBe(execFileSync(process.execPath, { input: source, encoding: "utf8", env }));
  expect(notes).toEqual([]);
});

test("readline gives a last line that has no line end", () => {
  const { output } = sandbox.run('require("readline").createInterface(process.stdin).on("line", console.log)', "a\nb");
  expect(fromUtf8(output)).toBe("a\nb\n");
});

test("what is newer than Node 20 works as the standard says", () => {
  const { output } = sandbox.run("console.log(Object.groupBy([0, 2, 4], Boolean).true)", "");
  expect(fromUtf8(output)).toBe("[ 2, 4 ]\n");
});

test.each([
  ['(1024).toLocaleString("de-DE")', "toLocaleString in the locale de-DE"],
  ['(1024).toLocaleString("en", { notation: "compact" })', "the option notation of toLocaleString"],
  ['"10".localeCompare("9", "en", { numeric: true })', "the option numeric of localeCompare"],
  ["new Date().toLocaleDateString()", "Date's toLocaleDateString"],
  ['new TextDecoder("utf-16le")', "the encoding utf-16le"],
  ['require("fs").createReadStream(process.argv[2], { start: 5 })', "the option start of createReadStream"],
  ['"i".toLocaleUpperCase("tr")', "toLocaleUpperCase in the locale tr"],
  ['Buffer.alloc(2).fill("61", "hex")', "an encoding to search or fill a Buffer"],
  ["Buffer.from([255]).toString()", "decoding bytes that are not UTF-8"],
  ["structuredClone(new Number(4))", "structuredClone of a Number"],
  ['require("fs").statSync(0, { bigint: true })', "the option bigint of stat"],
  ['new (require("events"))().prependListener("a", () => {})', "EventEmitter.prependListener"],
  ["Error.captureStackTrace({})", "Error.captureStackTrace"],
  ["globalThis.crypto.randomUUID()", "crypto"],
  ["new Intl.NumberFormat()", "Intl"],
  ['require.resolve("fs")', "require.resolve"],
  ['new TextEncoder().encodeInto("a")', "TextEncoder.encodeInto"],
  ['process.stdout.write("61", "hex")', "the encoding hex"],
  ["process.stdin.read(1)", "reading a stream by size"],
])("%s stops the program, and says why", (source, feature) => {
  expect(faultInWords(sandbox.run(source, "").fault)).toBe(`needs ${feature}, which the sandbox does not have`);
});

test.each([
  ['require("util").inspect([], { breakLength: Infinity })', "the option breakLength of inspect"],
  ["console.log(new Number(4))", "this Number"],
  ['require("fs").existsSync(__filename)', "own file"],
  ['typeof Intl === "undefined"', "Intl"],
  ['try { new URL("file:///a") } catch {}', "URL"],
  ['process.env.TZ = "Asia/Tokyo"', "time zone"],
  ["console.log(Object.assign([2], { [-1]: 4 }))", "an array with other keys"],
  ["Array(100).fill(2).sort(() => -1)", "order of comparisons"],
  ['require("fs").createReadStream(process.argv[2]).on("open", () => {})', 'the event "open"'],
  ['require("readline").createInterface({ input: process.stdin, output: process.stdout, terminal: true })', "echo"],
  ["console.table([[2]])", "console.table"],
])("%s differs from Node, and goes on with a note", (source, feature) => {
  const { fault, notes } = sandbox.run(source, "");
  expect([fault, notes[0].message]).toEqual([undefined, expect.stringContaining(feature)]);
});
