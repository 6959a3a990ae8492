// Runs untrusted JavaScript, each time in a wiped QuickJS that has only the guest's stand-in for Node.
import { endOfLog, type Run, type Runner } from "../core/grade/index.ts";
import { cut, fromUtf8, listOf, toUtf8 } from "../core/puzzle/index.ts";
import type { Fault } from "../core/report/messages/index.ts";
import { type Host, PROGRAM_FILE, WRITING_TO_FILES } from "./guest/host.ts";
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

function faultOfError(error: unknown, fuel: number, allowance: number): Fault | undefined {
  if (error instanceof Halt) return error.fault;
  if (fuel < 0) return { kind: "steps", steps: allowance };
  if (error instanceof WebAssembly.RuntimeError) return { kind: "engine-crash" };
  // The host's own stack ran out. Firefox calls that an InternalError.
  if (error instanceof Error && /^(Range|Internal)Error$/.test(error.name)) return { kind: "stack" };
  throw error;
}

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

  run(source: string, input: string, allowance = BUDGET.run): Run {
    this.prepared ??= prepare(this.load());
    const { js, guestSource } = this.prepared;
    const printed = new Printed();
    const missed = new Set<string>();
    const guest = { trackRejection: 0, sourceOfModule: 0 };
    const hooks: Hooks = {
      onOutOfMemory: () => halt(OUT_OF_MEMORY),
      onRejection: (...args) => js.release(js.call(guest.trackRejection, ...args)),
      loadModule: (name) => js.stringOf(js.call(guest.sourceOfModule, js.newString(name))),
    };
    const textOf = (json: Value) => String(JSON.parse(js.stringOf(json)));
    const host: Record<keyof Host, HostFunction> = {
      source: () => js.newString(JSON.stringify(source)),
      inputText: () => js.newString(input),
      inputBytes: () => js.newArrayBuffer(toUtf8(input)),
      evaluate: (text, isModule) => js.evaluate(textOf(text), PROGRAM_FILE, js.numberOf(isModule) === 1),
      runJobs: () => js.runJobs(),
      hook(trackRejection, sourceOfModule) {
        Object.assign(guest, { trackRejection: js.keep(trackRejection), sourceOfModule: js.keep(sourceOfModule) });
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
      fault = faultOfError(error, js.fuel, allowance);
    } finally {
      js.wipe();
    }
    const cost = allowance - Math.max(0, js.fuel) + FUEL_FOR.run + printed.cost;
    const message = `The program looked for ${listOf([...missed])}, which the sandbox does not have.`;
    const isTold = fault?.kind === "missing-feature" || fault?.kind === "file-write";
    const notes = missed.size > 0 && !isTold ? [{ code: "missing-feature", message }] : [];
    return { output: toUtf8(printed.stdout), log: this.shortenLog(printed.stderr), cost, fault, notes };
  }
}
