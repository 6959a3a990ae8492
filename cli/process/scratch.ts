// The folder in which a program is built and run, and the environment that it gets there.
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Files } from "../../worker/core/files/index.ts";
import { onExit } from "../cleanup.ts";
import { attempt } from "../usage-error.ts";
import type { WrittenFiles } from "./disk.ts";
import { hasEnded, unlessGone } from "./processes.ts";
import { IS_WINDOWS } from "./tools.ts";

export const WORK_FOLDER = "work";

/** A program may write only in `work`. Our own files lie outside it, so that it cannot swap one for a link. */
export interface Scratch {
  root: string;
  work: string;
  temporary: string;
  cases: string;
  remove(): void;
}

export function removeAll(path: string): void {
  try {
    // Windows holds on to the files of a process for a moment after its end.
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // The program has locked a folder, or nested them deeper than a path can reach.
    spawnSync("chmod", ["-R", "u+rwx", path]);
    spawnSync("rm", ["-rf", path]);
  }
}

/** Containers may share a folder for temporary files, but each numbers its processes by itself. */
const PREFIX = `slide2048-${unlessGone(() => statSync("/proc/self/ns/pid").ino) ?? 0}-`;

/** A slide2048 that was killed could not remove its own folders. */
function removeAbandoned(parent: string): void {
  for (const name of unlessGone(() => readdirSync(parent)) ?? []) {
    const pid = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length), 10) : 0;
    const stats = pid > 0 && hasEnded(pid) ? lstatSync(join(parent, name), { throwIfNoEntry: false }) : undefined;
    if (stats?.isDirectory() && stats.uid === (process.getuid?.() ?? 0)) removeAll(join(parent, name));
  }
}

let parent: string | undefined;

function makeFolder(): string {
  if (!parent) {
    parent = realpathSync.native(tmpdir());
    removeAbandoned(parent);
  }
  return mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
}

function fill({ root, work, temporary, cases }: Scratch, files: Files, owner?: number): void {
  mkdirSync(temporary, { recursive: true });
  writeFileSync(cases, "");
  for (const [name, content] of files) {
    if (name.includes("/")) mkdirSync(dirname(join(work, name)), { recursive: true });
    writeFileSync(join(work, name), content);
  }
  if (owner === undefined) return;
  chmodSync(root, 0o711);
  for (const name of ["", ...readdirSync(work, { recursive: true, encoding: "utf8" })])
    chownSync(join(work, name), owner, owner);
  chownSync(cases, owner, owner);
}

export function makeScratch(files: Files, owner?: number): Scratch {
  const root = attempt("make a scratch folder", makeFolder);
  const work = join(root, WORK_FOLDER);
  const remove = onExit(() => removeAll(root));
  const scratch = { root, work, temporary: join(work, ".tmp"), cases: join(root, "cases.txt"), remove };
  try {
    attempt("write in the scratch folder", () => fill(scratch, files, owner));
  } catch (error) {
    remove();
    throw error;
  }
  return scratch;
}

let cache: Scratch | undefined;

/** A folder that the compilers of all submissions share, until slide2048 ends. No student's program sees it. */
export function buildCache(owner?: number): string {
  cache ??= makeScratch(new Map(), owner);
  return cache.work;
}

/** Where a command runs, and what it needs to see. */
export interface Workplace {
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

export function environmentFor({ scratch, tools, env }: Workplace, isIsolated: boolean): NodeJS.ProcessEnv {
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
