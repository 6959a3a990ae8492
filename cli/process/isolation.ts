import type { Note } from "../../worker/core/puzzle/index.ts";
import { CAN_WATCH, readProc } from "./processes.ts";
import { SCRATCH_VARIABLE, type Workspace } from "./workspace.ts";

/** What stands between a program and the machine. */
export interface Isolation {
  kind: "bubblewrap" | "user" | "none";
  wrap(command: string[], workspace: Workspace): string[];
  /** The user and group to run as. */
  user?: number;
  /** Recognises a process that the program left behind, if any can be left. */
  isStray?(pid: number, workspace: Workspace): boolean;
  /** For every report: what the isolation lacks. */
  notes: Note[];
}

export const noIsolation = (why: string): Isolation => ({
  kind: "none",
  wrap: (command) => command,
  isStray: (pid, { scratch }) =>
    readProc(pid, "environ").includes(Buffer.from(`${SCRATCH_VARIABLE}=${scratch.work}\0`).toString("latin1")),
  notes: [
    {
      code: "not-isolated",
      message: `The program ran with no isolation, because ${why}. It could reach the files and the network of whoever ran it.`,
    },
  ],
});

const NOT_WATCHED: Note = {
  code: "memory-not-watched",
  message:
    "Memory cannot be watched on this system, so the memory limit was not applied. Time was measured by the clock.",
};

/** For every report: what was lacking when its program ran. */
export const notesOn = ({ notes }: Isolation): Note[] => (CAN_WATCH ? notes : [...notes, NOT_WATCHED]);
