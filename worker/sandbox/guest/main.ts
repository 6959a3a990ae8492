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
class Stream extends EventEmitter {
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
  stream: partial("stream", Stream),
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

function require(name: string): object {
  const module = moduleNamed(name);
  if (module) return module;
  throw Object.assign(new MissingFeature(`the module "${name}"`), { code: "MODULE_NOT_FOUND" });
}

/** How the modules below reach `require`, which an ES module must not see. */
const REQUIRE = "slide2048.require";

/** An ES module that offers what `require` does. */
function sourceOfModule(name: string): string {
  const members = Object.keys(moduleNamed(name) ?? {}).join();
  return `const module = globalThis[Symbol.for("${REQUIRE}")](${JSON.stringify(name)});
    export default module; export const { ${members} } = module;`;
}

const source: string = JSON.parse(host.source()).replace(/^#!/, "//");
const PLACE = new RegExp(`${PROGRAM_FILE}:(\\d+)`);
const evaluate = (text: string, isModule: boolean) => host.evaluate(JSON.stringify(text), isModule);

const framesOf = (error: unknown) =>
  error instanceof Error ? (error.stack ?? "").split("\n").filter((frame) => PLACE.test(frame)) : [];

/** Undefined if it is not in the program's own text. */
const lineOf = (error: unknown): string | undefined =>
  source.split("\n")[Number(PLACE.exec(framesOf(error)[0])?.[1]) - 1];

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
    evaluate(`Object.assign(import.meta, ${JSON.stringify(meta)}); ${source}`, true);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const [, member, module] = /^Could not find export '(.*)' in module '(.*)'/.exec(error.message) ?? [];
    if (member) throw new MissingFeature(`${module}.${member}`);
    if (!("fileName" in error) || error.fileName !== PROGRAM_FILE) throw error;
    refuse(/^[ \t]*(import|export)\b/m.test(source) || lineOf(scriptError) === undefined ? error : scriptError);
  }
}

function runProgram(): void {
  let script: Callback;
  try {
    script = evaluate(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, false) as Callback;
  } catch (error) {
    runAsModule(error);
    return;
  }
  const module = partial("module", { id: ".", exports: {}, filename: process.argv[1], parent: null });
  script.call(
    module.exports,
    module.exports,
    partial("require", Object.assign(require, { main: module })),
    module,
    module.filename,
    FOLDER,
  );
}

function onUnhandled(reason: unknown, promise: object): void {
  if (!process.emit("unhandledRejection", reason, promise)) throw reason;
}

host.hook(trackRejection, sourceOfModule);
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
