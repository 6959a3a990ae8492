import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ACCEPTED, ACCEPTED_ANSWERS, ANSWER, CASE, REFUSED, randomCases } from "../../support/cases.ts";
import { COMMAND, scratch, slide2048, startServe } from "../../support/command.ts";

test.each(ACCEPTED)("solves %s", (file) => {
  expect(slide2048([file])).toMatchObject({ status: 0, stdout: ACCEPTED_ANSWERS });
});

test.each(REFUSED)("refuses $file", ({ file, line, column, cause }) => {
  const { status, stdout, stderr } = slide2048([file]);
  expect(status).toBe(2);
  expect(stdout.split("\n")[line - 1]).toMatch(`ERROR line ${line}: `);
  expect(stderr).toMatch(`${file}:${line}:${column}: `);
  expect(stderr).toMatch(cause);
});

test.each([[[]], [["-"]]])("reads stdin with the arguments %j", (args) => {
  expect(slide2048(args, { input: CASE })).toMatchObject({ status: 0, stdout: `${ANSWER}\n`, stderr: "" });
});

test("agrees with the baseline solver, with WebAssembly and without", () => {
  const file = `${scratch({ "cases.txt": randomCases(7000) })}/cases.txt`;
  const node = (...args) => spawnSync(process.execPath, args, { encoding: "utf8" }).stdout;
  const expected = node("test/bench/baseline.mjs", file);
  expect(node(COMMAND, file)).toBe(expected);
  expect(node("--import=data:text/javascript,delete globalThis.WebAssembly", COMMAND, file)).toBe(expected);
});

test("a file of several megabytes gets the same answers by its name as through a pipe", () => {
  const input = `${randomCases(1000).repeat(45)}UP; 4`;
  const named = slide2048([`${scratch({ "cases.txt": input })}/cases.txt`]);
  expect(input.length).toBeGreaterThan(4 * 2 ** 20);
  expect([named.status, named.stderr]).toEqual([2, expect.stringContaining("cases.txt:45001:")]);
  expect(named.stdout === slide2048([], { input }).stdout).toBe(true);
});

test.each([
  [["absent.txt"], /cannot read absent.txt: no such file/],
  [["test/"], /is a folder/],
  [["sevre"], /no such file or command/],
  [["--nope"], /unknown option/],
  [["-"], /no case/],
  [["--strict", "test/inputs/accept/bom.txt"], /1:1: strict/],
  [["serve", "--port", "http"], /whole number/],
])("%j is refused with status 2", (args, message) => {
  expect(slide2048(args, { input: "" })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test.skipIf(process.platform === "win32")("stops quietly when its reader leaves, though its input never ends", () => {
  const pipeline = `yes "$1" | "$2" "$3" | head -1; exit \${PIPESTATUS[1]}`;
  const result = spawnSync("bash", ["-c", pipeline, "-", CASE, process.execPath, COMMAND], { encoding: "utf8" });
  expect(result).toMatchObject({ status: 0, stdout: `${ANSWER}\n`, stderr: "" });
});

test("serve says when its port is taken", async ({ onTestFinished }) => {
  const { url, stop } = await startServe();
  onTestFinished(stop);
  const { status, stderr } = slide2048(["serve", "--port", new URL(url).port]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/port is in use/)]);
});
