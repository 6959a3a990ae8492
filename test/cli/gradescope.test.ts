// run_autograder, end to end, in a stand-in for Gradescope's folders. Like Gradescope, it needs root.
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch, slide2048 } from "../support/command.ts";
import { example, processesWith, RIGHT_JS } from "../support/grading.ts";
import { has } from "../support/tools.mjs";

const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

function autograde(filesIn, { flags = [], tamper } = {}) {
  const root = scratch();
  chmodSync(root, 0o755);
  const zip = `${scratch()}/autograder.zip`;
  expect(slide2048(["export", "gradescope", "--out", zip, ...flags]).status).toBe(0);
  execFileSync("unzip", ["-q", zip, "-d", `${root}/source`]);
  execFileSync("cp", ["-r", scratch(filesIn(root)), `${root}/submission`]);
  execFileSync("bash", ["-n", `${root}/source/setup.sh`]);
  const env = { PATH, AUTOGRADER: root, ...tamper?.(root) };
  spawnSync(`${root}/source/run_autograder`, { env });
  return JSON.parse(readFileSync(`${root}/results/results.json`, "utf8"));
}

describe.skipIf(process.getuid?.() !== 0 || !["unzip", "python3", "gcc"].every(has))("Gradescope", () => {
  test("a right program gets the assignment's points, on a fresh seed each time", () => {
    const files = () => ({ "a.c": example("accepted/void-main.c") });
    const [first, second] = [1, 2].map(() => autograde(files, { flags: ["--points", "25"] }));
    expect(first).toMatchObject({ score: 25, output_format: "text" });
    expect(first.tests.every(({ status }) => status === "passed")).toBe(true);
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
    expect(autograde((root) => ({ "a.js": probe(root) })).output).toContain("true EACCES EACCES EACCES");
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
    const { score, output } = autograde(() => ({ "a.js": RIGHT_JS }), { tamper: () => ({ PATH: bin }) });
    expect(score).toBe(100);
    expect(output).toContain("The network could not be blocked");
  });

  test("no entry file, or a failure of the grader, is no verdict", () => {
    expect(autograde(() => ({ "essay.pdf": "%PDF" })).output).toMatch(/^Not graded: .*essay\.pdf/);
    const tamper = (root) => rmSync(`${root}/source/assignment.json`);
    expect(autograde(() => ({ "a.js": RIGHT_JS }), { tamper }).output).toContain("the autograder itself failed");
  });
});
