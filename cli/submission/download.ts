// A class on the disk: a folder or a zip.
import { lstatSync, openAsBlob, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { type DownloadEntry, entriesInZip, withoutSystemFiles } from "../../worker/core/class/index.ts";
import { decodeLeniently } from "../../worker/core/files/index.ts";
import { warn } from "../io.ts";
import { attempt } from "../usage-error.ts";
import { collect, listFolder, pathIn } from "./files.ts";

/** One of the teacher's own paths, or a folder that holds nothing else, as results/ does with --out results/week-1. */
function isOwn(path: Buffer, ownPaths: string[]): boolean {
  // Not by comparing texts: Windows takes either slash, and ignores case.
  const ways = ownPaths.map((own) => relative(path.toString(), own));
  if (ways.includes("")) return true;
  const isAbove = ways.some((way) => !way.startsWith("..") && !isAbsolute(way));
  return isAbove && listFolder(path).every((name) => isOwn(pathIn(path, name), ownPaths));
}

function entriesInFolder(folder: Buffer, ownPaths: string[] = []): DownloadEntry[] {
  return listFolder(folder).flatMap((rawName): DownloadEntry | [] => {
    const path = pathIn(folder, rawName);
    if (isOwn(path, ownPaths)) return [];
    const stats = lstatSync(path);
    return {
      name: decodeLeniently(rawName),
      kind: stats.isSymbolicLink() ? "link" : stats.isDirectory() ? "folder" : "file",
      size: stats.size,
      children: () => entriesInFolder(path),
      addTo: (collector, newPath) => collect(collector, path, newPath),
    };
  });
}

/** `ownPaths` are the real paths of the teacher's own files, which may lie in the folder. */
export async function listEntries(path: string, ownPaths: string[]): Promise<DownloadEntry[]> {
  const real = attempt(`read ${path}`, () => realpathSync.native(path, "buffer"));
  if (statSync(real).isFile()) return entriesInZip(path, await openAsBlob(path), warn);
  return withoutSystemFiles(entriesInFolder(real, ownPaths));
}
