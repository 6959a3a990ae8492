import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A program's path, if it is installed. Tests skip what they cannot run, and CI fails on any skip. */
export const has = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
