import { numeral, reveal } from "../puzzle/index.ts";
import { isArchive, isZip, kindOfFile } from "./names.ts";
import { messageOf, UsageError } from "./usage-error.ts";
import type { Zipped } from "./zip.ts";

/** By path, with "/" between folders. */
export type Files = Map<string, Uint8Array>;

const MAX_FILES = 2000;
const MAX_BYTES = 64 * 1024 * 1024;
const MAX_ARCHIVE_DEPTH = 2;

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
  async add(name: string, content: Uint8Array, depth = 0): Promise<void> {
    if (!isArchive(name)) {
      this.files.set(name, content);
      return;
    }
    if (depth === MAX_ARCHIVE_DEPTH)
      throw new UsageError(`the submission has archives more than ${MAX_ARCHIVE_DEPTH} deep`);
    const unpacked = isZip(name)
      ? (await import("./zip.ts")).unzip(content, this.admit)
      : (await import("./tar.ts")).untar(content, this.admit);
    try {
      for await (const [path, inner] of unpacked) await this.add(`${name}/${path}`, inner, depth + 1);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const kind = kindOfFile("", content);
      throw new UsageError(reveal(`cannot unpack ${name}: ${kind ? `it is ${kind.what}` : messageOf(error)}`));
    }
  }
}

/** The library for zips loads only when one is opened. */
export async function* filesInZip(zip: Blob, maxEntries: number): AsyncGenerator<Zipped> {
  yield* (await import("./zip.ts")).listZip(zip, maxEntries);
}
