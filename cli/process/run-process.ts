// Runs one command under limits, and leaves nothing of it running.

import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fchownSync, fstatSync, openSync, readSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { CannotGrade, type GradeOptions, type Grading } from "../../worker/core/grade/index.ts";
import { type Fault, verdictOf } from "../../worker/core/report/messages/index.ts";
import { onExit } from "../cleanup.ts";
import { attempt, reasonOf, UsageError } from "../usage-error.ts";
import { lookAtDisk, WrittenFiles, wasDiskFullSince } from "./disk.ts";
import type { Isolation } from "./isolation.ts";
import { type Limits, MIB, WATCH_MS, Watch } from "./limits.ts";
import { kill, killStrays, positionIn } from "./processes.ts";
import { environmentFor, type Workplace, withoutScratch } from "./scratch.ts";
import { IS_WINDOWS, programsNamed } from "./tools.ts";
import { jobLauncher, killOrphans, killTree } from "./windows.ts";

const LOG_BYTES = 256 * 1024;
export const [PRLIMIT] = programsNamed("prlimit");

export interface ProcessResult {
  stdout: Buffer;
  stderr: string;
  milliseconds: number;
  fault?: Fault;
  /** The program opened /dev/stdout by name. That empties the file behind it, so `stdout` may lack lines. */
  hasReopenedStdout: boolean;
}

function faultOfExit(status: number | null, signal: string | null): Fault | undefined {
  if (status === 0) return undefined;
  // bubblewrap and shells pass a signal on as 128 and its number.
  const name = signal ?? Object.entries(constants.signals).find(([, number]) => number + 128 === status)?.[0];
  return name ? { kind: "signal", signal: name } : { kind: "exit", status: Number(status) };
}

/**
 * Memory is limited by watching it, because a limit on address space breaks Node, Java and Go as they start. These
 * looser limits hold between two looks.
 */
function systemLimits({ memoryBytes, fileBytes }: Limits, { stackBytes }: Workplace): string[] {
  if (!PRLIMIT) return [];
  // Each thread reserves a stack as large as the first, and that counts as data.
  const data = memoryBytes + 3072 * MIB + 64 * (stackBytes ?? 0);
  const stack = stackBytes ? [`--stack=${stackBytes}:`] : [];
  return [PRLIMIT, "--core=0", `--data=${data}`, `--fsize=${fileBytes}`, ...stack, "--"];
}

function start(command: string[], workplace: Workplace, isolation: Isolation, limits: Limits, stdio: StdioOptions) {
  const { kind, user } = isolation;
  const wrapped = [...jobLauncher(), ...systemLimits(limits, workplace), ...isolation.wrap(command, workplace)];
  const env = environmentFor(workplace, kind !== "none");
  const cwd = kind === "bubblewrap" ? "/" : workplace.cwd;
  // Detached, it leads a process group. On Windows it would only get a console, and outlive us.
  return spawn(wrapped[0], wrapped.slice(1), {
    cwd,
    env,
    stdio,
    detached: !IS_WINDOWS,
    uid: user,
    gid: user,
    windowsHide: true,
  });
}

const hasNoJob = () => IS_WINDOWS && jobLauncher().length === 0;

function killFamily(child: ChildProcess, workplace: Workplace, { isStray }: Isolation): void {
  if (child.pid === undefined) return;
  if (!IS_WINDOWS) kill(-child.pid);
  else if (hasNoJob() && child.exitCode === null) killTree(child.pid);
  child.kill("SIGKILL");
  if (isStray) killStrays((pid) => isStray(pid, workplace));
}

/** Ends with the limit that the program passed, if any, and with how it exited. */
async function waitFor(child: ChildProcess, watch: Watch, stop: () => void) {
  let passed: Fault | undefined;
  const timer = setInterval(() => {
    lookAtDisk();
    passed ??= watch.look();
    if (passed) stop();
  }, WATCH_MS);
  const [status, signal] = await once(child, "exit").finally(() => {
    clearInterval(timer);
    stop();
  });
  return {
    milliseconds: watch.milliseconds,
    passed: passed ?? watch.lookAtRemains(),
    exit: faultOfExit(status, signal),
  };
}

function readEnd(descriptor: number, most: number, end = fstatSync(descriptor).size): Buffer {
  const buffer = Buffer.allocUnsafe(Math.min(most, end));
  return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, end - buffer.length));
}

/** With `talk`, stdin and stdout are pipes, and that function has them while the command runs. */
export async function runProcess(
  command: string[],
  workplace: Workplace,
  { isolation, isParallel }: RunOptions,
  limits: Limits,
  talk?: (child: ChildProcess, watch: Watch) => void,
): Promise<ProcessResult> {
  const { scratch } = workplace;
  const { user } = isolation;
  workplace.written ??= new WrittenFiles(scratch.work);
  const { written } = workplace;
  // Files, not pipes: a child that lingers cannot hold them open, and our own work never keeps the program waiting.
  const stdio = attempt("write in the scratch folder", () => [
    openSync(scratch.cases, "r"),
    ...["stdout", "stderr"].map((name) => openSync(join(scratch.root, name), "w+")),
  ]);
  const [, stdout, stderr] = stdio;
  if (user !== undefined) for (const file of [stdout, stderr]) fchownSync(file, user, user);
  const printedBytes = () => Math.max(fstatSync(stdout).size, fstatSync(stderr).size);
  const since = performance.now();
  const started = Date.now();
  const child = start(command, workplace, isolation, limits, talk ? ["pipe", "pipe", stderr] : stdio);
  const { pid = -1 } = child;

  try {
    const watch = new Watch({ pid, user, written, printedBytes }, limits);
    const stop = onExit(() => killFamily(child, workplace, isolation));
    talk?.(child, watch);
    const { milliseconds, passed, exit } = await waitFor(child, watch, stop).catch((error) =>
      Promise.reject(new UsageError(`cannot run ${command[0]}: ${reasonOf(error)}`)),
    );
    const log = withoutScratch(readEnd(stderr, LOG_BYTES).toString(), scratch);
    lookAtDisk(log);
    if (verdictOf(passed) === "output-limit") written.remove();
    else if (wasDiskFullSince(since))
      throw new UsageError(
        `the disk of ${tmpdir()} was full during the run; free some space, or set TMPDIR to another folder`,
      );
    if (verdictOf(passed) === "time-limit" && isParallel) throw new RetryAlone();
    if (watch.isStarved) throw new CannotGrade("the computer was too busy to run the program; try again later");
    const { size } = fstatSync(stdout);
    return {
      stdout: readEnd(stdout, limits.outputBytes, Math.min(limits.outputBytes, size)),
      stderr: log,
      milliseconds,
      fault: passed ?? exit,
      // What is written through the descriptor that we share with the program moves its position along.
      hasReopenedStdout: (positionIn(stdout) ?? size) !== size,
    };
  } finally {
    for (const file of stdio) closeSync(file);
    if (hasNoJob()) killOrphans({ pid, started, ended: Date.now() }, scratch.root);
  }
}

export interface RunOptions extends Grading, Pick<GradeOptions, "strict" | "audience"> {
  isolation: Isolation;
  /** For a machine that has less than a build may usually take. */
  buildMemoryBytes?: number;
  /** Other programs run at the same time, and may be the cause of a time-out or a full disk. */
  isParallel?: boolean;
}

/** Thrown in place of a failure that another program may have caused. Grade the program again, alone. */
export class RetryAlone extends Error {}
