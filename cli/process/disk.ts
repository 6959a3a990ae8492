// What a program writes in its scratch folder, and whether the disk has room for it.
import { lstatSync, readdirSync, readFileSync, type Stats, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, sep } from "node:path";
import { BUILD_LIMITS, MIB } from "./limits.ts";
import { unlessGone } from "./processes.ts";
import { removeAll } from "./scratch.ts";

/** Even an empty file counts this much, which limits their number. */
const BLOCK_BYTES = 4096;

const sizeOf = (stats?: Stats) =>
  stats ? Math.max(stats.isFile() ? Math.max(stats.size, 512 * stats.blocks) : 0, BLOCK_BYTES) : 0;

/** Links are never followed. */
function* walk(folder: string): Generator<[path: string, stats: Stats]> {
  for (const name of unlessGone(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    const stats = unlessGone(() => lstatSync(path));
    if (stats) yield [path, stats];
    if (stats?.isDirectory()) yield* walk(path);
  }
}

/** What has been written in a folder since this was made. */
export class WrittenFiles {
  private readonly folder: string;
  private readonly before: Map<string, Stats>;

  constructor(folder: string) {
    this.folder = folder;
    this.before = new Map(walk(folder));
  }

  reach(bytes: number): boolean {
    let written = 0;
    for (const [path, stats] of walk(this.folder)) {
      written += Math.max(0, sizeOf(stats) - sizeOf(this.before.get(path)));
      if (written >= bytes) break;
    }
    return written >= bytes;
  }

  /** Removes each file that is new or has grown. */
  remove(): void {
    for (const [path, stats] of walk(this.folder)) if (sizeOf(stats) > sizeOf(this.before.get(path))) removeAll(path);
  }

  /** Removes what is new. Hidden files and folders stay, since tools keep their caches there. */
  removeNew(): void {
    for (const [path] of walk(this.folder)) {
      const isHidden = path.includes(`${sep}.`, this.folder.length);
      if (!isHidden && !this.before.has(path)) removeAll(path);
    }
  }

  /** The first files that were made or changed, each with the start of its text. */
  starts(): { name: string; start: string }[] {
    const changed = [...walk(this.folder)].filter(
      ([path, stats]) => stats.isFile() && stats.mtimeMs !== this.before.get(path)?.mtimeMs,
    );
    return changed.slice(0, 50).map(([path]) => ({
      name: basename(path),
      start: unlessGone(() => readFileSync(path).toString("utf8", 0, 1024)) ?? "",
    }));
  }
}

const NEARLY_FULL_BYTES = MIB / 4;
/** For all programs together: the one that fills the disk may be gone before its neighbour ends. */
let lastSeenFull = Number.NEGATIVE_INFINITY;

function freeBytes(): number {
  const disk = unlessGone(() => statfsSync(tmpdir()));
  // Some file systems give no numbers, and say 0.
  if (!disk || disk.blocks === 0) return Number.POSITIVE_INFINITY;
  if (disk.files > 0 && disk.ffree === 0) return 0;
  return disk.bsize * (process.getuid?.() === 0 ? disk.bfree : disk.bavail);
}

/** A compiler removes its files when it fails, so its `log` is believed too, if the disk is small enough. */
export function lookAtDisk(log = ""): void {
  const needed = /No space left on device/i.test(log) ? BUILD_LIMITS.fileBytes : NEARLY_FULL_BYTES;
  if (freeBytes() < needed) lastSeenFull = performance.now();
}

/** `start` is from `performance.now()`. */
export const wasDiskFullSince = (start: number): boolean => lastSeenFull >= start;
