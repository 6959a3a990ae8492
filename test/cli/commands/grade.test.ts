import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
} from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { SaxesParser } from "saxes";
import { describe, expect, onTestFinished, test } from "vitest";
import { CASE, codesOf } from "../../support/cases.ts";
import { COMMAND, scratch, slide2048 } from "../../support/command.ts";
import { CAN_ISOLATE, grade, gradeSource, processesWith, RIGHT_JS, start } from "../../support/grading.ts";
import { has } from "../../support/tools.mjs";

const SAMPLE = ["--suite", "sample"];
const NO_SHELL = process.platform === "win32";
const withPath = (PATH) => ({ env: { ...process.env, PATH } });

test("each run draws a fresh seed, and reports it", () => {
  const [first, second] = [1, 2].map(() => gradeSource("a.js", RIGHT_JS, ["--no-second-check"]).suite);
  expect(first).toMatchObject({ name: "standard", seedSource: "drawn", seed: expect.stringMatching(/^[\da-f]{32}$/) });
  expect(second.seed).not.toBe(first.seed);
});

test("a teacher's own cases arrive canonical, as a path and on stdin", () => {
  const input = `${scratch({ own: `\uFEFF# mine\r\n${CASE.toLowerCase()}\r\n\r\n` })}/own`;
  const echo = "for (const file of [process.argv[2], 0]) console.error(fs.readFileSync(file, 'utf8') + '.');";
  const report = gradeSource("a.js", `${RIGHT_JS}${echo}`, ["--input", input]);
  expect(report).toMatchObject({ verdict: "accepted", total: 1, log: `${CASE}\n.\n${CASE}\n.` });
});

test("right output with a failing exit status is accepted, with a note", () => {
  const report = gradeSource("a.js", `${RIGHT_JS}process.exit(3);`, SAMPLE);
  expect(report.verdict).toBe("accepted");
  expect(codesOf(report)).toContain("exit-status");
});

