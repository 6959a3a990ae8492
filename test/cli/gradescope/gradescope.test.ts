// run_autograder, end to end, in a stand-in for Gradescope's folders. Like Gradescope, it needs root.
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { buildMemoryIn } from "../../../cli/gradescope/container.ts";
import { LANGUAGES } from "../../../worker/core/grade/submission/languages.ts";
import { MERGE_JS, textsInZip } from "../../support/class.ts";
import { scratch, slide2048 } from "../../support/command.ts";
import { example, processesWith, RIGHT_JS } from "../../support/grading.ts";
import { inFolder, MERGES_AGAIN, pythonGame } from "../../support/python-games.mjs";
import { has } from "../../support/tools.mjs";

const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

function unpackAutograder(flags = []) {
  const root = scratch();
  chmodSync(root, 0o755);
  const zip = `${scratch()}/autograder.zip`;
  expect(slide2048(["export", "gradescope", "--out", zip, ...flags]).status).toBe(0);
  execFileSync("unzip", ["-q", zip, "-d", `${root}/source`]);
  execFileSync("bash", ["-n", `${root}/source/setup.sh`]);
  return root;
}

function autograde(filesIn, { flags, tamper, root = unpackAutograder(flags) } = {}) {
  rmSync(`${root}/submission`, { recursive: true, force: true });
  cpSync(scratch(filesIn(root)), `${root}/submission`, { recursive: true });
  const env = { PATH, AUTOGRADER: root, ...tamper?.(root) };
  spawnSync(`${root}/source/run_autograder`, { env });
  return JSON.parse(readFileSync(`${root}/results/results.json`, "utf8"));
}

const IS_LINUX_ROOT = process.platform === "linux" && process.getuid() === 0;

