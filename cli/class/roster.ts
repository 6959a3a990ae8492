import { lstatSync, realpathSync } from "node:fs";
import { parse } from "node:path";
import { decodeLeniently, isClutter, listFolder, pathIn } from "../submission/files.ts";
import { UsageError } from "../usage-error.ts";

export interface Student {
  name: string;
  /** The file or folder's own name. */
  entry: string;
  path: Buffer;
  isLink: boolean;
  /** The other entries with the same student's name. */
  namesakes: string[];
  /** Unique, also where the file system ignores case. */
  feedbackFile: string;
}

const keyOf = (name: string) => name.normalize().toLowerCase();

/** One student for each entry of a folder, but for the grader's own files. */
export function readRoster(folder: string, ownPaths: string[]): Student[] {
  if (/\.zip$/i.test(folder) && lstatSync(folder, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(
      `unpack ${folder} first: a class is a folder, with a file, a folder or a zip for each student`,
    );
  const names = listFolder(Buffer.from(folder));
  const root = realpathSync.native(folder, "buffer");
  const entries = names.flatMap((rawName) => {
    const entry = decodeLeniently(rawName);
    const path = pathIn(root, rawName);
    if (isClutter(entry) || ownPaths.includes(path.toString())) return [];
    const stats = lstatSync(path);
    const name = (stats.isDirectory() ? entry : parse(entry).name).normalize();
    return { name, key: keyOf(name), entry, path, isLink: stats.isSymbolicLink() };
  });
  if (entries.length === 0) throw new UsageError(`there are no submissions in ${folder}`);

  const taken = new Set<string>();
  return entries.map((one) => {
    const namesakes = entries.filter((other) => other !== one && other.key === one.key).map(({ entry }) => entry);
    // 240 bytes leave room for the ending, in a name of at most 255.
    const stem = Buffer.from(namesakes.length > 0 ? one.entry : one.name).toString("utf8", 0, 240);
    let feedbackFile = `${stem}.txt`;
    for (let copy = 2; taken.has(keyOf(feedbackFile)); copy++) feedbackFile = `${stem} (${copy}).txt`;
    taken.add(keyOf(feedbackFile));
    return { ...one, namesakes, feedbackFile };
  });
}
