// Output is unbuffered where that is easy, so that a crash or a hang loses none of the answers before it.
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../usage-error.ts";
import type { Language } from "./language.ts";
import type { Scratch } from "./scratch.ts";

const STDBUF = "/usr/bin/stdbuf";

/** For whatever prints through C's stdio. */
export const lineByLine = (command: string[]): string[] => (existsSync(STDBUF) ? [STDBUF, "-oL", ...command] : command);

/** The environment for a program that may start the tools of these languages. */
export const unbufferAll = (languages: Language[], scratch: Scratch): Record<string, string> =>
  Object.fromEntries(languages.flatMap(({ unbuffer }) => Object.entries(unbuffer?.(scratch) ?? {})));

/** Ruby has no switch for it, but can load a file first. */
export function unbufferRuby({ temporary }: Scratch): Record<string, string> {
  const file = join(temporary, "unbuffered.rb");
  attempt("write in the scratch folder", () => {
    writeFileSync(file, "STDOUT.sync = true\n");
    // The program may run as another user.
    chmodSync(file, 0o644);
  });
  return { RUBYLIB: temporary, RUBYOPT: "-runbuffered" };
}
