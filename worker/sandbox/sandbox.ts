// Runs untrusted JavaScript, each time in a wiped QuickJS that has only the guest's stand-in for Node.
import { endOfLog, type Run, type Runner } from "../core/grade/index.ts";
import { cut, fromUtf8, toUtf8 } from "../core/puzzle/index.ts";
import { type Fault, note } from "../core/report/messages/index.ts";
import { type GuestHost, WRITING_TO_FILES } from "./guest/host.ts";
import {
  BUDGET,
  FUEL_FOR,
  MAX_ERROR_BYTES,
  MAX_OUTPUT_BYTES,
  MAX_OUTPUT_LINES,
  MAX_WRITES,
  MEMORY_BYTES,
} from "./limits.ts";
import { type Hooks, type HostFunction, QuickJs, type Value } from "./quickjs.ts";

/** Thrown through QuickJS, which cannot catch it. */
class Halt {
  readonly fault?: Fault;

  constructor(fault?: Fault) {
    this.fault = fault;
  }
}

function halt(fault?: Fault): never {
  throw new Halt(fault);
}

const KEPT_ERROR_LENGTH = 32_000;

/** What a program prints. Only stdout is judged, so only the end of stderr is kept, and it costs less. */
class Printed {
  stdout = "";
  stderr = "";
  cost = 0;
  private readonly used = { writes: 0, bytes: 0, lines: 0, errorBytes: 0 };

  write(descriptor: number, text: string): void {
    const { used } = this;
    const bytes = toUtf8(text).length;
    this.cost += FUEL_FOR.write;
    if (++used.writes > MAX_WRITES) halt({ kind: "printed-times", count: MAX_WRITES });
    if (descriptor !== 1) {
      used.errorBytes += bytes;
      if (used.errorBytes > MAX_ERROR_BYTES) halt({ kind: "printed-bytes", bytes: MAX_ERROR_BYTES });
      this.stderr =
        (this.stderr.length > 2 * KEPT_ERROR_LENGTH ? this.stderr.slice(-KEPT_ERROR_LENGTH) : this.stderr) + text;
      return;
    }
    used.bytes += bytes;
    if (used.bytes > MAX_OUTPUT_BYTES) halt({ kind: "printed-bytes", bytes: MAX_OUTPUT_BYTES });
    const lines = text.match(/\r\n?|\n/g)?.length ?? 0;
    used.lines += lines;
    if (used.lines > MAX_OUTPUT_LINES) halt({ kind: "printed-lines", count: MAX_OUTPUT_LINES });
    this.cost += FUEL_FOR.byte * bytes + FUEL_FOR.line * lines;
    this.stdout += text;
  }
}

const MAX_MISSED = 5;
const OUT_OF_MEMORY: Fault = { kind: "memory", bytes: MEMORY_BYTES, inSandbox: true };

function faultOfEnding(ending: string, detail: string): Fault | undefined {
  if (ending === "exit") return detail === "0" ? undefined : { kind: "exit", status: Number(detail) };
  if (ending === "syntax") return { kind: "compile" };
  if (ending === "memory") return OUT_OF_MEMORY;
  return detail === WRITING_TO_FILES ? { kind: "file-write" } : { kind: "missing-feature", feature: detail };
}

function faultOfError(error: unknown): Fault | undefined {
  if (error instanceof Halt) return error.fault;
  if (error instanceof WebAssembly.RuntimeError) return { kind: "engine-crash" };
  // The host's own stack ran out. Firefox calls that an InternalError.
  if (error instanceof Error && /^(Range|Internal)Error$/.test(error.name)) return { kind: "stack" };
  throw error;
}

/** Gives the submission's other files, by their paths from the program's folder. */
type ReadFile = (path: string) => string | undefined;

