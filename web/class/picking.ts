// The files that the teacher picks or drops.
import {
  type DownloadEntry,
  entriesAmong,
  entriesInZip,
  MAX_CLASS_FILES,
  parseSiteName,
  parseTable,
  refuseLargeSheet,
  type Table,
} from "../../worker/core/class/index.ts";
import { isZip, kindOfFile, UsageError } from "../../worker/core/files/index.ts";
import { numeral, sumOf } from "../../worker/core/puzzle/index.ts";

export interface PickedFile {
  /** With its folders. */
  path: string;
  file: File;
}

/** A site's zip, or the files of a folder. */
export interface PickedDownload {
  name: string;
  files: { path: string; content: Blob | Uint8Array<ArrayBuffer> }[];
  isExample?: boolean;
}

/** A download up to this size is held as bytes, since a private window of Safari can store no File. */
const MAX_HELD_BYTES = 128 * 2 ** 20;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

function refuseTooMany(files: number): void {
  if (files > MAX_CLASS_FILES) throw new UsageError(`the folder has more than ${numeral(MAX_CLASS_FILES)} files`);
}

export const filesIn = (list: FileList | null): PickedFile[] =>
  Array.from(list ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file }));

/** With all that dropped folders hold. */
export async function filesDropped({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const waiting = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!waiting.some(({ isDirectory }) => isDirectory)) return filesIn(files);
  const found: PickedFile[] = [];
  for (const entry of waiting) {
    refuseTooMany(found.length);
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      found.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await readSome(); some.length > 0; some = await readSome()) waiting.push(...some);
  }
  return found;
}

export async function downloadOf(picked: PickedFile[]): Promise<PickedDownload> {
  refuseTooMany(picked.length);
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
export const isSheet = ({ path }: PickedFile): boolean =>
  /^[^/]*\.(csv|tsv|xlsx?|ods)$/i.test(path) && !parseSiteName(path);

export async function tableIn(file: File): Promise<Table> {
  refuseLargeSheet(file.name, file.size);
  return parseTable(file.name, await bytesOf(file));
}
