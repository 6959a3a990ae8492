// What Linux's /proc tells about a program's processes. Elsewhere it tells nothing.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { sumOf } from "../../worker/core/puzzle/index.ts";
import { codeOf } from "../usage-error.ts";

export const CAN_WATCH = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);
/** /proc counts time in hundredths of a second on every machine that Node runs on. */
const TICK_MS = 10;

/** A process or a file may go at any moment, so every look at one may fail. */
export function unlessGone<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const readProc = (pid: number, file: string): string =>
  unlessGone(() => readFileSync(`/proc/${pid}/${file}`, "latin1")) ?? "";

const listProc = (pid: number, folder: string) => unlessGone(() => readdirSync(`/proc/${pid}/${folder}`)) ?? [];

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
    for (const thread of listProc(family[at], "task"))
      family.push(...(readProc(family[at], `task/${thread}/children`).match(/\d+/g) ?? []).map(Number));
  }
  return family;
}

/** From the state on, since the name before it may hold spaces. See proc_pid_stat(5). */
const fieldsOf = (stat: string) => stat.slice(stat.lastIndexOf(")") + 2).split(" ");

/** A zombie has ended too: it only waits for its parent to notice. */
export function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return fieldsOf(readProc(pid, "stat"))[0] === "Z";
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** In milliseconds: user and system time, its own and that of its children that have ended. */
export const cpuTimeOf = (pid: number): number =>
  TICK_MS * sumOf(fieldsOf(readProc(pid, "stat")).slice(11, 15).map(Number));

/** Whether one of its threads runs, waits only for a core or for the disk, or has been paused from outside. */
export const wantsToRun = (pid: number): boolean =>
  listProc(pid, "task").some((thread) => /[RDT]/.test(fieldsOf(readProc(pid, `task/${thread}/stat`))[0]));

const bytesIn = (text: string, sizes: RegExp) =>
  sumOf([...text.matchAll(sizes)].map(([, kilobytes]) => 1024 * Number(kilobytes)));

/** In bytes, without the pages of libraries. Quick, but a page that it shares with its parent counts for both. */
export const roughMemoryOf = (pid: number): number =>
  bytesIn(readProc(pid, "status"), /^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm);

/** The same, with each shared page divided among those that share it. Slow, and only for the process's own user. */
export function memoryOf(pid: number): number {
  const sizes = readProc(pid, "smaps_rollup");
  if (sizes === "") return roughMemoryOf(pid);
  // Before Linux 5.3 there is only the total, which includes a share of the libraries.
  return bytesIn(
    sizes,
    sizes.includes("Pss_Anon") ? /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)/gm : /^(?:Swap)?Pss:\s*(\d+)/gm,
  );
}

/** The bytes in temporary files that are open but have no name, and so are in no folder. */
export function unnamedFileBytesOf(family: number[]): number {
  const open = family.flatMap((pid) =>
    listProc(pid, "fd").flatMap((descriptor) => unlessGone(() => statSync(`/proc/${pid}/fd/${descriptor}`)) ?? []),
  );
  const unnamed = open.filter((file) => file.isFile() && file.nlink === 0);
  return sumOf([...new Map(unnamed.map(({ ino, size }) => [ino, size])).values()]);
}

/** In a container, even root may look into another user's process only as that user. */
export function lookAs<T>(user: number | undefined, look: () => T): T {
  if (user === undefined) return look();
  process.setegid?.(user);
  process.seteuid?.(user);
  try {
    return look();
  } finally {
    process.seteuid?.(process.getuid?.() ?? 0);
    process.setegid?.(process.getgid?.() ?? 0);
  }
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
