// One metered QuickJS. It is wiped after each use, so nothing in it is ever freed for its own sake.
// The package's own wrapper is not used: it reads the real clock, swallows a halt, and cannot track rejections.
import { fromUtf8, toUtf8 } from "../core/puzzle/index.ts";

/** An address in QuickJS's memory. */
type Pointer = number;
/** The address of a JavaScript value. */
export type Value = Pointer;

type Native =
  | "initialize"
  | "malloc"
  | "trackRejections"
  | "NewRuntime"
  | "RuntimeSetMaxStackSize"
  | "RuntimeEnableModuleLoader"
  | "RuntimeEnableInterruptHandler"
  | "NewContext"
  | "NewObject"
  | "NewString"
  | "NewArrayBuffer"
  | "NewFunction"
  | "SetProp"
  | "GetString"
  | "GetFloat64"
  | "GetUndefined"
  | "GetTrue"
  | "GetFalse"
  | "FreeCString"
  | "FreeValuePointer"
  | "DupValuePointer"
  | "ArgvGetJSValueConstPointer"
  | "Eval"
  | "Call"
  | "ExecutePendingJob";
type Exports = Record<Native, (...args: number[]) => number> & Record<"fuel" | "stackPointer", WebAssembly.Global>;

export type HostFunction = (...args: Value[]) => Value | undefined;

export interface Hooks {
  onOutOfMemory(): never;
  /** Called after every 10,000 jumps and calls of the program. */
  onPoll?(): void;
  onRejection(promise: Value, reason: Value, isHandled: Value): void;
  /** The source of the module with that name. */
  loadModule(name: string): string;
}

/** QuickJS's own check must come before the host's stack runs out, which differs between machines. */
const STACK_BYTES = 256 * 1024;
/** The clock is the fuel gauge, so `Date` and `Math.random` do the same on every machine. */
const FUEL_A_MILLISECOND = 200_000;
const EPOCH = Date.UTC(2048, 0);
const SIZE_OF_TM = 44;
const PAGE_BYTES = 65_536;
/** A new instance's memory is all zeros from here on. */
const DATA_BYTES = 2 * PAGE_BYTES;

/** Imports that do nothing and return 0. Any import that is neither here nor given below stops the engine from starting. */
const STUBS = [
  // The C library's files, timer and exit. The stand-in for Node has its own.
  "writeFile",
  "closeFile",
  "seekFile",
  "setTimer",
  "clearKeepAlive",
  "exit",
  // In zeroed memory, these leave an empty environment and UTC.
  "measureEnvironment",
  "readEnvironment",
  "setTimeZone",
  // The package's hook that is never switched on, and its freeing of host functions, which last as long as the engine.
  "normalizeModule",
  "freeHostReference",
];

export class QuickJs {
  private readonly wasm: Exports;
  private readonly heap: Uint8Array;
  private readonly initial: { data: Uint8Array; stackPointer: number };
  private readonly functions: HostFunction[] = [];
  private hooks?: Hooks;
  private usedBytes = 0;
  private runtime: Pointer = 0;
  private context: Pointer = 0;
  /** Room for two values, or for the addresses of four. */
  private spare: Pointer = 0;

  constructor(module: WebAssembly.Module, memoryBytes: number) {
    const memory = new WebAssembly.Memory({ initial: memoryBytes / PAGE_BYTES, maximum: memoryBytes / PAGE_BYTES });
    this.heap = new Uint8Array(memory.buffer);
    const abort = () => {
      throw new WebAssembly.RuntimeError("QuickJS aborted");
    };
    const host = {
      ...Object.fromEntries(STUBS.map((name) => [name, () => 0])),
      memory,
      abort,
      assertFailed: abort,
      growMemory: (size: number) => {
        if (size >>> 0 > this.heap.length) this.hooks?.onOutOfMemory();
        this.usedBytes = Math.max(this.usedBytes, size);
        return 1;
      },
      shouldInterrupt: () => this.hooks?.onPoll?.(),
      now: () => EPOCH - this.fuel / FUEL_A_MILLISECOND,
      localTime: (_: bigint, tm: Pointer) => this.heap.fill(0, tm, tm + SIZE_OF_TM),
      loadModule: (_: Pointer, __: Pointer, name: Pointer) =>
        this.putText(this.hooks?.loadModule(this.textAt(name)) ?? ""),
      callHost: (_: Pointer, __: Value, count: number, args: Pointer, id: number) =>
        this.functions[id - 1](
          ...Array.from({ length: count }, (_, at) => this.wasm.ArgvGetJSValueConstPointer(args, at)),
        ),
      onRejection: (_: Pointer, promise: bigint, reason: bigint, isHandled: number) => {
        new BigInt64Array(memory.buffer, this.spare, 2).set([promise, reason]);
        this.hooks?.onRejection(this.spare, this.spare + 8, isHandled ? this.wasm.GetTrue() : this.wasm.GetFalse());
      },
    };
    this.wasm = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
    this.initial = { data: this.heap.slice(0, DATA_BYTES), stackPointer: this.wasm.stackPointer.value };
  }