test("any command can be graded", () => {
  const cwd = scratch({ "my program": RIGHT_JS });
  expect(grade([...SAMPLE, "--", "node", "my program"], { cwd })).toMatchObject({ verdict: "accepted", status: 0 });
  expect(grade(["--", "no-such-program"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no-such") });
});

test.skipIf(NO_SHELL).each([
  ["a missing compiler", {}, "gcc is not installed"],
  ["a broken compiler", { gcc: "#!/bin/sh\necho 'cannot find cc1' >&2; exit 1" }, "gcc does not work"],
])("%s is our error, and no verdict", (_, tools, message) => {
  const bin = scratch(tools);
  for (const name in tools) chmodSync(`${bin}/${name}`, 0o755);
  const { status, verdict, stderr } = grade(["test/submissions/accepted/void-main.c"], withPath(bin));
  expect({ status, verdict }).toEqual({ status: 2, verdict: undefined });
  expect(stderr).toContain(message);
});

test.skipIf(process.platform !== "linux")("a bubblewrap that does not work is said not to, and stops a class", () => {
  const bin = scratch({ bwrap: "#!/bin/sh\necho 'no user namespaces' >&2; exit 1" });
  chmodSync(`${bin}/bwrap`, 0o755);
  const report = gradeSource("a.js", RIGHT_JS, SAMPLE, withPath(bin));
  expect(report).toMatchObject({ verdict: "accepted", stderr: expect.stringContaining("no user namespaces") });
  expect(codesOf(report)).toContain("not-isolated");

  const args = ["class", scratch({ "ada.js": RIGHT_JS }), "--out", scratch(), ...SAMPLE];
  expect(slide2048(args, withPath(bin))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--no-isolation"),
  });
  expect(slide2048([...args, "--no-isolation"], withPath(bin)).status).toBe(0);
});

test.skipIf(NO_SHELL)("the manual's recipe for CI gives an exit status and JUnit", () => {
  const [recipe] = /^.*--format junit.*$/m.exec(readFileSync("docs/teachers.md", "utf8"));
  for (const [program, status] of [
    [RIGHT_JS, 0],
    ["console.log('<&')", 1],
  ]) {
    const cwd = scratch({ "solution.js": program });
    symlinkSync(COMMAND, `${cwd}/slide2048`);
    expect(spawnSync("sh", ["-ec", recipe], { cwd, ...withPath(`${cwd}:${process.env.PATH}`) }).status).toBe(status);
    const tags = [];
    const parser = new SaxesParser();
    parser.on("opentag", ({ name }) => tags.push(name));
    parser.write(readFileSync(`${cwd}/junit.xml`, "utf8")).close();
    expect(tags).toContain("testcase");
    expect(tags.includes("failure")).toBe(status === 1);
  }
});

describe.skipIf(!CAN_ISOLATE).each([[[]], [["--no-isolation"]]])("with the flags %j", (flags) => {
  const leavesChild = (word) =>
    `require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)", "${word}"], { detached: true, stdio: "inherit" }).unref();`;

  test("a child that leaves the program's group is ended too", () => {
    const word = crypto.randomUUID();
    expect(gradeSource("a.js", RIGHT_JS + leavesChild(word), [...SAMPLE, ...flags]).verdict).toBe("accepted");
    expect(processesWith(word)).toEqual([]);
  });

  test("Ctrl-C leaves no process and no scratch folder", async () => {
    const word = crypto.randomUUID();
    const [folder, TMPDIR] = [scratch({ "a.js": `${leavesChild(word)} for (;;);` }), scratch()];
    const grader = start(["grade", "--time-limit", "60", ...flags, folder], { env: { ...process.env, TMPDIR } });
    await expect.poll(() => processesWith(word), { timeout: 30_000 }).toHaveLength(1);
    grader.kill("SIGINT");
    expect(await once(grader, "exit")).toEqual([130, null]);
    await expect.poll(() => [...processesWith(word), ...processesWith(TMPDIR)]).toEqual([]);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test("the scratch folder of a command that was killed is removed by the next", async () => {
    const env = { ...process.env, TMPDIR: scratch() };
    const grader = start(["grade", ...flags, scratch({ "a.js": "setTimeout(() => {}, 1000);" })], { env });
    await expect.poll(() => readdirSync(env.TMPDIR), { timeout: 30_000, interval: 10 }).toHaveLength(1);
    grader.kill("SIGKILL");
    await once(grader, "exit");
    expect(readdirSync(env.TMPDIR)).toHaveLength(1);
    expect(gradeSource("a.js", RIGHT_JS, [...SAMPLE, ...flags], { env }).status).toBe(0);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test("too many processes are a limit", () => {
    const report = grade([...SAMPLE, ...flags, "--", "sh", "-c", "for i in $(seq 200); do sleep 30 & done; wait"]);
    expect(report.verdict).toBe("memory-limit");
    expect(report.notes[0].message).toContain("128 processes");
  });
});

describe.skipIf(!CAN_ISOLATE)("isolation", () => {
  test("keeps a program from the teacher's files, environment and network", async () => {
    const secrets = scratch({ "key.txt": "secret" });
    const server = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const probe = `${RIGHT_JS}
      const tries = (name, act) => { try { if (act() !== false) console.error(name); } catch {} };
      tries("read", () => fs.readFileSync("${secrets}/key.txt"));
      tries("write", () => fs.writeFileSync("${secrets}/new.txt", ""));
      tries("beside", () => fs.writeFileSync("../new.txt", ""));
      tries("environment", () => "TEACHERS_TOKEN" in process.env);
      tries("scratch", () => fs.writeFileSync("own.txt", ""));
      require("net").connect(${server.address().port}, "127.0.0.1")
        .on("connect", () => process.exit(console.error("network"))).on("error", () => {});`;
    const reached = (flags) =>
      gradeSource("a.js", probe, [...SAMPLE, ...flags], { env: { ...process.env, TEACHERS_TOKEN: "1" } }).log.split(
        "\n",
      );
    expect(reached([])).toEqual(["scratch"]);
    expect(existsSync(`${secrets}/new.txt`)).toBe(false);
    expect(reached(["--no-isolation"])).toEqual(["read", "write", "beside", "scratch", "network"]);
  });

  test.skipIf(!has("gcc"))("keeps a compiler from them too", () => {
    const secrets = scratch({ "key.h": "#error the secret" });
    const log = (flags) => gradeSource("a.c", `#include "${secrets}/key.h"`, flags).log;
    expect(log([])).not.toContain("the secret");
    expect(log(["--no-isolation"])).toContain("the secret");
  });

  test("hides our solver, also when it is installed beside Node", () => {
    // As `npm install --global` lays it out under nvm.
    const prefix = scratch();
    const installed = `${prefix}/lib/node_modules/slide2048`;
    for (const name of ["dist", "package.json"]) cpSync(name, `${installed}/${name}`, { recursive: true });
    mkdirSync(`${prefix}/bin`);
    cpSync(process.execPath, `${prefix}/bin/node`);
    // Some builds of Node, such as conda's, keep their libraries beside them.
    for (const library of process.report.getReport().sharedObjects.filter((path) => path.includes("/bin/../lib/")))
      cpSync(realpathSync(library), `${prefix}/lib/${library.split("/").at(-1)}`);
    symlinkSync(`${installed}/dist/cli/main.js`, `${prefix}/bin/slide2048`);

    const calls = (command) => `require("child_process").execSync("${command}", { stdio: "inherit" })`;
    const imports = (root) =>
      `import("${root}/dist/library/index.js").then(({ solve }) => console.log(solve(require("fs").readFileSync(0)).answers))`;
    const cases = `${scratch({ cases: CASE })}/cases`;
    const scoreOf = (cheat, flags) => {
      const args = [COMMAND, "grade", "--input", cases, "--format", "json", ...flags, scratch({ "a.js": cheat })];
      return JSON.parse(spawnSync(`${prefix}/bin/node`, args).stdout).score;
    };
    for (const cheat of [calls("slide2048 -"), calls(`node ${COMMAND} -`), imports(installed), imports(resolve())]) {
      expect(scoreOf(cheat, ["--no-isolation"]), cheat).toBe(100);
      expect(scoreOf(cheat, []), cheat).toBe(0);
    }
  });
});
