// The files that someone picks in an input, or drops. A dropped folder has to be walked.

export type Picked = File | FileSystemEntry;

export interface PickedFile {
  /** With its folders. */
  path: string;
  file: File;
}

/** A drop's entries can be taken only while its event lasts. */
export function pickedIn(source: DataTransfer | FileList): Picked[] {
  if (source instanceof FileList) return [...source];
  return [...source.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
}

export const isFolder = (picked: Picked): picked is FileSystemDirectoryEntry =>
  "isDirectory" in picked && picked.isDirectory;

export const pathOf = (picked: Picked): string =>
  picked instanceof File ? picked.webkitRelativePath || picked.name : picked.fullPath.slice(1);

export const fileOf = (picked: Picked) =>
  picked instanceof File
    ? picked
    : new Promise<File>((resolve, reject) => (picked as FileSystemFileEntry).file(resolve, reject));

/** One by one, so that the caller can stop at its limit. A folder that is not wanted is not opened. */
export async function* filesAmong(picked: Picked[], isWanted = (_path: string) => true): AsyncGenerator<PickedFile> {
  for (const one of picked) {
    if (!isWanted(pathOf(one))) continue;
    if (!isFolder(one)) {
      yield { path: pathOf(one), file: await fileOf(one) };
      continue;
    }
    const reader = one.createReader();
    const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await readSome(); some.length > 0; some = await readSome()) yield* filesAmong(some, isWanted);
  }
}
