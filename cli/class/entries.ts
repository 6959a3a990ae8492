// The files and folders of a class, in a folder or in a zip. Only their names are read until a student is graded.
import { lstatSync, openAsBlob, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import {
  type Collector,
  decodeLeniently,
  filesInZip,
  isClutter,
  isSystemFile,
  safePath,
  type Zipped,
} from "../../worker/core/files/index.ts";
import { reveal } from "../../worker/core/puzzle/index.ts";
import { warn } from "../io.ts";
import { collect, listFolder, pathIn } from "../submission/files.ts";
import { attempt, reasonOf, UsageError } from "../usage-error.ts";
import { groupBy } from "./group-by.ts";
import { parseSiteName } from "./site-names.ts";

const MAX_ZIPPED_FILES = 100_000;

export interface Entry {
  name: string;
  kind: "file" | "folder" | "link";
  /** What a folder holds. */
  children(): Entry[];
  /** Reads the file, or all that the folder holds, into a submission, where it gets this path. */
  addTo(collector: Collector, path: string): Promise<void>;
}

/** One of the teacher's own paths, or a folder that holds nothing else, as results/ does with --out results/week-1. */
function isOwn(path: Buffer, ownPaths: string[]): boolean {
  // Not by comparing texts: Windows takes either slash, and ignores case.
  const ways = ownPaths.map((own) => relative(path.toString(), own));
  if (ways.includes("")) return true;
  const isAbove = ways.some((way) => !way.startsWith("..") && !isAbsolute(way));
  return isAbove && listFolder(path).every((name) => isOwn(pathIn(path, name), ownPaths));
}

function entriesInFolder(folder: Buffer, ownPaths: string[] = []): Entry[] {
  return listFolder(folder).flatMap((rawName): Entry | [] => {
    const path = pathIn(folder, rawName);
    if (isOwn(path, ownPaths)) return [];
    const stats = lstatSync(path);
    return {
      name: decodeLeniently(rawName),
      kind: stats.isSymbolicLink() ? "link" : stats.isDirectory() ? "folder" : "file",
      children: () => entriesInFolder(path),
      addTo: (collector, newPath) => collect(collector, path, newPath),
    };
  });
}

interface ZippedFile {
  /** Its folders, and then its name. */
  parts: string[];
  entry: Zipped;
}

async function unpack(entry: Zipped, path: string): Promise<Uint8Array> {
  try {
    return await entry.unpack();
  } catch (error) {
    throw new UsageError(reveal(`cannot unpack ${path}: ${reasonOf(error)}`));
  }
}

function entriesOf(files: ZippedFile[], depth: number): Entry[] {
  const byName = groupBy(files, ({ parts }) => parts[depth]);
  return [...byName].map(([name, inside]) => {
    const deeper = inside.filter(({ parts }) => parts.length > depth + 1);
    return {
      name,
      kind: deeper.length > 0 ? "folder" : "file",
      children: () => entriesOf(deeper, depth + 1),
      async addTo(collector, newPath) {
        for (const { parts, entry } of inside) {
          const rest = parts.slice(depth + 1).join("/");
          if (isClutter(rest)) continue;
          const path = [newPath, rest].filter(Boolean).join("/");
          collector.admit(entry.size);
          await collector.add(path, await unpack(entry, path));
        }
      },
    };
  });
}

async function zippedFiles(path: string): Promise<ZippedFile[]> {
  const files = [];
  for await (const entry of filesInZip(await openAsBlob(path), MAX_ZIPPED_FILES)) {
    try {
      const parts = safePath(entry.name).normalize().split("/");
      if (parts[0]) files.push({ parts, entry, order: Buffer.from(parts.join("\0")) });
    } catch (error) {
      warn(`slide2048: a file of the zip is left out: ${reveal(reasonOf(error))}`);
    }
  }
  // As a folder lists them, so that a run can go on from the same download, unpacked.
  return files.sort((one, other) => Buffer.compare(one.order, other.order));
}

const withoutSystemFiles = (entries: Entry[]) => entries.filter(({ name }) => !isSystemFile(name));

async function entriesInZip(path: string): Promise<Entry[]> {
  try {
    const top = withoutSystemFiles(entriesOf(await zippedFiles(path), 0));
    const isZippedFolder = top.length === 1 && top[0].kind === "folder" && !parseSiteName(top[0].name);
    return isZippedFolder ? top[0].children() : top;
  } catch (error) {
    throw new UsageError(reveal(`cannot unpack ${path}: ${reasonOf(error)}; a class is a folder or a zip`));
  }
}

/** `ownPaths` are the real paths of the teacher's own files, which may lie in the folder. */
export async function listEntries(path: string, ownPaths: string[]): Promise<Entry[]> {
  const real = attempt(`read ${path}`, () => realpathSync.native(path, "buffer"));
  return withoutSystemFiles(statSync(real).isFile() ? await entriesInZip(path) : entriesInFolder(real, ownPaths));
}
