// Gradescope's containers are not made for bubblewrap, so there a program runs as another user, under a seccomp filter.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Note } from "../../worker/core/puzzle/index.ts";
import { type Isolation, noIsolation } from "../process/isolation.ts";
import { readProc } from "../process/processes.ts";
import { programsNamed } from "../process/tools.ts";

const NETWORK_OPEN: Note = {
  code: "network-not-blocked",
  message: "The network could not be blocked on this machine, so the program could reach it.",
};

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
  const notes = blocker ? [] : [NETWORK_OPEN];
  if (user === undefined) {
    const message = "The program could not be run as another user, so it could reach the grader's files.";
    return { ...noIsolation(""), wrap, notes: [{ code: "not-isolated", message }, ...notes] };
  }
  const isAlive = new RegExp(`^State:\\s+[^Z\\s][^]*^Uid:\\s+${user}\\s`, "m");
  return { kind: "user", user, wrap, notes, isStray: (pid) => isAlive.test(readProc(pid, "status")) };
}
