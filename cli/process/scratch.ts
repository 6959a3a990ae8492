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
import { dirname, join } from "node:path";
import type { Files } from "../../worker/core/files/index.ts";
import { onExit } from "../cleanup.ts";
import { attempt } from "../usage-error.ts";
import { hasEnded, unlessGone } from "./processes.ts";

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