describe.skipIf(!IS_LINUX_ROOT || !["unzip", "python3", "gcc"].every(has))("Gradescope", () => {
  test("a right program gets the assignment's points, on a fresh seed each time", () => {
    const files = () => ({ "a.c": example("accepted/void-main.c") });
    const root = unpackAutograder(["--points", "25"]);
    const [first, second] = [1, 2].map(() => autograde(files, { root }));
    expect(first).toMatchObject({ score: 25, output_format: "text" });
    expect(first.tests.every(({ status }) => status === "passed")).toBe(true);
    expect(first.tests.map(({ visibility }) => visibility)).toEqual(first.tests.map(() => "visible"));
    expect(first.output).not.toMatch(/could not be/);
    expect(second.output).not.toBe(first.output);
  });

  test("a wrong one is told its mistake, on the teacher's own cases too", () => {
    const own = `${scratch({ own: slide2048(["suite", "standard", "--seed", "a"]).stdout })}/own`;
    const files = () => ({ "hw/a.py": example("wrong-answer/wrong-end.py") });
    const { score, output } = autograde(files, { flags: ["--input", own] });
    expect(score).toBe(72);
    expect(output).toContain("You merge from the wrong end");
  });

  test("the teacher's own cases are hidden until the due date, but not the compiler's message", () => {
    const secret = "LEFT; 4; 0 512 0 64|0 0 0 0|0 0 0 0|0 0 0 0";
    const root = unpackAutograder(["--input", `${scratch({ own: `${secret}\n` })}/own`]);
    // It puts the cases into its log, and into its own source, which is checked for syntax after a crash.
    const leaks =
      'const fs = require("fs"), cases = fs.readFileSync(0, "utf8");\nconsole.error(cases); fs.writeFileSync(__filename, cases); process.exit(1);';
    const { output, tests } = autograde(() => ({ "a.js": leaks }), { root });
    expect(output).not.toContain("512");
    expect(output).toContain("after the due date");
    expect(new Set(tests.map(({ visibility }) => visibility))).toEqual(new Set(["after_due_date"]));
    expect(tests.at(-1).output).toContain(secret);
    expect(autograde(() => ({ "a.c": example("compile-error/no-semicolon.c") }), { root }).output).toMatch(
      /a\.c:\d+.*error/,
    );
  });

  test("a function and a driver are graded from the zip alone", () => {
    const flags = ["--function", "merge", "--suite", "4x4", "--visibility", "hidden"];
    const { score, output, tests } = autograde(() => ({ "a.js": MERGE_JS }), { flags });
    expect([score, tests[0].visibility]).toEqual([100, "hidden"]);
    expect(output).toContain("Graded merge(line)");

    const driver = `${scratch({ "run.js": RIGHT_JS })}/run.js`;
    const root = unpackAutograder(["--driver", driver, "--suite", "sample"]);
    rmSync(driver);
    expect(autograde(() => ({ "run.js": "process.exit(1)" }), { root }).score).toBe(100);
  });

  test("a whole game is played", () => {
    const root = unpackAutograder(["--game"]);
    const right = autograde(() => ({ "game.py": pythonGame("tkinter-labels.py") }), { root });
    expect(right).toMatchObject({ score: 100, output: expect.stringContaining("moves were played") });
    expect(autograde(() => inFolder("curses-window", MERGES_AGAIN), { root }).output).toContain("The wrong move");
  });

  test("a student with only a function is told of no flag", () => {
    const { output } = autograde(() => ({ "a.js": MERGE_JS }), { flags: ["--suite", "sample"] });
    expect(output).toMatch(/your\s+teacher\s+must\s+set/);
    expect(output).not.toContain("--function");
  });

  test("the last step of setup.sh fails if a language does not work", () => {
    const root = unpackAutograder(["--function", "auto"]);
    const selfTest = (path) =>
      spawnSync(process.execPath, [`${root}/source/grader.mjs`, "--self-test", "JavaScript", "C"], {
        env: { PATH: path },
        encoding: "utf8",
      });
    expect(selfTest(PATH)).toMatchObject({ status: 0, stdout: "JavaScript works.\nC works.\n" });
    expect(selfTest("")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^C FAILED.*gcc is not installed/ms),
    });
    const listed = /^languages=\((.*)\)$/m.exec(readFileSync(`${root}/source/setup.sh`, "utf8"))[1].split(" ");
    expect(listed).toEqual(LANGUAGES.map(({ name }) => name).filter((name) => name !== "Python 2"));
  });

  test("the program is another user, with no network, no sight of the grader, and no life after", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const word = crypto.randomUUID();
    const probe = (root) => `${RIGHT_JS}
      const refusal = (act) => { try { act(); } catch (error) { return error.code; } };
      require("child_process").spawn("sh", ["-c", "sleep 60; : ${word}"], { detached: true, env: {}, stdio: "ignore" }).unref();
      require("net").connect(${server.address().port}, "127.0.0.1").on("error", ({ code }) => console.error(
        process.getuid() > 0, code,
        refusal(() => fs.readFileSync("${root}/source/grader.mjs")),
        refusal(() => fs.writeFileSync("${root}/results/results.json", "")),
      ));`;
    expect(autograde((root) => ({ "a.js": probe(root) }), { flags: ["--suite", "sample"] }).output).toContain(
      "true EACCES EACCES EACCES",
    );
    expect(processesWith(word)).toEqual([]);
  });

  test("where the network cannot be blocked, the results say so", () => {
    const bin = scratch();
    execFileSync("ln", [
      "-s",
      process.execPath,
      ...["bash", "cat", "chmod", "mkdir", "mv", "id", "true"].map(has),
      bin,
    ]);
    chmodSync(bin, 0o755);
    const { score, output } = autograde(() => ({ "a.js": RIGHT_JS }), {
      flags: ["--suite", "sample"],
      tamper: () => ({ PATH: bin }),
    });
    expect(score).toBe(100);
    expect(output).toContain("The network could not be blocked");
  });

  test("no entry file, or a failure of the grader, is no verdict", () => {
    const root = unpackAutograder();
    expect(autograde(() => ({ "essay.pdf": "%PDF" }), { root }).output).toMatch(/^Not graded: .*essay\.pdf/);
    rmSync(`${root}/source/assignment.json`);
    expect(autograde(() => ({ "a.js": RIGHT_JS }), { root }).output).toContain("the autograder itself failed");
  });
});

test("a build's memory fits the container", () => {
  const inMib = (container) => buildMemoryIn(container && container * 2 ** 20) / 2 ** 20;
  expect([undefined, 0, 2 ** 44, 768, 1536, 6144].map(inMib)).toEqual([576, 576, 576, 576, 1344, 2048]);
});

test("a zip that would lack a part is not written, and a script never has CR", () => {
  const copy = scratch();
  for (const name of ["LICENSE", "package.json", "dist/THIRD-PARTY-LICENSES.txt", "dist/cli", "dist/gradescope"])
    cpSync(name, `${copy}/${name}`, { recursive: true });
  const exportTo = (zip) =>
    spawnSync(process.execPath, ["dist/cli/main.js", "export", "gradescope", "--out", zip], {
      cwd: copy,
      encoding: "utf8",
    });

  writeFileSync(`${copy}/dist/gradescope/setup.sh`, "true\r\n");
  exportTo("a.zip");
  const texts = textsInZip(`${copy}/a.zip`);
  expect(texts["setup.sh"]).toBe("true\n");
  // The page's Python, of 13 MB, is no part of it.
  expect(Object.keys(texts).filter((name) => !/LICENSE/.test(name))).toEqual([
    "setup.sh",
    "run_autograder",
    "grader.mjs",
    "no-network.py",
    "assignment.json",
  ]);
  expect(texts["grader.mjs"]).not.toMatch(/pyodide/i);
  rmSync(`${copy}/dist/gradescope/run_autograder`);
  expect(exportTo("b.zip")).toMatchObject({ status: 2, stderr: expect.stringContaining("run_autograder") });
  expect(existsSync(`${copy}/b.zip`)).toBe(false);
});
