// One run at a time in a folder. Each run puts down its own file and then looks for others, so two never both go on.
import { createHash } from "node:crypto";
import { readdirSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "../cleanup.ts";
import { hasEnded } from "../process/processes.ts";
import { attempt, UsageError } from "../usage-error.ts";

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

/** Holds the folder until the command ends. */
export async function lockFolder(folder: string): Promise<void> {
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
