// Looks at a running program many times a second, to see whether it has passed a limit.

import { RUN_LIMITS as TIMED_RUN_LIMITS } from "../../worker/core/grade/index.ts";
import { sumOf } from "../../worker/core/puzzle/index.ts";
import type { Fault } from "../../worker/core/report/messages/index.ts";
import type { WrittenFiles } from "./disk.ts";
import {
  CAN_WATCH,
  cpuTimeOf,
  familyOf,
  lookAs,
  memoryOf,
  roughMemoryOf,
  unnamedFileBytesOf,
  wantsToRun,
} from "./processes.ts";

// What a build and a run may use, and the watch that looks many times a second whether they have passed it.

export const MIB = 2 ** 20;
const MAX_PROCESSES = 128;

export interface Limits {
  milliseconds: number;
  memoryBytes: number;
  /** For stdout, and for stderr. */
  outputBytes: number;
  /** For all the files that it writes. */
  fileBytes: number;
}

export const RUN_LIMITS = { ...TIMED_RUN_LIMITS, fileBytes: 64 * MIB };
export const BUILD_LIMITS: Limits = {
  milliseconds: 60_000,
  memoryBytes: 2048 * MIB,
  outputBytes: 64 * MIB,
  fileBytes: 512 * MIB,
};

/** Nearly all the memory. The rest is for the program's other needs. */
export const LARGE_STACK_BYTES = RUN_LIMITS.memoryBytes - 16 * MIB;

export const WATCH_MS = 20;
/** A longer gap between two looks means that we were held up ourselves, as by Ctrl-Z. The rest of it does not count. */
const LONGEST_GAP_MS = 100;
/** However little of the CPU a program gets, we give up after this many times its limit, but not within 30 s. */
const PATIENCE = 10;
const LEAST_PATIENCE_MS = 30_000;
/** Files take longer to count than the rest. */
const LOOKS_PER_FILE_COUNT = 3;

interface Watched {
  pid: number;
  user?: number;
  written: WrittenFiles;
  /** The size of stdout or stderr, whichever is larger. */
  printedBytes(): number;
}

export class Watch {
  private readonly program: Watched;
  private readonly limits: Limits;
  private readonly start = performance.now();
  private lastLook = this.start;
  private looks = 0;
  private watchedTime = 0;
  private cpuTime = 0;
  private sleepTime = 0;

  constructor(program: Watched, limits: Limits) {
    this.program = program;
    this.limits = limits;
  }

  /**
   * The time that the program has computed or slept, which is the same on a busy machine: waiting for a core does not
   * count. It is never more than the clock shows, so threads that run side by side cost no extra.
   */
  get milliseconds(): number {
    const now = performance.now();
    const counted = CAN_WATCH ? this.cpuTime + this.sleepTime : this.watchedTime;
    return Math.min(now - this.start, counted + Math.min(now - this.lastLook, WATCH_MS));
  }

  /** The program has hardly been let run, so nothing is known of its speed. */
  get isStarved(): boolean {
    const { milliseconds } = this.limits;
    return this.milliseconds <= milliseconds && this.watchedTime > Math.max(PATIENCE * milliseconds, LEAST_PATIENCE_MS);
  }

  look(): Fault | undefined {
    const family = CAN_WATCH ? familyOf(this.program.pid, MAX_PROCESSES) : [];
    this.countTime(family);
    const countsFiles = ++this.looks % LOOKS_PER_FILE_COUNT === 0;
    return (
      this.outputFault() ??
      this.timeFault() ??
      this.memoryFault(family) ??
      (countsFiles ? this.fileFault(family) : undefined)
    );
  }

  /** Once the program has ended. */
  lookAtRemains(): Fault | undefined {
    return this.outputFault() ?? this.fileFault([]);
  }

  private countTime(family: number[]): void {
    const now = performance.now();
    const gap = Math.min(now - this.lastLook, LONGEST_GAP_MS);
    this.watchedTime += gap;
    const cpuTime = sumOf(family.map(cpuTimeOf));
    if (cpuTime > this.cpuTime) this.cpuTime = cpuTime;
    else if (!family.some(wantsToRun)) this.sleepTime += gap;
    this.lastLook = now;
  }

  private timeFault(): Fault | undefined {
    const { milliseconds } = this.limits;
    if (this.milliseconds <= milliseconds && !this.isStarved) return undefined;
    return { kind: "time", milliseconds };
  }

  private memoryFault(family: number[]): Fault | undefined {
    const { memoryBytes } = this.limits;
    if (family.length > MAX_PROCESSES) return { kind: "processes", count: MAX_PROCESSES };
    const isOver = (measure: typeof memoryOf) => sumOf(family.map(measure)) > memoryBytes;
    // Twice, because a process that ends during a count leaves its share of pages to be counted again.
    if (!isOver(roughMemoryOf) || !lookAs(this.program.user, () => isOver(memoryOf) && isOver(memoryOf)))
      return undefined;
    return { kind: "memory", bytes: memoryBytes };
  }

  private outputFault(): Fault | undefined {
    const { outputBytes } = this.limits;
    if (this.program.printedBytes() <= outputBytes) return undefined;
    return { kind: "printed-bytes", bytes: outputBytes };
  }

  private fileFault(family: number[]): Fault | undefined {
    const { fileBytes } = this.limits;
    const { user, written } = this.program;
    if (!written.reach(fileBytes - lookAs(user, () => unnamedFileBytesOf(family)))) return undefined;
    return { kind: "file-bytes", bytes: fileBytes };
  }
}
