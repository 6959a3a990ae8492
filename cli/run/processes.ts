// What Linux's /proc tells about a program's processes. Elsewhere it tells nothing.
import { existsSync, readdirSync, readFileSync } from "node:fs";

export const CAN_WATCH = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

/** A process may end at any moment, so every look at one may fail. */
function unlessGone<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const readProc = (pid: number, file: string): string =>
  unlessGone(() => readFileSync(`/proc/${pid}/${file}`, "latin1")) ?? "";

/** Of one of our own open files. */
export function positionIn(descriptor: number): number | undefined {
  const found = /^pos:\s*(\d+)/.exec(readProc(process.pid, `fdinfo/${descriptor}`));
  return found ? Number(found[1]) : undefined;
}

export const kill = (pid: number): boolean => unlessGone(() => process.kill(pid, "SIGKILL")) ?? false;

/** A process and its descendants, up to a little over `most` of them. */
export function familyOf(pid: number, most: number): number[] {
  const family = [pid];
  for (let at = 0; at < family.length && family.length <= most; at++) {
    for (const thread of unlessGone(() => readdirSync(`/proc/${family[at]}/task`)) ?? [])
      family.push(...(readProc(family[at], `task/${thread}/children`).match(/\d+/g) ?? []).map(Number));
  }
  return family;
}

/** In bytes. Pages of libraries are shared with everyone, and do not count. */
export function memoryOf(pid: number): number {
  const sizes = readProc(pid, "status").matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm);
  return [...sizes].reduce((sum, [, kilobytes]) => sum + 1024 * Number(kilobytes), 0);
}

/** Ends the processes that left the program's group, and any that they start meanwhile. */
export function killStrays(isStray: (pid: number) => boolean): void {
  for (let round = 0; CAN_WATCH && round < 100; round++) {
    const strays = readdirSync("/proc")
      .map(Number)
      .filter((pid) => pid > 0 && isStray(pid));
    if (strays.length === 0) return;
    strays.forEach(kill);
  }
}
