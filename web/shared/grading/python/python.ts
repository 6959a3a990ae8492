// Runs Python programs. The worker that runs the program is not trusted: time and output are also limited from here.

import { hasSignOfPython2, RUN_LIMITS, type Run } from "../../../../worker/core/grade/index.ts";
import { fromUtf8, joinBytes, type Note } from "../../../../worker/core/puzzle/index.ts";
import type { Fault } from "../../../../worker/core/report/messages/index.ts";
import { MAX_WRITTEN_BYTES } from "./disk.ts";
import type { Ending, GuestMessage, PythonFiles, RunEnd, RunOrder, WrittenFile } from "./protocol.ts";

/** Python mostly ends a run at its time limit by itself. Inside one long call it cannot, and its worker is ended. */
const GRACE_MS = 500;

/**
 * A worker from a data: URL has an opaque origin, so the browser gives it none of this site's storage or channels. It
 * also inherits the Content-Security-Policy of the grader, which allows no network.
 */
const BOOTSTRAP = `data:text/javascript,${encodeURIComponent(`
  onmessage = async ({ data }) =>
    import(URL.createObjectURL(new Blob([await data.script.text()], { type: "text/javascript" })))
      .then((guest) => guest.start(data))
      .catch((error) => postMessage({ kind: "failed", reason: error.message ?? JSON.stringify(error) }));
`)}`;

function faultOf(ending: Ending, milliseconds: number): Fault | undefined {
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
  stdout: Uint8Array;
  stderr: string;
}

function runIn(worker: Worker, order: RunOrder): Promise<PrintedRun> {
  return new Promise((resolve) => {
    const stdout: Uint8Array[] = [];
    const stderr: Uint8Array[] = [];
    let printed = 0;
    const end = (runEnd: RunEnd) => {
      clearTimeout(timer);
      worker.onmessage = null;
      resolve({ ...runEnd, stdout: joinBytes(stdout), stderr: fromUtf8(joinBytes(stderr)) });
    };
    const timer = setTimeout(() => end({ ending: "time" }), order.milliseconds + GRACE_MS);
    worker.onerror = (event) => {
      event.preventDefault();
      end({ ending: "crash" });
    };
    worker.onmessage = ({ data }: MessageEvent<GuestMessage | undefined>) => {
      if (data?.kind === "ended") return end(data);
      if (data?.kind !== "printed" || !(data.bytes instanceof Uint8Array)) return end({ ending: "crash" });
      (data.descriptor === 1 ? stdout : stderr).push(data.bytes);
      printed += data.bytes.length;
      if (printed > RUN_LIMITS.outputBytes) end({ ending: "output" });
    };
    worker.postMessage(order);
  });
}

export class Python {
  /** By the latest run. */
  filesWritten: WrittenFile[] = [];
  private readonly files: PythonFiles;
  private worker?: Worker;

  constructor(files: PythonFiles) {
    this.files = { ...files };
  }

  /** Gives the snapshot, which is taken before any program has run. */
  start(): Promise<Blob> {
    const worker = new Worker(BOOTSTRAP, { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("its worker did not start"));
      worker.onmessage = ({ data }: MessageEvent<GuestMessage>) => {
        if (data.kind !== "ready") return reject(new Error(data.kind === "failed" ? data.reason : data.kind));
        this.worker = worker;
        this.files.snapshot ??= data.snapshot;
        resolve(this.files.snapshot);
      };
      worker.postMessage(this.files);
    });
  }

  /** The log is all of stderr. */
  async run(order: RunOrder): Promise<Run> {
    if (!this.worker) await this.start();
    const worker = this.worker as Worker;
    const { milliseconds } = order;
    const {
      ending,
      elapsed = milliseconds,
      isReusable,
      filesWritten = [],
      stdout,
      stderr,
    } = await runIn(worker, order);
    this.filesWritten = filesWritten;
    if (!isReusable) {
      worker.terminate();
      this.worker = undefined;
    }
    return { output: stdout, log: stderr, cost: Math.min(elapsed, milliseconds), fault: faultOf(ending, milliseconds) };
  }
}

const COMMAND = "The slide2048 command runs it with the Python on your computer.";
const PYTHON_2_ERROR = /SyntaxError|NameError|AttributeError|ImportError|ModuleNotFoundError/;
const MISSING_MODULE = /ModuleNotFoundError: (?:No module named|The module|import of) '?([\w.]{1,80})/;
const PARALLEL = /can't start new thread|_multiprocessing|does not support processes|webloop\.py/;

function explanationOf(source: string, errors: string): string | undefined {
  if (PYTHON_2_ERROR.test(errors) && hasSignOfPython2(source))
    return "This looks like Python 2, and this page runs Python 3. Write print(x) with brackets, range for xrange and input for raw_input, and put list(…) around map and filter. The slide2048 command also runs Python 2.";
  if (PARALLEL.test(errors))
    return `Python in the browser cannot start threads, processes or an asyncio loop, so call your function directly. ${COMMAND}`;
  const module = MISSING_MODULE.exec(errors)?.[1];
  return (
    module &&
    `The module ${module} is not here. This page has only your one file and Python's standard library, with no windows. Plain lists are enough for this problem. ${COMMAND}`
  );
}

/** Errors that come from the browser's Python, and not from the student's logic. */
export function explainPython(source: string, { log = "", notes = [] }: { log?: string; notes?: Note[] }): Note[] {
  // A function's file loads in spite of an import that fails. A note then says so, and the error is a missing name.
  const notesThatMatter = log.includes("NameError") ? notes.map(({ message }) => message) : [];
  const message = explanationOf(source, [log, ...notesThatMatter].join("\n"));
  return message ? [{ code: "missing-feature", message }] : [];
}
