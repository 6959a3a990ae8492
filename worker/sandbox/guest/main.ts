// Runs the submission as `node solution.js cases.txt` would.
import { Buffer, TextDecoder, TextEncoder } from "./buffer.ts";
import { type Callback, Emitter, EventEmitter, once, runLoop, timing, trackRejection } from "./events.ts";
import { FOLDER, fs, path } from "./fs.ts";
import { featureMissedBy, lacks, MissingFeature, PROGRAM_FILE, partial } from "./host.ts";
import { inspect } from "./inspect.ts";
import { console, performance, process } from "./process.ts";
import { readline, write } from "./streams.ts";
import { assert, structuredClone, util } from "./util.ts";
import { behaveAsV8 } from "./v8.ts";

/** Old programs make one only to hand it to readline as an output that goes nowhere. */
class BareStream extends EventEmitter {
  write(): void {}
}

const MODULES: Record<string, object> = {
  fs,
  readline,
  util,
  path,
  process,
  console,
  "fs/promises": fs.promises,
  "readline/promises": readline,
  assert,
  buffer: partial("buffer", { Buffer }),
  events: partial("events", Object.assign(Emitter, { EventEmitter: Emitter, once })),
  module: partial("module", { createRequire: () => require }),
  stream: partial("stream", BareStream),
  url: partial("url", {
    fileURLToPath: (url: unknown) => String(url).replace("file://", ""),
    pathToFileURL: (file: string) => ({ href: `file://${path.resolve(file)}` }),
  }),
  os: partial("os", { EOL: "\n" }),
  perf_hooks: partial("perf_hooks", { performance }),
  timers: partial("timers", { ...timing }),
};

const moduleNamed = (name: string): object | undefined => {
  const key = name.replace(/^node:/, "");
  return Object.hasOwn(MODULES, key) ? MODULES[key] : undefined;
};

