import type { Note } from "../../worker/core/puzzle/issue.ts";
import { CAN_WATCH, readProc } from "./processes.ts";
import type { Scratch } from "./scratch.ts";

/** Where a command runs, and what it needs to see. */
export interface Site {
  scratch: Scratch;
  cwd: string;
  /** Programs that need the folders they are installed in. */
  tools: string[];
  /** Other files and folders, to read only. */
  exposed?: string[];
  env?: NodeJS.ProcessEnv;
  /** Set once its program is seen to open /dev/stdout by name. */
  needsPipe?: boolean;
}

/** What stands between a program and the machine. */
export interface Isolation {
  kind: "bubblewrap" | "user" | "none";
  wrap(command: string[], site: Site): string[];
  /** The user and group to run as. */
  user?: number;
  /** Recognises a process that the program left behind, if any can be left. */
  isStray?(pid: number, site: Site): boolean;
  /** For every report: what the isolation lacks. */
  notes: Note[];
}

/** Set for every program, and inherited by what it starts. */
export const MARK = "SLIDE2048_SCRATCH";

export const noIsolation = (why: string): Isolation => ({
  kind: "none",
  wrap: (command) => command,
  isStray: (pid, { scratch }) =>
    readProc(pid, "environ").includes(Buffer.from(`${MARK}=${scratch.work}\0`).toString("latin1")),
  notes: [
    {
      code: "not-isolated",
      message: `The program ran with no isolation, because ${why}. It could reach the files and the network of whoever ran it.${CAN_WATCH ? "" : " Its memory was not limited."}`,
    },
  ],
});
