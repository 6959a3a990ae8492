// The files and folders of a class. Only their names are read until a student is graded.
import {
  type Collector,
  filesInZip,
  isClutter,
  isSystemFile,
  isTar,
  isZip,
  messageOf,
  safePath,
  UsageError,
  type Zipped,
} from "../files/index.ts";
import { languageOf } from "../grade/index.ts";
import { groupBy, reveal } from "../puzzle/index.ts";
import { parseSiteName } from "./site-names.ts";

export const MAX_CLASS_FILES = 100_000;

export interface DownloadEntry {
  name: string;
  kind: "file" | "folder" | "link";
  /** Of a file. */
  size?: number;
  /** What a folder holds. */
  children(): DownloadEntry[];
  /** Reads the file, or all that the folder holds, into a submission, where it gets this path. */
  addTo(collector: Collector, path: string): Promise<void>;
}

interface PlacedFile {
  /** Its folders, and then its name. */
  parts: string[];
  file: Zipped;
}

async function unpack(file: Zipped, path: string): Promise<Uint8Array> {
  try {
    return await file.unpack();
  } catch (error) {
    throw new UsageError(reveal(`cannot unpack ${path}: ${messageOf(error)}`));
  }
}

function entriesOf(files: PlacedFile[], depth: number): DownloadEntry[] {
  const byName = groupBy(files, ({ parts }) => parts[depth]);
  return [...byName].map(([name, inside]) => {
    const deeper = inside.filter(({ parts }) => parts.length > depth + 1);
    return {
      name,
      kind: deeper.length > 0 ? "folder" : "file",
      size: inside[0].file.size,
      children: () => entriesOf(deeper, depth + 1),
      async addTo(collector, newPath) {
        for (const { parts, file } of inside) {
          const rest = parts.slice(depth + 1).join("/");
          if (isClutter(rest)) continue;
          const path = [newPath, rest].filter(Boolean).join("/");
          collector.admit(file.size);
          await collector.add(path, await unpack(file, path));
        }
      },
    };
  });
}

/** As a folder lists them, so that a run can go on from the same download, unpacked. */
function inFolderOrder(one: PlacedFile, other: PlacedFile): number {
  return one.parts.join("\0") < other.parts.join("\0") ? -1 : 1;
}

/** A student's name may start with a dot too. What systems and editors hide is neither code nor named by a site. */
function isStudent({ name, kind, children }: DownloadEntry): boolean {
  if (!isSystemFile(name)) return true;
  if (/^(\._|\.ipynb_checkpoints$|\.history$|__MACOSX$)/.test(name)) return false;
  const isCode = (file: string) =>
    !/^\.[^.]*rc\./.test(file) && Boolean(languageOf(file) || isZip(file) || isTar(file));
  return (
    Boolean(parseSiteName(name)) || (kind === "folder" ? children().some((one) => isCode(one.name)) : isCode(name))
  );
}

export const withoutSystemFiles = (entries: DownloadEntry[]): DownloadEntry[] => entries.filter(isStudent);

/** The entries of a zip, or of a folder that a browser lists. One folder around them all is left out. */
export async function entriesAmong(
  files: AsyncIterable<Zipped> | Zipped[],
  warn: (text: string) => void,
): Promise<DownloadEntry[]> {
  const placed: PlacedFile[] = [];
  for await (const file of files) {
    try {
      const path = safePath(file.name).normalize();
      if (path) placed.push({ parts: path.split("/"), file });
    } catch (error) {
      warn(`slide2048: a file of the zip is left out: ${reveal(messageOf(error))}`);
    }
  }
  const top = withoutSystemFiles(entriesOf(placed.sort(inFolderOrder), 0));
  const isWrapped = top.length === 1 && top[0].kind === "folder" && !parseSiteName(top[0].name);
  return isWrapped ? withoutSystemFiles(top[0].children()) : top;
}

export async function entriesInZip(name: string, zip: Blob, warn: (text: string) => void): Promise<DownloadEntry[]> {
  try {
    return await entriesAmong(filesInZip(zip, MAX_CLASS_FILES), warn);
  } catch (error) {
    throw new UsageError(reveal(`cannot unpack ${name}: ${messageOf(error)}; a class is a folder or a zip`));
  }
}