  /** Below zero, the next step throws a WebAssembly.RuntimeError, which no program can catch. */
  get fuel(): number {
    return this.wasm.fuel.value;
  }

  set fuel(units: number) {
    this.wasm.fuel.value = units;
  }

  start(hooks: Hooks): void {
    const { wasm } = this;
    this.hooks = hooks;
    wasm.initialize();
    this.spare = wasm.malloc(32);
    this.runtime = wasm.NewRuntime();
    wasm.RuntimeSetMaxStackSize(this.runtime, STACK_BYTES);
    wasm.RuntimeEnableModuleLoader(this.runtime, 0);
    if (hooks.onPoll) wasm.RuntimeEnableInterruptHandler(this.runtime);
    wasm.trackRejections(this.runtime);
    this.context = wasm.NewContext(this.runtime, 0);
  }

  /** Leaves it as it was when new. Pages that were never used stay untouched, and so cost nothing. */
  wipe(): void {
    this.heap.fill(0, 0, Math.max(this.usedBytes, this.initial.stackPointer)).set(this.initial.data);
    this.wasm.stackPointer.value = this.initial.stackPointer;
    this.usedBytes = 0;
    this.hooks = undefined;
    this.functions.length = 0;
  }

  /** If it throws, so does a host function that returns the result. */
  evaluate(source: string, file: string, isModule = false): Value {
    const bytes = toUtf8(source);
    return this.wasm.Eval(this.context, this.putBytes(bytes), bytes.length, this.putText(file), 0, Number(isModule));
  }

  call(callee: Value, ...args: Value[]): Value {
    const addresses = this.spare + 16;
    new Uint32Array(this.heap.buffer, addresses, 4).set(args);
    return this.wasm.Call(this.context, callee, this.wasm.GetUndefined(), args.length, addresses);
  }

  runJobs(): Value {
    return this.wasm.ExecutePendingJob(this.runtime, -1, this.spare);
  }

  /** Text must hold no NUL. */
  newString(text: string): Value {
    return this.wasm.NewString(this.context, this.putText(text));
  }

  newArrayBuffer(bytes: Uint8Array): Value {
    return this.wasm.NewArrayBuffer(this.context, this.putBytes(bytes), bytes.length);
  }

  newObject(methods: Record<string, HostFunction>): Value {
    const object = this.wasm.NewObject(this.context);
    for (const [name, method] of Object.entries(methods)) {
      const value = this.wasm.NewFunction(this.context, this.putText(name), 0, 0, this.functions.push(method));
      this.wasm.SetProp(this.context, object, this.newString(name), value);
    }
    return object;
  }

  /** An argument lasts only for its call, unless it is kept. */
  keep(value: Value): Value {
    return this.wasm.DupValuePointer(this.context, value);
  }

  release(value: Value): void {
    this.wasm.FreeValuePointer(this.context, value);
  }

  numberOf(value: Value): number {
    return this.wasm.GetFloat64(this.context, value);
  }

  /** Up to the first NUL. */
  stringOf(value: Value): string {
    const pointer = this.wasm.GetString(this.context, value);
    const text = this.textAt(pointer);
    this.wasm.FreeCString(this.context, pointer);
    return text;
  }

  private textAt(pointer: Pointer): string {
    return fromUtf8(this.heap.subarray(pointer, this.heap.indexOf(0, pointer)));
  }

  private putText(text: string): Pointer {
    return this.putBytes(toUtf8(text));
  }

  private putBytes(bytes: Uint8Array): Pointer {
    const pointer = this.wasm.malloc(bytes.length + 1);
    this.heap.set(bytes, pointer);
    this.heap[pointer + bytes.length] = 0;
    return pointer;
  }
}