const IS_ES_MODULE = /^[ \t]*(import|export)\b/m;
const textOf = (file: string): string | undefined => JSON.parse(host.readFile(file))?.replace(/^#!/, "//");
const evaluate = (text: string, file: string, isModule = false) => host.evaluate(JSON.stringify(text), file, isModule);

/** The submission's own modules that have been loaded, by their paths from the program's folder. */
const loaded = new Map<string, { exports: object }>();

/** Throws if it does not compile. Otherwise it gives the function that runs the file. */
function compileScript(text: string, file: string): () => void {
  const script = evaluate(`(function (exports, require, module, __filename, __dirname) {${text}\n})`, file) as Callback;
  return () => {
    const filename = path.resolve(file);
    const parent = loaded.get(PROGRAM_FILE) ?? null;
    const module = partial("module", { id: parent ? filename : ".", exports: {}, filename, parent });
    loaded.set(file, module);
    const ownRequire = Object.assign((name: string) => require(name, file), { main: parent ?? module });
    const { exports } = module;
    script.call(exports, exports, partial("require", ownRequire), module, filename, path.dirname(filename));
  };
}

function requireFile(start: string): object | undefined {
  for (const file of ["", ".js", ".json", "/index.js"].map((ending) => start + ending)) {
    const text = loaded.has(file) ? undefined : textOf(file);
    if (text !== undefined && file.endsWith(".json")) loaded.set(file, { exports: JSON.parse(text) });
    else if (text !== undefined) compileScript(text, file)();
    if (loaded.has(file)) return loaded.get(file)?.exports;
  }
  return undefined;
}

function require(name: string, from = PROGRAM_FILE): object {
  const module = name.startsWith(".") ? requireFile(path.join(path.dirname(from), name)) : moduleNamed(name);
  if (module !== undefined) return module;
  throw Object.assign(new MissingFeature(`the module "${name}"`), { code: "MODULE_NOT_FOUND" });
}

/** How the modules below reach `require`, which an ES module must not see. */
const REQUIRE = "slide2048.require";

/** The submission's own ES module, or one that offers what `require` does. */
function sourceOfModule(name: string): string {
  const text = textOf(name);
  if (text !== undefined && IS_ES_MODULE.test(text)) return text;
  const members = Object.keys(moduleNamed(name) ?? {}).join();
  return `const module = globalThis[Symbol.for("${REQUIRE}")](${JSON.stringify(text === undefined ? name : `./${name}`)});
    export default module; export const { ${members} } = module;`;
}

const source: string = JSON.parse(host.source()).replace(/^#!/, "//");
/** A frame in one of the submission's files, such as "at merge (lib/board.js:3:9)". */
const PLACE = /([^\s(]+\.[cm]?js):(\d+)/;

const framesOf = (error: unknown) =>
  error instanceof Error ? (error.stack ?? "").split("\n").filter((frame) => PLACE.test(frame)) : [];

/** Undefined if it is not in the submission's own text. */
function lineOf(error: unknown): string | undefined {
  const [, file, line] = PLACE.exec(framesOf(error)[0]) ?? [];
  return file && (file === PROGRAM_FILE ? source : textOf(file))?.split("\n")[Number(line) - 1];
}

/** As Node does: the line, the error, and the program's own frames. */
function complain(error: unknown): void {
  const frames = framesOf(error);
  const line = lineOf(error);
  const place = line === undefined ? [] : [PLACE.exec(frames[0])?.[0], line.slice(0, 200), ""];
  const message = error instanceof Error ? error : `Uncaught ${inspect(error)}`;
  write(2, `${[...place, message, ...frames.slice(0, 10)].join("\n")}\n`);
}

function crash(error: unknown): never {
  complain(error);
  const feature = featureMissedBy(error, lineOf(error) ?? "");
  if (feature) host.end("missing", feature);
  if (/^InternalError: (out of memory|string too long)/.test(String(error))) host.end("memory", "");
  return process.exit(1);
}

function refuse(error: unknown): never {
  complain(error);
  return host.end("syntax", "");
}

/** A script that does not compile may be an ES module. */
function runAsModule(scriptError: unknown): void {
  try {
    const meta = { url: `file://${process.argv[1]}`, filename: process.argv[1], dirname: FOLDER };
    evaluate(`Object.assign(import.meta, ${JSON.stringify(meta)}); ${source}`, PROGRAM_FILE, true);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const [, member, module] = /^Could not find export '(.*)' in module '(.*)'/.exec(error.message) ?? [];
    if (member) throw new MissingFeature(`${module}.${member}`);
    if (!("fileName" in error) || error.fileName !== PROGRAM_FILE) throw error;
    refuse(IS_ES_MODULE.test(source) || lineOf(scriptError) === undefined ? error : scriptError);
  }
}

function runProgram(): void {
  let run: () => void;
  try {
    run = compileScript(source, PROGRAM_FILE);
  } catch (error) {
    run = () => runAsModule(error);
  }
  run();
}

function onUnhandled(reason: unknown, promise: object): void {
  if (!process.emit("unhandledRejection", reason, promise)) throw reason;
}

host.hook(trackRejection, sourceOfModule, () => framesOf(new Error()).slice(0, 3).join("\n"));
behaveAsV8(source);
Object.assign(globalThis, timing, {
  global: globalThis,
  console,
  process,
  performance,
  Buffer,
  TextDecoder,
  TextEncoder,
  structuredClone,
  queueMicrotask: (task: Callback) => void Promise.resolve().then(() => task()),
  [Symbol.for(REQUIRE)]: require,
});
lacks(
  "",
  globalThis,
  `Intl URL URLSearchParams fetch Request Response Headers FormData Blob File atob btoa crypto WebAssembly Atomics navigator
  AbortController AbortSignal Event CustomEvent EventTarget DOMException MessageChannel BroadcastChannel
  ReadableStream WritableStream TransformStream TextDecoderStream TextEncoderStream PerformanceObserver`,
);

for (let isFirst = true; ; isFirst = false) {
  try {
    if (isFirst) runProgram();
    runLoop(onUnhandled);
    process.emit("beforeExit", 0);
    process.exit();
  } catch (error) {
    if (!process.emit("uncaughtException", error)) crash(error);
  }
}
