// Reads a submission from the disk: a file, a folder or an archive.
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { Collector, decodeLeniently, type Files, isClutter } from "../../worker/core/files/index.ts";
import { reveal } from "../../worker/core/puzzle/index.ts";
import { attempt } from "../usage-error.ts";

/** As bytes, since a name need not be UTF-8. */
export const pathIn = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from("/"), name]);

export const listFolder = (folder: Buffer): Buffer[] =>
  attempt(`read ${reveal(decodeLeniently(folder))}`, () => readdirSync(folder, "buffer")).sort(Buffer.compare);

/** Reads a file, or all that a folder holds, into a submission, where it gets this name. */
export async function collect(collector: Collector, path: Buffer, name: string): Promise<void> {
  // A link could lead to another student's work, or to the teacher's.
  const stats = attempt(`read ${reveal(name)}`, () => lstatSync(path));
  collector.admit(stats.isFile() ? stats.size : 0);
  if (stats.isFile()) {
    const content = attempt(`read ${reveal(name)}`, () => readFileSync(path));
    await collector.add(name, content);
  }
  if (!stats.isDirectory()) return;
  for (const child of listFolder(path)) {
    const childName = decodeLeniently(child);
    if (!isClutter(childName)) await collect(collector, pathIn(path, child), name ? `${name}/${childName}` : childName);
  }
}

/** `name` is the file's own, if the submission is a single file. */
export async function readFiles(path: Buffer, name: string): Promise<Files> {
  const real = attempt(`read ${reveal(decodeLeniently(path))}`, () => realpathSync.native(path, "buffer"));
  const collector = new Collector();
  await collect(collector, real, statSync(real).isDirectory() ? "" : name);
  return collector.files;
}
