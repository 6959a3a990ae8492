import {
  BlobReader,
  type Entry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { numeral } from "../puzzle/index.ts";
import { isClutter, MAX_ENTRIES, safePath } from "./names.ts";

/** A file of a zip, still packed. */
export interface Zipped {
  /** As the zip states it. It may lead anywhere, until `safePath` has seen it. */
  name: string;
  size: number;
  /** Throws if the file grows past its stated size. */
  unpack(): Promise<Uint8Array>;
}

/** `safePath` checks each name, so that a bad one need not spoil the whole zip. */
const OPTIONS = { useWebWorkers: false, filenameValidation: "tolerant" } as const;
const DAMAGED = "it is damaged or cut short, or is no zip";

async function unpack(entry: Entry & { directory: false }): Promise<Uint8Array> {
  if (entry.encrypted) throw new Error("it has a password");
  if (entry.compressionMethod !== 0 && entry.compressionMethod !== 8)
    throw new Error("it is compressed in a way that slide2048 does not read");
  return entry.getData(new Uint8ArrayWriter()).catch(() => Promise.reject(new Error(DAMAGED)));
}

/** A zip's plain files; never its folders or links. Of a Blob, only the list of files is read. */
export async function* listZip(zip: Blob | Uint8Array, maxEntries: number): AsyncGenerator<Zipped> {
  const reader = zip instanceof Uint8Array ? new Uint8ArrayReader(zip) : new BlobReader(zip);
  const entries = new ZipReader(reader, OPTIONS).getEntriesGenerator();
  for (let count = 1; ; count++) {
    const { done, value: entry } = await entries.next().catch(() => Promise.reject(new Error(DAMAGED)));
    if (done) return;
    if (count > maxEntries) throw new Error(`it has more than ${numeral(maxEntries)} entries`);
    if (!entry.directory && !entry.symlink && !entry.filename.endsWith("\\"))
      yield { name: entry.filename, size: entry.uncompressedSize, unpack: () => unpack(entry) };
  }
}

/** A zip's files, without clutter. `admit` sees each size first. */
export async function* unzip(content: Uint8Array, admit: (size: number) => void): AsyncGenerator<[string, Uint8Array]> {
  for await (const file of listZip(content, MAX_ENTRIES)) {
    const path = safePath(file.name);
    if (path === "" || isClutter(path)) continue;
    admit(file.size);
    yield [path, await file.unpack()];
  }
}
