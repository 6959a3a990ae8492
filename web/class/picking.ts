// From what the teacher picks or drops to a class's entries and its sheet.
import {
  type DownloadEntry,
  entriesAmong,
  entriesInZip,
  MAX_CLASS_FILES,
  parseSiteName,
  parseTable,
  refuseLargeSheet,
  type Sheet,
} from "../../worker/core/class/index.ts";
import { isZip, kindOfFile, UsageError } from "../../worker/core/files/index.ts";
import { numeral, sumOf } from "../../worker/core/puzzle/index.ts";
import { fileOf, filesAmong, isFolder, type Picked, type PickedFile, pathOf } from "../shared/picked-files.ts";

/** A site's zip, or the files of a folder. */
export interface PickedDownload {
  name: string;
  files: { path: string; content: Blob | Uint8Array<ArrayBuffer> }[];
  isExample?: boolean;
}

/** A download up to this size is held as bytes, since a private window of Safari can store no File. */
const MAX_HELD_BYTES = 128 * 2 ** 20;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export async function downloadOf(given: Picked[]): Promise<PickedDownload> {
  const picked: PickedFile[] = [];
  for await (const one of filesAmong(given)) {
    if (picked.push(one) > MAX_CLASS_FILES)
      throw new UsageError(`the folder has more than ${numeral(MAX_CLASS_FILES)} files`);
  }
  const isHeld = sumOf(picked.map(({ file }) => file.size)) <= MAX_HELD_BYTES;
  const files = await Promise.all(
    picked.map(async ({ path, file }) => ({ path, content: isHeld ? await bytesOf(file) : file })),
  );
  const tops = new Set(picked.map(({ path }) => path.split("/")[0]));
  return { name: tops.size === 1 ? [...tops][0] : `${numeral(tops.size)} files`, files };
}

export async function entriesIn(
  { name, files }: PickedDownload,
  warn: (text: string) => void,
): Promise<DownloadEntry[]> {
  const blobs = files.map(({ path, content }) => ({
    path,
    blob: content instanceof Blob ? content : new Blob([content]),
  }));
  // One file alone is the class's zip, unless a site has named it as one student's.
  const isOneFile = blobs.length === 1 && blobs[0].path === name && !parseSiteName(name);
  const kind = isOneFile && !isZip(name) && kindOfFile(name);
  if (kind) throw new UsageError(`${name} is ${kind.what}; a class is a folder or a zip`);
  const entries = isOneFile
    ? await entriesInZip(name, blobs[0].blob, warn)
    : await entriesAmong(
        blobs.map(({ path, blob }) => ({ name: path, size: blob.size, unpack: () => bytesOf(blob) })),
        warn,
      );
  if (entries.length === 0) throw new UsageError(`there are no submissions in ${name}`);
  return entries;
}

/** Of files that are dropped together, this one is the grade sheet. */
export const isSheet = (picked: Picked): boolean =>
  !isFolder(picked) && /^[^/]*\.(csv|tsv|xlsx?|ods)$/i.test(pathOf(picked)) && !parseSiteName(picked.name);

export async function tableIn(picked: Picked): Promise<Sheet> {
  const file = await fileOf(picked);
  refuseLargeSheet(file.name, file.size);
  return parseTable(file.name, await bytesOf(file));
}