const BEFORE_LOOP_TEST = /\bwhile\s*\(|\bfor\s*\((?![^;{}]{0,200}\s(?:of|in)\s)[^;{}]{0,200};(?=\s*(;)?)/g;

/**
 * QuickJS knows only the line of a function's latest call, so this puts a call into each loop's test:
 * `while (at < 4)` becomes `while (isNaN(),at < 4)`, and `for (;;)` becomes `for (;isNaN();)`.
 */
const markLoops = (source: string) =>
  source.replace(BEFORE_LOOP_TEST, (start, hasNoTest) => `${start}isNaN()${hasNoTest ? "" : ","}`);

// Runs never overlap, so one engine is wiped and used again. New ones would pile up until they were collected.
const prepare = (module: WebAssembly.Module) => ({
  js: new QuickJs(module, MEMORY_BYTES),
  guestSource: fromUtf8(new Uint8Array(WebAssembly.Module.customSections(module, "guest")[0])),
});

/** It costs nothing until its first run. */
export class Sandbox {
  private readonly load: () => WebAssembly.Module;
  private readonly shortenLog: (stderr: string) => string;
  private prepared?: ReturnType<typeof prepare>;

  constructor(load: () => WebAssembly.Module, shortenLog = endOfLog) {
    this.load = load;
    this.shortenLog = shortenLog;
  }

  runnerFor(source: string): Runner {
    return { budget: BUDGET, hints: { source }, run: (input, allowance) => this.run(source, input, allowance) };
  }

  run(source: string, input: string, allowance = BUDGET.run, readFile: ReadFile = () => undefined): Run {
    const { place: _, ...run } = this.runOnce(source, input, allowance, readFile);
    if (run.fault?.kind !== "steps" || allowance < BUDGET.run) return { ...run, log: this.shortenLog(run.log) };
    // A shorter run finds out where it was. Nothing else of that run is used.
    const { place } = this.runOnce(markLoops(source), input, allowance / 4, readFile, { findsPlace: true });
    return { ...run, log: this.shortenLog(run.log + (place ? `When the time ran out, it was here:\n${place}` : "")) };
  }

  private runOnce(source: string, input: string, allowance: number, readFile: ReadFile, { findsPlace = false } = {}) {
    this.prepared ??= prepare(this.load());
    const { js, guestSource } = this.prepared;
    const printed = new Printed();
    const missed = new Set<string>();
    const guest = { trackRejection: 0, sourceOfModule: 0, currentPlace: 0 };
    let place: string | undefined;
    const findPlace = () => {
      if (js.fuel > allowance / 5) return;
      place = js.stringOf(js.call(guest.currentPlace));
      halt();
    };
    const hooks: Hooks = {
      onOutOfMemory: () => halt(OUT_OF_MEMORY),
      onPoll: findsPlace ? findPlace : undefined,
      onRejection: (...args) => js.release(js.call(guest.trackRejection, ...args)),
      loadModule: (name) => js.stringOf(js.call(guest.sourceOfModule, js.newString(name))),
    };
    const textOf = (json: Value) => String(JSON.parse(js.stringOf(json)));
    const host: Record<keyof GuestHost, HostFunction> = {
      source: () => js.newString(JSON.stringify(source)),
      inputText: () => js.newString(input),
      inputBytes: () => js.newArrayBuffer(toUtf8(input)),
      readFile: (path) => js.newString(JSON.stringify(readFile(js.stringOf(path)) ?? null)),
      evaluate: (text, file, isModule) => js.evaluate(textOf(text), js.stringOf(file), js.numberOf(isModule) === 1),
      runJobs: () => js.runJobs(),
      hook(trackRejection, sourceOfModule, currentPlace) {
        guest.trackRejection = js.keep(trackRejection);
        guest.sourceOfModule = js.keep(sourceOfModule);
        guest.currentPlace = js.keep(currentPlace);
      },
      write: (descriptor, json) => void printed.write(js.numberOf(descriptor), textOf(json)),
      miss(feature) {
        if (missed.size < MAX_MISSED) missed.add(cut(js.stringOf(feature), 80));
      },
      end: (ending, detail) => halt(faultOfEnding(js.stringOf(ending), cut(js.stringOf(detail), 80))),
    };

    let fault: Fault | undefined;
    try {
      js.fuel = allowance;
      js.start(hooks);
      js.call(js.evaluate(guestSource, "node"), js.newObject(host));
      // The guest ends every run itself, unless the program has broken what the guest relies on.
      halt({ kind: "crash" });
    } catch (error) {
      fault = js.fuel < 0 ? { kind: "steps", steps: allowance } : faultOfError(error);
    } finally {
      js.wipe();
    }
    const cost = allowance - Math.max(0, js.fuel) + FUEL_FOR.run + printed.cost;
    const isTold = fault?.kind === "missing-feature" || fault?.kind === "file-write";
    const notes = missed.size > 0 && !isTold ? [note("missing-feature", { features: [...missed] })] : [];
    return { output: toUtf8(printed.stdout), log: printed.stderr, cost, fault, notes, place };
  }
}
