// Runs Python programs. The worker that runs the program is not trusted: time and output are also limited from here.

import { RUN_LIMITS, type Run } from "../../../../worker/core/grade/index.ts";
import { fromUtf8, joinBytes } from "../../../../worker/core/puzzle/index.ts";
import type { Fault } from "../../../../worker/core/report/messages/index.ts";
import { MAX_WRITTEN_BYTES } from "./disk.ts";
import type { GuestMessage, PythonEnding, PythonEngine, RunEnd, RunOrder, WrittenFile } from "./protocol.ts";
import { Watchdog } from "./work-clock.ts";

/**
 * Python ends a run at its time limit by itself. Inside one long call, such as `10 ** 10 ** 10`, it cannot, and the
 * watchdog ends its worker. That has only an estimate, so it allows this many times the limit.
 */
const BENEFIT_OF_DOUBT = 2;
const MAX_START_MS = 60_000;

/**
 * A worker from a data: URL has an opaque origin, so the browser gives it none of this site's storage or channels. It
 * also inherits the Content-Security-Policy of the grader, which allows no network.
 */
const BOOTSTRAP = `data:text/javascript,${encodeURIComponent(`
  const fail = (error) => postMessage({ kind: "failed", reason: error?.message ?? "its files could not be read" });
  onmessageerror = fail;
  onunhandledrejection = ({ reason }) => fail(reason);
  onmessage = ({ data }) =>
    import("data:text/javascript," + data.script.replace(/[%#?\\t\\r\\n]/g, encodeURIComponent))
      .then((guest) => guest.start(data))
      .catch(fail);
`)}`;

function faultOf(ending: PythonEnding, milliseconds: number): Fault | undefined {
  switch (ending) {
    case 0:
      return undefined;
    case "syntax":
      return { kind: "compile" };
    case "time":
      return { kind: "time", milliseconds };
    case "memory":
      return { kind: "memory", bytes: RUN_LIMITS.memoryBytes };
    case "output":
      return { kind: "printed-bytes", bytes: RUN_LIMITS.outputBytes };
    case "files":
      return { kind: "file-bytes", bytes: MAX_WRITTEN_BYTES };
    case "stack":
      return { kind: "stack" };
    default:
      return Number.isInteger(ending) ? { kind: "exit", status: Number(ending) } : { kind: "crash" };
  }
}

interface PrintedRun extends RunEnd {
  worked: number;
  stdout: Uint8Array;
  stderr: string;
}

function runIn(worker: Worker, order: RunOrder, onOutput?: (bytes: Uint8Array) => void): Promise<PrintedRun> {
  return new Promise((resolve) => {
    const stdout: Uint8Array[] = [];
    const stderr: Uint8Array[] = [];
    let printed = 0;
    const end = (runEnd: RunEnd) => {
      watchdog.stop();
      worker.onmessage = null;
      const worked = Math.max(runEnd.worked ?? 0, watchdog.worked / BENEFIT_OF_DOUBT);
      resolve({ ...runEnd, worked, stdout: joinBytes(stdout), stderr: fromUtf8(joinBytes(stderr)) });
    };
    const watchdog = new Watchdog(BENEFIT_OF_DOUBT * order.milliseconds, () => end({ ending: "time" }));
    worker.onerror = (event) => {
      event.preventDefault();
      end({ ending: "crash" });
    };
    worker.onmessage = ({ data }: MessageEvent<GuestMessage | undefined>) => {
      if (data?.kind === "ended") return end(data);
      if (data?.kind !== "printed" || !(data.bytes instanceof Uint8Array)) return end({ ending: "crash" });
      (data.descriptor === 1 ? stdout : stderr).push(data.bytes);
      if (data.descriptor === 1 && order.game) {
        // Each of a game's moves has the whole time limit.
        watchdog.worked = 0;
        onOutput?.(data.bytes);
      }
      printed += data.bytes.length;
      if (printed > RUN_LIMITS.outputBytes) end({ ending: "output" });
    };
    worker.postMessage(order);
  });
}

/** Gives the snapshot, if the engine had none. */
function startIn(worker: Worker, engine: PythonEngine): Promise<ArrayBuffer | undefined> {
  return new Promise((resolve, reject) => {
    const fail = (reason: string) => {
      watchdog.stop();
      reject(new Error(`Python did not start: ${reason}.`));
    };
    const watchdog = new Watchdog(MAX_START_MS, () => fail("it took more than a minute"));
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "its worker was refused");
    };
    worker.onmessage = ({ data }: MessageEvent<GuestMessage>) => {
      if (data.kind !== "ready") return fail(data.kind === "failed" ? data.reason : data.kind);
      watchdog.stop();
      resolve(data.snapshot);
    };
    // To copy the snapshot would take a twentieth of the whole start.
    worker.postMessage(engine, engine.snapshot ? [engine.snapshot] : []);
  });
}

export class Python {
  /** By the latest run. */
  filesWritten: WrittenFile[] = [];
  private readonly loadEngine: () => Promise<PythonEngine>;
  private readonly onSnapshot: (snapshot: ArrayBuffer) => void;
  private worker?: Worker;
  private latestRun: Promise<unknown> = Promise.resolve();

  /** A snapshot is taken before any program has run, so it may serve other students. */
  constructor(loadEngine: () => Promise<PythonEngine>, onSnapshot: (snapshot: ArrayBuffer) => void) {
    this.loadEngine = loadEngine;
    this.onSnapshot = onSnapshot;
  }

  async start(): Promise<Worker> {
    if (this.worker) return this.worker;
    const engine = await this.loadEngine();
    const worker = new Worker(BOOTSTRAP, { type: "module" });
    const snapshot = await startIn(worker, engine);
    if (snapshot) this.onSnapshot(snapshot);
    this.worker = worker;
    return worker;
  }

  end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  /** The log is all of stderr. Runs take turns: a game's may still be ending when its referee is done. */
  run(order: RunOrder, onOutput?: (bytes: Uint8Array) => void): Promise<Run> {
    const run = this.latestRun.then(() => this.runNow(order, onOutput));
    this.latestRun = run.catch(() => {});
    return run;
  }

  private async runNow(order: RunOrder, onOutput?: (bytes: Uint8Array) => void): Promise<Run> {
    const worker = await this.start();
    const { milliseconds } = order;
    const { ending, worked, isReusable, filesWritten = [], stdout, stderr } = await runIn(worker, order, onOutput);
    this.filesWritten = filesWritten;
    if (!isReusable) this.end();
    return { output: stdout, log: stderr, cost: Math.min(worked, milliseconds), fault: faultOf(ending, milliseconds) };
  }
}
