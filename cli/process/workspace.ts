import { delimiter, dirname, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { WrittenFiles } from "./disk.ts";
import type { Scratch } from "./scratch.ts";
import { IS_WINDOWS } from "./windows.ts";

/** Where a command runs, and what it needs to see. */
export interface Workspace {
  scratch: Scratch;
  cwd: string;
  /** Programs that need the folders they are installed in. */
  tools: string[];
  /** Other files and folders, to read only. */
  exposed?: string[];
  /** A folder outside the scratch folder that it may write in. Only for a compiler. */
  cache?: string;
  env?: NodeJS.ProcessEnv;
  /** In place of the system's usual size. */
  stackBytes?: number;
  /** By all its runs, from the first on. */
  written?: WrittenFiles;
}

/** Set for every program, and inherited by what it starts. */
export const SCRATCH_VARIABLE = "SLIDE2048_SCRATCH";

/** Programs on Windows look for their folders under these names, and many do not start without the last four. */
function windowsEnvironment({ work, temporary }: Scratch): NodeJS.ProcessEnv {
  const { SystemRoot, SystemDrive, ComSpec, PATHEXT } = process.env;
  const folders = { USERPROFILE: work, APPDATA: temporary, LOCALAPPDATA: temporary, TEMP: temporary, TMP: temporary };
  return { ...folders, SystemRoot, SystemDrive, ComSpec, PATHEXT };
}

export function environmentFor({ scratch, tools, env }: Workspace, isIsolated: boolean): NodeJS.ProcessEnv {
  const rest = isIsolated ? ["/usr/local/bin", "/usr/bin", "/bin"] : [process.env.PATH];
  const PATH = [...tools.map((tool) => dirname(tool)), ...rest].join(delimiter);
  const own = { PATH, HOME: scratch.work, TMPDIR: scratch.temporary, LANG: "C.UTF-8", GOTOOLCHAIN: "local" };
  return { ...own, ...(IS_WINDOWS && windowsEnvironment(scratch)), ...env, [SCRATCH_VARIABLE]: scratch.work };
}

/** The scratch folder's name is new each time, and means nothing to the student. */
export function withoutScratch(log: string, { work, root }: Scratch): string {
  // As a URL, as the system writes it, and on Windows also with "/" or inside a quoted string.
  const spellings = [work + sep, root + sep].flatMap((folder) => [
    pathToFileURL(folder).href,
    folder,
    folder.replaceAll("\\", "/"),
    folder.replaceAll("\\", "\\\\"),
  ]);
  return spellings.reduce((text, spelling) => text.replaceAll(spelling, ""), log);
}
