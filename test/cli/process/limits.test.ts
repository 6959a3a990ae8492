// What a program may use, and what happens at each limit.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { RUN_LIMITS, Watch } from "../../../cli/process/limits.ts";
import { CAN_WATCH } from "../../../cli/process/processes.ts";
import { codesOf } from "../../support/cases.ts";
import { COMMAND, scratch, slide2048 } from "../../support/command.ts";
import { CAN_ISOLATE, example, start } from "../../support/grading.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";
import { has } from "../../support/tools.mjs";

const ONE_CASE = "LEFT; 2; 0 2|0 0\n";
const ANSWER = '"2 0|0 0"';

/** Runs the command with other mounts than the machine's. */
const withMounts = (mounts, args, env = {}) =>
  spawnSync("bwrap", ["--dev-bind", "/", "/", ...mounts, process.execPath, COMMAND, ...args], {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });

describe.skipIf(!has("prlimit"))("the stack may use what the memory limit allows", () => {
  for (const [language, name, source] of [
    ["JavaScript", "a.js", `const down = (n) => n && 1 + down(n - 1); down(1e5); console.log(${ANSWER});`],
    ["Ruby", "a.rb", `def down(n) n == 0 ? 0 : 1 + down(n - 1) end; down(100_000); puts ${ANSWER}`],
    [
      "Rust",
      "a.rs",
      `fn main() { let a = [1u8; 20_000_000]; println!("2 0|0 {}", a[std::env::args().count()] - 1); eprint!("{:p}", &a); }`,
    ],
    [
      "Java",
      "A.java",
      `class A { static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
        public static void main(String[] a) { down(500000); System.out.println(${ANSWER}); } }`,
    ],
  ])
    test.skipIf(!canRun(language))(`in ${language}`, async () => {
      expect((await gradeFiles({ [name]: source }, { cases: ONE_CASE })).verdict).toBe("accepted");
    });

  test.skipIf(!canRun("C"))("and endless recursion is still a crash", async () => {
    const source =
      "int down(int n) { volatile char room[65536]; room[0] = n; return 1 + down(n); } int main() { down(1); }";
    const { verdict, notes } = await gradeFiles({ "a.c": source }, { cases: ONE_CASE });
    expect(verdict).toBe("runtime-error");
    expect(notes[0].message).toContain("segmentation fault");
  });
});

describe.skipIf(!CAN_WATCH || !canRun("Perl"))("time", () => {
  test("a program that sleeps for ever runs out of it", async () => {
    const report = await gradeFiles(
      { "a.pl": `print ${ANSWER}, "\\n"; sleep 600;` },
      { cases: ONE_CASE, timeLimit: 0.3 },
    );
    expect(report).toMatchObject({ verdict: "time-limit", passed: 1 });
  });

  test("a pause of the command itself, as by Ctrl-Z, does not count", async () => {
    const cwd = scratch({ cases: ONE_CASE });
    // It says when it has started, and is asleep or gone for all of the pause.
    const program = `open STARTED, ">>", "started"; print STARTED "x"; close STARTED; sleep 1; print ${ANSWER}, "\\n";`;
    const args = ["grade", "--input", "cases", "--time-limit", "1.5", "--no-isolation", "--", "perl", "-e", program];
    const command = start(args, { cwd });
    await vi.waitUntil(() => existsSync(`${cwd}/started`), { timeout: 60_000, interval: 10 });
    command.kill("SIGSTOP");
    await setTimeout(2000);
    command.kill("SIGCONT");
    expect(await once(command, "exit")).toEqual([0, null]);
    expect(readFileSync(`${cwd}/started`, "utf8")).toBe("x");
  });

  test("a program that is never let run is given up on, and has used no time", () => {
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const paused = spawn("perl", ["-e", "1 while 1"]);
    onTestFinished(() => void paused.kill("SIGKILL"));
    paused.kill("SIGSTOP");
    const program = { pid: paused.pid, written: { reach: () => false }, printedBytes: () => 0 };
    const watch = new Watch(program, { ...RUN_LIMITS, milliseconds: 1000 });
    while (!watch.look()) vi.advanceTimersByTime(100);
    expect(watch.isStarved).toBe(true);
    expect(watch.milliseconds).toBeLessThan(1000);
  });

  test.skipIf(!has("taskset"))("waiting for a core does not count", () => {
    const [core] = /(?<=Cpus_allowed_list:\s*)\d+/.exec(readFileSync("/proc/self/status", "utf8"));
    // Linux may share a core among sessions first, whatever their nice values. So each rival has a session of its own.
    for (const _ of [1, 2, 3]) {
      const rival = spawn("taskset", ["-c", core, "perl", "-e", "alarm 30; 1 while 1"], { detached: true });
      onTestFinished(() => void rival.kill());
    }
    // It is ready to run for the whole second, and gets almost none of it.
    const starved = `use Time::HiRes "time"; $start = time; 1 until time > $start + 1; print ${ANSWER}, "\\n";`;
    const cwd = scratch({ cases: ONE_CASE, "slow.pl": starved });
    const args = ["grade", "--input", "cases", "--time-limit", "0.7", "--no-isolation", "--"];
    expect(slide2048([...args, "taskset", "-c", core, "nice", "-n", "10", "perl", "slow.pl"], { cwd }).status).toBe(0);
  });
});

