import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { reveal } from "../../worker/core/puzzle/text.ts";
import { reasonOf, UsageError } from "../usage-error.ts";
import { decodeLeniently, isClutter } from "./files.ts";

const MAX_ENTRIES = 50_000;
const isLink = ({ externalFileAttributes }: yauzl.Entry) => externalFileAttributes >>> 28 === 0o12;

/** A zip's files. `admit` sees each stated size first, and yauzl stops a file that grows past it. */
export async function* unzip(
  name: string,
  content: Buffer,
  admit: (size: number) => void,
): AsyncGenerator<[string, Buffer]> {
  try {
    // macOS writes names in UTF-8 without saying so.
    const zip = await yauzl.fromBufferPromise(content, { lazyEntries: true, decodeStrings: false });
    if (zip.entryCount > MAX_ENTRIES) throw new Error("it has too many entries");
    for await (const entry of zip.eachEntry()) {
      const stated = decodeLeniently(entry.fileNameRaw).replaceAll("\\", "/");
      if (yauzl.validateFileName(stated) || stated.includes("\0"))
        throw new Error(`the path ${stated} climbs out of it`);
      const path = stated.replace(/(?<=^|\/)\.?\//g, "");
      if (stated.endsWith("/") || isClutter(path) || isLink(entry)) continue;
      if (entry.isEncrypted()) throw new Error("it has a password");
      admit(entry.uncompressedSize);
      yield [path, await buffer(await zip.openReadStreamPromise(entry))];
    }
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(reveal(`cannot unpack ${name}: ${reasonOf(error)}`));
  }
}
