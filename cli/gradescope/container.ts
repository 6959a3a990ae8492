// Gradescope's container: its memory, and isolation. Bubblewrap does not work there, so a program runs as another user,
// under a seccomp filter.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { note } from "../../worker/core/report/messages/index.ts";
import { type Isolation, noIsolation } from "../process/isolation.ts";
import { readProc } from "../process/processes.ts";
import { programsNamed } from "../process/tools.ts";

/** A number that is nobody's, so that every process with it is the student's. */
function unusedId(): number {
  const id = randomInt(40_000, 60_000);
  return spawnSync("id", [String(id)]).status === 0 ? unusedId() : id;
}

export function asOtherUser(): Isolation {
  const id = unusedId();
  const user = spawnSync("true", { uid: id, gid: id }).status === 0 ? id : undefined;
  const filter = readFileSync(new URL("no-network.py", import.meta.url), "utf8");
  const blocker = programsNamed("python3")
    .map((python) => [python, "-I", "-S", "-c", filter])
    .find(([file, ...args]) => spawnSync(file, [...args, "true"], { uid: user, gid: user, cwd: "/" }).status === 0);

  const wrap = (command: string[]) => [...(blocker ?? []), ...command];
  const notes = blocker ? [] : [note("network-not-blocked")];
  if (user === undefined) return { ...noIsolation(""), wrap, notes: [note("no-other-user"), ...notes] };
  const isAlive = new RegExp(`^State:\\s+[^Z\\s][^]*^Uid:\\s+${user}\\s`, "m");
  return { kind: "user", user, wrap, notes, isStray: (pid) => isAlive.test(readProc(pid, "status")) };
}

const MIB = 2 ** 20;
const DEFAULT_CONTAINER = 768 * MIB;
/** For the grader itself, and for Gradescope's own harness. */
const RESERVE = 192 * MIB;
const MOST_FOR_A_BUILD = 2048 * MIB;
/** A container that reports this much has no limit that we can see. */
const NO_LIMIT = 2 ** 40;

/** A build must be stopped by us, with a verdict, before the container is ended for it with none. */
export function buildMemoryIn(containerBytes?: number): number {
  const container = containerBytes && containerBytes < NO_LIMIT ? containerBytes : DEFAULT_CONTAINER;
  return Math.min(MOST_FOR_A_BUILD, Math.max(container / 2, container - RESERVE));
}
