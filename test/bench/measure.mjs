import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const COMMAND = resolve("dist/cli/main.js");
export const MIB = 2 ** 20;

const folder = mkdtempSync(join(tmpdir(), "slide2048-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
export const inScratch = (name) => join(folder, name);

/** Runs a program with its output going to a file, and returns the milliseconds it took. */
export function timeProcess(file, args, { output = inScratch("output"), status = 0 } = {}) {
  const descriptor = openSync(output, "w");
  const start = performance.now();
  const result = spawnSync(file, args, { stdio: ["ignore", descriptor, "pipe"] });
  const elapsed = performance.now() - start;
  closeSync(descriptor);
  if (result.status !== status) throw new Error(`${args.join(" ")} exited ${result.status}: ${result.stderr}`);
  return elapsed;
}

export const timeNode = (args, options) => timeProcess(process.execPath, args, options);

export async function median(runs, measure) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure());
  return values.sort((a, b) => a - b)[runs >> 1];
}

export function casesFile(count) {
  const output = inScratch(`${count}.in`);
  if (!existsSync(output)) timeNode(["test/bench/make-cases.mjs", count], { output });
  return output;
}

const baselines = new Map();

/** The baseline solver's time on that many cases, and the file with its answers. */
export async function baseline(count) {
  if (!baselines.has(count)) {
    const answers = inScratch(`${count}.ans`);
    const time = await median(3, () => timeNode(["test/bench/baseline.mjs", casesFile(count)], { output: answers }));
    baselines.set(count, { time, answers });
  }
  return baselines.get(count);
}

export function assertSameFile(actual, expected) {
  if (!readFileSync(actual).equals(readFileSync(expected))) throw new Error(`${actual} differs from ${expected}`);
}

/** The command's peak resident memory in MB, with a file piped to it that many times over. */
export async function peakOfCommand(file, times) {
  const report = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  // Through a shell, because a child inherits its parent's peak.
  const script = `for i in $(seq ${times}); do cat "$1"; done | "$2" --import "$3" "$4" -`;
  const child = spawn("sh", ["-c", script, "-", file, process.execPath, report, COMMAND], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [kilobytes] = await once(child.stderr, "data");
  return (Number(kilobytes) * 1024) / 1e6;
}

/** Prints a figure beside its floor, and a miss fails the run. A goal is what we aim for beyond that floor. */
export function report(name, value, unit, { atLeast, atMost, goal } = {}) {
  const isMissed = value < atLeast || value > atMost || Number.isNaN(value);
  const target = atLeast ? `at least ${atLeast}` : atMost && `at most ${atMost}`;
  const figure = `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0).padStart(8)} ${unit}`;
  const verdict = target ? `${isMissed ? "MISSED" : "met"}: ${target}${goal ? ` (goal: ${goal})` : ""}` : "";
  console.log(`${name.padEnd(64)}${figure.padEnd(18)}${verdict}`);
  if (isMissed) process.exitCode = 1;
}
