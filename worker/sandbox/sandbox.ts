// Runs untrusted JavaScript, each time in a wiped QuickJS that has only the guest's stand-in for Node.
import { endOfLog, type Fault, type Run, type Runner } from "../core/grade/index.ts";
import { cut, fromUtf8, listOf, numeral, toUtf8 } from "../core/puzzle/index.ts";
import { type Host, PROGRAM_FILE } from "./guest/host.ts";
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

const flood = (limit: string) => halt({ verdict: "output-limit", what: `printed more than ${limit}` });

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
    if (++used.writes > MAX_WRITES) flood(`${numeral(MAX_WRITES)} times`);
    if (descriptor !== 1) {
      used.errorBytes += bytes;
      if (used.errorBytes > MAX_ERROR_BYTES) flood(`${MAX_ERROR_BYTES / 2 ** 20} MiB`);
      this.stderr =
        (this.stderr.length > 2 * KEPT_ERROR_LENGTH ? this.stderr.slice(-KEPT_ERROR_LENGTH) : this.stderr) + text;
      return;
    }
    used.bytes += bytes;
    if (used.bytes > MAX_OUTPUT_BYTES) flood(`${MAX_OUTPUT_BYTES / 2 ** 20} MiB`);
    const lines = text.match(/\r\n?|\n/g)?.length ?? 0;
    used.lines += lines;
    if (used.lines > MAX_OUTPUT_LINES) flood(`${numeral(MAX_OUTPUT_LINES)} lines`);
    this.cost += FUEL_FOR.byte * bytes + FUEL_FOR.line * lines;
    this.stdout += text;
  }
}

const MAX_MISSED = 5;
const OUT_OF_MEMORY: Fault = {
  verdict: "memory-limit",
  what: `used more than the sandbox's ${MEMORY_BYTES / 2 ** 20} MB of memory`,
};

function faultOfEnding(ending: string, detail: string): Fault | undefined {
  if (ending === "exit")
    return detail === "0" ? undefined : { verdict: "runtime-error", what: `exited with status ${detail}` };
  if (ending === "syntax") return { verdict: "compile-error", what: "does not compile" };
  return ending === "memory"
    ? OUT_OF_MEMORY
    : { verdict: "runtime-error", what: `needs ${detail}, which the sandbox does not have` };
}

function faultOfError(error: unknown, fuel: number, allowance: number): Fault | undefined {
  if (error instanceof Halt) return error.fault;
  if (fuel < 0)
    return {
      verdict: "time-limit",
      what: `was still running after ${numeral(Math.round(allowance / 1e6))} million steps`,
    };
  if (error instanceof WebAssembly.RuntimeError)
    return { verdict: "runtime-error", what: "crashed the JavaScript engine" };
  // The host's own stack ran out. Firefox calls that an InternalError.
  if (error instanceof Error && /^(Range|Internal)Error$/.test(error.name))
    return { verdict: "runtime-error", what: "overflowed the stack" };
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
      halt({ verdict: "runtime-error", what: "crashed" });
    } catch (error) {
      fault = faultOfError(error, js.fuel, allowance);
    } finally {
      js.wipe();
    }
    const cost = allowance - Math.max(0, js.fuel) + FUEL_FOR.run + printed.cost;
    const message = `The program looked for ${listOf([...missed])}, which the sandbox does not have.`;
    const notes = missed.size > 0 && !fault?.what.startsWith("needs") ? [{ code: "missing-feature", message }] : [];
    return { output: toUtf8(printed.stdout), log: this.shortenLog(printed.stderr), cost, fault, notes };
  }
}
