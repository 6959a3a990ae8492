// The Python worker: one CPython, whose memory and files are put back before each run. It has an opaque origin and no
// network, so all that it needs comes in its first message.
import { type LockfileInfo, loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { RUN_LIMITS } from "../../../../worker/core/grade/index.ts";
import { fromUtf8, joinBytes } from "../../../../worker/core/puzzle/index.ts";
import { Disk, type FileSystem } from "./disk.ts";
import { Pilot } from "./game.ts";
import launcher from "./launcher.py?raw";
import type { GuestMessage, PythonEnding, PythonEngine, RunEnd, RunOrder } from "./protocol.ts";
import { WorkClock } from "./work-clock.ts";

const SIGALRM = 14;
const PAGE_BYTES = 65_536;
/** Python asks for signals every few microseconds, and reading the clock is slow. */
const ASKS_PER_CLOCK_READING = 4;
const CASES_FILE = "cases.txt";

/** The parts of Emscripten's module that are used here. Pyodide does not promise them, so its version is pinned. */
interface Emscripten {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(pointer: number): number;
}

/** Thrown through CPython, which cannot catch it. */
class RunHalt {
  readonly ending: PythonEnding;

  constructor(ending: PythonEnding) {
    this.ending = ending;
  }
}

function halt(ending: PythonEnding): never {
  throw new RunHalt(ending);
}

function endingOf(error: unknown): PythonEnding {
  if (error instanceof RunHalt) return error.ending;
  const { name, status } = Object(error);
  if (name === "ExitStatus") return Number(status);
  // The browser's own stack ran out. Firefox calls that an InternalError.
  return name === "RangeError" || name === "InternalError" ? "stack" : "crash";
}

/** A refusal becomes Python's MemoryError. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > RUN_LIMITS.memoryBytes) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

async function load({ wasm, library, snapshot }: PythonEngine) {
  // Pyodide takes its two files only by fetch. If its WebAssembly fails, it only warns, and then waits for ever.
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : "");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  const { warn } = console;
  console.warn = (error) => error instanceof Error && send({ kind: "failed", reason: error.message });
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "https://python.invalid/",
    lockFileContents: { info: info as LockfileInfo, packages: {} },
    jsglobals: {},
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  console.warn = warn;
  const python = (pyodide as unknown as { _module: Emscripten })._module;
  const runPython = (code: string) => python._PyRun_SimpleString(python.stringToNewUTF8(code));
  if (!snapshot) runPython(launcher);
  const newSnapshot = snapshot ? undefined : (pyodide.makeMemorySnapshot().buffer as ArrayBuffer);
  if (runPython("hide_pyodide()") !== 0) throw new Error("The launcher did not load.");
  return { pyodide, python, runPython, newSnapshot };
}

async function startInterpreter(engine: PythonEngine) {
  limitMemory();
  const { pyodide, python, runPython, newSnapshot } = await load(engine);
  let clock = new WorkClock();
  let deadline = Infinity;
  let asks = 0;
  // With no shared memory, nobody else can raise a signal during a run. So the "buffer" looks at the clock itself.
  const alarm = {
    get 0() {
      if (++asks % ASKS_PER_CLOCK_READING !== 0 || clock.read() < deadline) return 0;
      deadline = Infinity;
      return SIGALRM;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(alarm as unknown as Int32Array);

  let print = (_descriptor: number, _bytes: Uint8Array) => {};
  const disk = new Disk(python.FS, {
    devices: {
      stdout: (bytes) => print(1, bytes),
      stderr: (bytes) => print(2, bytes),
      ending: (bytes) => halt(JSON.parse(fromUtf8(bytes))),
    },
    onFull: () => halt("files"),
  });
  /** As it was just before the first run. */
  let memory: Uint8Array | undefined;
  const stack = python.stackSave();

  const pilot = new Pilot();

  function run(order: RunOrder, onPrint: typeof print): RunEnd {
    const { files, folder, entry, isHarness, input, milliseconds, game } = order;
    let printed = 0;
    if (game) pilot.catchUp(game);
    print = (descriptor, bytes) => {
      printed += bytes.length;
      if (printed > RUN_LIMITS.outputBytes) halt("output");
      onPrint(descriptor, bytes);
      if (!game || descriptor !== 1) return;
      for (const next of pilot.ordersAfter(bytes)) {
        disk.addInput(next ?? halt(0));
        deadline = Math.min(clock.read() + milliseconds, game.milliseconds);
      }
    };
    if (memory) python.HEAPU8.set(memory);
    python.stackRestore(stack);
    disk.prepare(files, folder, CASES_FILE, input);
    deadline = Infinity;
    // To compile the harness takes longer than most runs of it.
    if (!memory && isHarness) runPython(`compile_file(${JSON.stringify(entry)})`);
    memory ??= python.HEAPU8.slice();
    clock = new WorkClock();
    deadline = milliseconds;
    let ending: PythonEnding = "crash";
    try {
      runPython(`run(${JSON.stringify([entry, CASES_FILE])}, is_harness=${isHarness ? "True" : "False"})`);
    } catch (error) {
      ending = endingOf(error);
    }
    const worked = clock.read();
    // After a crash of the interpreter itself, even the state outside its memory may be broken.
    return ending === "crash" ? { ending, worked } : { ending, worked, ...disk.clean() };
  }
  return { run, newSnapshot };
}

const NEWLINE = 10;
/** So many lines are sent one by one, so that a hang loses none. A flood after them is sent in blocks. */
const SINGLE_LINES = 5000;
const BLOCK_BYTES = 16_384;

const send = (message: GuestMessage) => postMessage(message);

class Printer {
  private pieces: Uint8Array[] = [];
  private bytes = 0;
  private descriptor = 1;
  private sent = 0;

  write(descriptor: number, piece: Uint8Array): void {
    if (descriptor !== this.descriptor) this.flush();
    this.descriptor = descriptor;
    this.pieces.push(piece);
    this.bytes += piece.length;
    if (this.bytes >= BLOCK_BYTES || (this.sent < SINGLE_LINES && piece.includes(NEWLINE))) this.flush();
  }

  flush(): void {
    if (this.bytes === 0) return;
    send({ kind: "printed", descriptor: this.descriptor, bytes: joinBytes(this.pieces) });
    this.pieces = [];
    this.bytes = 0;
    this.sent++;
  }
}

export async function start(engine: PythonEngine): Promise<void> {
  const { run, newSnapshot } = await startInterpreter(engine);
  self.onmessage = ({ data }: MessageEvent<RunOrder>) => {
    const printer = new Printer();
    const result = run(data, (descriptor, bytes) => printer.write(descriptor, bytes));
    printer.flush();
    send({ kind: "ended", ...result });
  };
  send({ kind: "ready", snapshot: newSnapshot });
}
