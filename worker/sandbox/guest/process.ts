// The globals `process` and `console`.
import { EventEmitter, nextTick } from "./events.ts";
import { CASES_FILE, createReadStream, FOLDER, resolve } from "./fs.ts";
import { PROGRAM_FILE, partial } from "./host.ts";
import { inspect } from "./inspect.ts";
import { Writable, write } from "./streams.ts";
import { format } from "./util.ts";

const started = Date.now();
export const performance = partial("performance", { now: () => Date.now() - started });

const hrtime = ([seconds, nanoseconds] = [0, 0]) => {
  const milliseconds = performance.now() - 1000 * seconds - nanoseconds / 1e6;
  return [Math.floor(milliseconds / 1000), 1e6 * (milliseconds % 1000)];
};

let isExiting = false;

function exit(status?: number): never {
  process.exitCode = status ?? process.exitCode;
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", process.exitCode ?? 0);
  }
  return host.end("exit", Number(process.exitCode) & 0xff);
}

const stdin = Object.assign(createReadStream(0), { fd: 0 });

export const process = Object.assign(partial("process", new EventEmitter()), {
  argv: ["/usr/bin/node", resolve(PROGRAM_FILE), CASES_FILE],
  env: {},
  platform: "linux",
  version: "v20.0.0",
  versions: partial("process.versions", { node: "20.0.0" }),
  exitCode: undefined as number | undefined,
  stdin,
  stdout: new Writable(1),
  stderr: new Writable(2),
  openStdin: () => stdin.resume(),
  cwd: () => FOLDER,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(1e6 * performance.now()) }),
  nextTick,
  exit,
});

/** After this many, what goes to stderr is not laid out, so that debugging there costs a program little fuel. */
const CAREFUL_ERRORS = 200;
let errors = 0;

const log = (...values: unknown[]) => write(1, `${format(...values)}\n`);

function error(...values: unknown[]): void {
  const plain =
    errors++ < CAREFUL_ERRORS ? values : values.map((value) => (Array.isArray(value) ? `[${value}]` : value));
  write(2, `${format(...plain)}\n`);
}

function table(data: unknown): void {
  host.miss("the exact layout of console.table");
  const rows = Object.entries(Object(data)).map(([key, row]) => [
    key,
    ...(typeof row === "object" && row ? Object.values(row) : [row]).map((cell) => inspect(cell)),
  ]);
  log(["(index)", ...rows.map((cells) => cells.join(" │ "))].map((line) => `│ ${line} │`).join("\n"));
}

const stopwatches = new Map<string, number>();
const counts = new Map<string, number>();

export const console = partial("console", {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  trace: error,
  table,
  clear() {},
  dir: (...args: Parameters<typeof inspect>) => log(inspect(...args)),
  assert: (holds: unknown, ...values: unknown[]) => void (holds || error("Assertion failed", ...values)),
  count: (label = "default") => log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  time: (label = "default") => void stopwatches.set(label, Date.now()),
  timeEnd: (label = "default") => log(`${label}: ${Date.now() - (stopwatches.get(label) ?? Date.now())}ms`),
});
