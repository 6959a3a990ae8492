// A class run's folder on the disk, which one run at a time may use.
import { createHash } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimes,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunFolder } from "../worker/core/class/index.ts";
import { onExit } from "./cleanup.ts";
import { warn } from "./io.ts";
import { hasEnded } from "./process/processes.ts";
import { attempt, UsageError } from "./usage-error.ts";

const LOCK = /^\.lock-(\w+)-(\d+)$/;
const MACHINE = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
/** A run touches its lock this often. Only so can we tell a dead run on another machine, or a pid that is used again. */
const TOUCH_MS = 5000;
const STALE_MS = 60_000;
const TRIES = 4;

/** The pid of another run that is alive. The locks of dead ones are removed. */
function otherRunIn(folder: string, own: string): string | undefined {
  return readdirSync(folder).flatMap((name) => {
    const [, machine, pid] = LOCK.exec(name) ?? [];
    if (!pid || name === own) return [];
    const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - touched < STALE_MS && (machine !== MACHINE || !hasEnded(Number(pid)))) return pid;
    rmSync(join(folder, name), { force: true });
    return [];
  })[0];
}

/** Until the command ends. Each run puts down its own file and then looks for others, so two never both go on. */
async function lockFolder(folder: string): Promise<void> {
  const own = `.lock-${MACHINE}-${process.pid}`;
  const path = join(folder, own);
  for (let tries = 1; ; tries++) {
    const unlock = onExit(() => rmSync(path, { force: true }));
    attempt(`write in ${folder}`, () => writeFileSync(path, ""));
    const other = otherRunIn(folder, own);
    if (!other) break;
    unlock();
    if (tries === TRIES)
      throw new UsageError(
        `another run (process ${other}) is using ${folder}; wait for it to end, or give another --out`,
      );
    // Two that start together both step back, and then one comes first.
    await sleep(100 * Math.random());
  }
  setInterval(() => utimes(path, new Date(), new Date(), () => {}), TOUCH_MS).unref();
}

function refuseStrangers(folder: string): void {
  if (existsSync(join(folder, "run.json"))) return;
  const paths = ["gradebook.csv", "summary.html", "feedback", "results.jsonl"].map((name) => join(folder, name));
  const stranger = paths.find(existsSync);
  if (stranger) throw new UsageError(`${stranger} is from no class run, and would be overwritten; give another --out`);
}

const makeFolder = (path: string) => attempt(`make ${path}`, () => mkdirSync(path, { recursive: true }));

export async function openRunFolder(path: string): Promise<RunFolder> {
  makeFolder(path);
  await lockFolder(path);
  refuseStrangers(path);
  const pathOf = (name: string) => join(path, name);
  // Windows does not replace a file that a spreadsheet has open.
  const rename = (name: string, newName: string) =>
    attempt(`replace ${pathOf(newName)} (is it open in another program?)`, () =>
      renameSync(pathOf(name), pathOf(newName)),
    );
  return {
    pathOf,
    isForCommand: true,
    isOnWindows: process.platform === "win32",
    read: (name) =>
      existsSync(pathOf(name)) ? attempt(`read ${pathOf(name)}`, () => readFileSync(pathOf(name))) : undefined,
    write(name, content) {
      makeFolder(dirname(pathOf(name)));
      attempt(`write ${pathOf(name)}`, () => writeFileSync(pathOf(".writing"), content));
      rename(".writing", name);
    },
    append: (name, text) => attempt(`write in ${path}`, () => appendFileSync(pathOf(name), text)),
    rename,
    remove: (name) => attempt(`remove ${pathOf(name)}`, () => rmSync(pathOf(name))),
    warn,
  };
}