test.skipIf(!CAN_WATCH || !canRun("Perl"))("memory that children do not share counts in full", async () => {
  const source = 'fork; fork; $hoard = "x"; $hoard x= 150e6; sleep 4;';
  const report = await gradeFiles({ "a.pl": `print ${ANSWER}, "\\n"; ${source}` }, { cases: ONE_CASE });
  expect(report.verdict).toBe("memory-limit");
});

test.skipIf(!CAN_ISOLATE || !canRun("Perl"))("where memory cannot be watched, the report says so", () => {
  const program = "test/submissions/accepted/substitutes.pl";
  const args = ["grade", "--suite", "sample", "--no-isolation", "--format", "json", program];
  // Without /proc, a Node that keeps its libraries beside it, as conda's does, cannot find them by itself.
  const env = { LD_LIBRARY_PATH: `${process.execPath.replace(/bin\/node$/, "")}lib` };
  const report = JSON.parse(withMounts(["--tmpfs", "/proc"], args, env).stdout);
  expect(report.verdict).toBe("accepted");
  expect(codesOf(report)).toContain("memory-not-watched");
});

describe.skipIf(!canRun("Perl"))("files", () => {
  for (const [what, open, isSeen] of [
    ["many files", 'open $file, ">", $$ . $_', true],
    ["files with no name", 'open $file, "+>", undef', CAN_WATCH],
  ])
    test.skipIf(!isSeen)(`a program may write only so much in ${what}`, async () => {
      const source = `print ${ANSWER}, "\\n"; for (1..9) { my $file; ${open}; truncate $file, 8e6; push @open, $file; } sleep 4;`;
      const { verdict, notes } = await gradeFiles({ "a.pl": source }, { cases: ONE_CASE });
      expect(verdict).toBe("output-limit");
      expect(notes[0].message).toContain("64 MiB or more to files");
    });

  test("each run starts without the files of the run before, so the second check costs nothing", async () => {
    const onlyOnce = 'mkdir "results" or die; -e "log" and die; open LOG, ">", "log";';
    const source = `${onlyOnce}\n${example("accepted/substitutes.pl")}`;
    const { score, secondCheck } = await gradeFiles({ "a.pl": source }, { suite: "4x4" });
    expect([score, secondCheck]).toEqual([100, { passed: 520, total: 520 }]);
  });

  test.skipIf(!CAN_ISOLATE)("a full disk is no verdict, and a resume does not keep it", () => {
    const [TMPDIR, out] = [scratch(), scratch()];
    const right = example("accepted/substitutes.pl");
    const fill = 'open LOG, ">", "log"; syswrite LOG, "x" x 4096 for 1..1500;';
    const folder = scratch({ "logs.pl": `${fill}\n${right}`, "right.pl": right });
    const args = ["class", folder, "--out", out, "--jobs", "2", "--suite", "sample", "--no-isolation"];
    const rows = () => parse(readFileSync(`${out}/gradebook.csv`), { columns: true, bom: true });

    expect(withMounts(["--size", "4000000", "--tmpfs", TMPDIR], args, { TMPDIR }).status).toBe(2);
    expect(rows()).toMatchObject([
      { verdict: "not-graded", score: "", reason: expect.stringContaining("was full") },
      { verdict: "accepted" },
    ]);
    expect(slide2048(args).status).toBe(0);
  });
});
