// Reads a submission into memory, from a file, a folder or an archive. Nothing in it is trusted.
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { numeral, reveal } from "../../worker/core/puzzle/index.ts";
import { attempt, reasonOf, UsageError } from "../usage-error.ts";
import { decodeLeniently, isClutter, isTar, isZip } from "./names.ts";
import { kindOfFile } from "./other-files.ts";

export { decodeLeniently } from "./names.ts";

/** By path, with "/" between folders. */
export type Files = Map<string, Uint8Array>;

const MAX_FILES = 2000;
const MAX_BYTES = 64 * 1024 * 1024;
const MAX_ARCHIVE_DEPTH = 2;

/** As bytes, since a name need not be UTF-8. */
export const pathIn = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from("/"), name]);

export const listFolder = (folder: Buffer): Buffer[] =>
  attempt(`read ${reveal(decodeLeniently(folder))}`, () => readdirSync(folder, "buffer")).sort(Buffer.compare);

/** Gathers the files of one submission, within its limits, and unpacks its archives. */
export class Collector {
  readonly files: Files = new Map();
  private count = 0;
  private bytes = 0;

  /** Called before a file is read or unpacked. */
  readonly admit = (size: number, files = 1): void => {
    this.count += files;
    this.bytes += size;
    if (this.count > MAX_FILES) throw new UsageError(`the submission has more than ${numeral(MAX_FILES)} files`);
    if (this.bytes > MAX_BYTES) throw new UsageError(`the submission unpacks to more than ${MAX_BYTES / 2 ** 20} MiB`);
  };

  /** An archive becomes a folder of the same name. */
  async add(name: string, content: Buffer, depth = 0): Promise<void> {
    if (!isZip(name) && !isTar(name)) {
      this.files.set(name, content);
      return;
    }
    if (depth === MAX_ARCHIVE_DEPTH)
      throw new UsageError(`the submission has archives more than ${MAX_ARCHIVE_DEPTH} deep`);
    const unpacked = isZip(name)
      ? (await import("./zip.ts")).unzip(content, this.admit)
      : (await import("./tar.ts")).untar(content, this.admit, MAX_BYTES - this.bytes);
    try {
      for await (const [path, inner] of unpacked) await this.add(`${name}/${path}`, inner, depth + 1);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const kind = kindOfFile("", content);
      const reason = reasonOf(error).replace(/^Invalid tar header.*/, "it is damaged, or is no tar");
      throw new UsageError(reveal(`cannot unpack ${name}: ${kind ? `it is ${kind.what}` : reason}`));
    }
  }

  async walk(path: Buffer, name: string): Promise<void> {
    // A link could lead to another student's work, or to the teacher's.
    const stats = attempt(`read ${reveal(name)}`, () => lstatSync(path));
    this.admit(stats.isFile() ? stats.size : 0);
    if (stats.isFile())
      await this.add(
        name,
        attempt(`read ${reveal(name)}`, () => readFileSync(path)),
      );
    if (!stats.isDirectory()) return;
    for (const child of listFolder(path)) {
      const childName = decodeLeniently(child);
      if (!isClutter(childName)) await this.walk(pathIn(path, child), name ? `${name}/${childName}` : childName);
    }
  }
}

/** `name` is the file's own, if the submission is a single file. */
export async function readFiles(path: Buffer, name: string): Promise<Files> {
  const real = attempt(`read ${reveal(decodeLeniently(path))}`, () => realpathSync.native(path, "buffer"));
  const collector = new Collector();
  await collector.walk(real, statSync(real).isDirectory() ? "" : name);
  return collector.files;
}
