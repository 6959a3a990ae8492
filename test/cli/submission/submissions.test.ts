// Every example in test/submissions gets the verdict that its folder is named after.

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { CAN_WATCH } from "../../../cli/process/processes.ts";
import { toolFor } from "../../../cli/process/toolchains.ts";
import { LANGUAGES, languageOf, PYTHON_2 } from "../../../worker/core/grade/submission/languages.ts";
import { VERDICTS } from "../../../worker/core/report/messages/verdicts.ts";
import { CASE } from "../../support/cases.ts";
import { scratch } from "../../support/command.ts";
import { grade } from "../../support/grading.ts";

const languageAt = (path) =>
  path.includes("python2") ? PYTHON_2 : languageOf(path.includes("/cpp-") ? "a.cpp" : path);
const examplesOf = (verdict) => readdirSync(`test/submissions/${verdict}`).map((name) => `${verdict}/${name}`);

const WHAT_ELSE = {
  "compile-error/no-semicolon.c": { score: 0, log: expect.stringMatching(/no-semicolon\.c:4.*expected/) },
  "compile-error/no-colon.py": { log: expect.stringContaining("SyntaxError") },
  "runtime-error/crashes-on-an-empty-board.py": {
    passed: 199,
    culprit: { input: expect.stringMatching(/; [0 |]+$/) },
    log: expect.stringContaining("ValueError"),
  },
  "runtime-error/crashes-in-python3.py": { passed: 0, log: expect.stringContaining("TypeError") },
  "time-limit/hangs-on-1024.py": { culprit: { input: expect.stringContaining("1024") } },
  "wrong-answer/at-most-two-merges.py": { passed: 200, score: 80 },
  "wrong-answer/wrong-then-exit-1.py": {
    mistakes: [{ id: "never-merges" }],
    notes: expect.arrayContaining([expect.objectContaining({ code: "exit-status" })]),
  },
  "wrong-answer/wrong-end.py": {
    mistakes: [{ id: "wrong-end", example: { observed: true } }],
    smallestFailure: { input: expect.stringMatching(/^(RIGHT|DOWN); 4; [0 |]*(2[0 |]*){3}$/), observed: true },
  },
};

const FEW_CASES = ["--input", "test/submissions/few-cases.txt"];

/** A limit is reached again in every rerun, so those get few cases. So do those whose point is how they start. */
function flagsFor(path) {
  if (path.startsWith("time-limit")) return [...FEW_CASES, "--time-limit", "0.5"];
  if (/^(memory|output)-limit/.test(path)) return ["--input", `${scratch({ one: CASE })}/one`];
  if (/python|missing-file|process-pool|big-stack/.test(path)) return ["--suite", "sample"];
  return /at-most-two-merges|slide\.js/.test(path) ? ["--seed", "a"] : ["--seed", "a", "--no-second-check"];
}

/** Elsewhere hoards.py would take all of the machine's memory. */
const needsLinux = (path) => /hoards\.py|process-pool|big-stack/.test(path);

for (const verdict of VERDICTS) {
  for (const path of examplesOf(verdict)) {
    const canRun = toolFor(languageAt(path).name) && (CAN_WATCH || !needsLinux(path));
    test.skipIf(!canRun)(path, () => {
      const report = grade([...flagsFor(path), `test/submissions/${path}`]);
      expect(report).toMatchObject({ verdict, status: verdict === "accepted" ? 0 : 1, ...WHAT_ELSE[path] });
    });
  }
}

for (const [name, verdict, code] of [
  ["never-calls-main.py", "wrong-answer", "never-called"],
  ["opens-input-txt.py", "runtime-error", "opens-fixed-file"],
  ["writes-a-file.py", "wrong-answer", "writes-to-file"],
  ["prints-the-sample.py", "wrong-answer", "ignores-input"],
  ["conio.cpp", "compile-error", "windows-only"],
  ["last-answer-twice.cpp", "wrong-answer", "too-many-boards"],
]) {
  const hasHeader = code === "windows-only" && process.platform === "win32";
  test.skipIf(!toolFor(languageAt(name).name) || hasHeader)(`not-logic/${name}`, () => {
    const report = grade([...FEW_CASES, `test/submissions/not-logic/${name}`]);
    expect(report).toMatchObject({ verdict, cause: { code }, mistakes: [] });
  });
}

test("every language has a right program", () => {
  expect(new Set(examplesOf("accepted").map(languageAt))).toEqual(new Set(LANGUAGES));
});
