// What a file's name says, as systems and tools write it.
import { strFromU8 } from "fflate";
import { numeral } from "../puzzle/index.ts";

/** Of one archive, with its folders and the files that are ignored. */
export const MAX_ENTRIES = 50_000;
const MAX_PATH_LENGTH = 4096;
/** The folders in a path are made without an entry of their own, so they are not counted as files. */
const MAX_FOLDER_DEPTH = 32;
const LEFT_BY_TOOLS = /^(__pycache__|site-packages|venv|node_modules|target|CMakeFiles)$/;

export const isSystemFile = (name: string): boolean => /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini)$/.test(name);

/** What systems, editors and build tools leave beside a program. */
export const isClutter = (path: string): boolean =>
  path.split("/").some((name) => isSystemFile(name) || LEFT_BY_TOOLS.test(name));

/** The text of these bytes, if they are UTF-8. */
export function strictUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A character for each byte. TextDecoder's "latin1" is Windows-1252, which differs between versions of Node. */
export const fromLatin1 = (bytes: Uint8Array): string => strFromU8(bytes, true);

/** Older systems write names and sources in Latin-1. */
export const decodeLeniently = (bytes: Uint8Array): string => strictUtf8(bytes) ?? fromLatin1(bytes);

/** A path in an archive, with "/" between folders. Throws if it leads out of the archive. */
export function safePath(stated: string): string {
  if (stated.length > MAX_PATH_LENGTH)
    throw new Error(`a path in it is longer than ${numeral(MAX_PATH_LENGTH)} characters`);
  const path = stated.replaceAll("\\", "/");
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  // Dropbox starts its zips with a folder that is called "/".
  const isAbsolute = parts.length > 0 && /^(\/|[a-z]:)/i.test(path);
  if (isAbsolute || parts.includes("..") || path.includes("\0")) throw new Error(`the path ${path} climbs out of it`);
  if (parts.length - 1 > MAX_FOLDER_DEPTH && !parts.some(isClutter))
    throw new Error(`a path in it is more than ${MAX_FOLDER_DEPTH} folders deep`);
  return parts.join("/");
}

export const isTar = (path: string): boolean => /\.(tar|tar\.gz|tgz)$/i.test(path);
export const isWebPage = (path: string): boolean => /\.html?$/i.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);
export const isArchive = (path: string): boolean => isZip(path) || isTar(path);

/** An unpacked archive is a folder with the archive's name. */
export const tarAround = (path: string): string | undefined => path.split("/").slice(0, -1).find(isTar);

/** A kind of file that students hand in, and that is no program. */
interface FileKind {
  what: string;
  ending: RegExp;
  /** Its first bytes, which tell it under any name. */
  start?: RegExp;
  isArchive?: boolean;
  /** A teacher's driver may run it. */
  canRun?: boolean;
}

/** The likeliest to hold the program first. */
export const OTHER_FILES: FileKind[] = [
  { what: "a RAR archive", ending: /\.rar$/i, start: /^Rar!/, isArchive: true },
  { what: "a 7-Zip archive", ending: /\.7z$/i, start: /^7z\xbc\xaf/, isArchive: true },
  {
    what: "compressed in a way that slide2048 does not read",
    ending: /\.(gz|bz2|xz|zst)$/i,
    start: /^(BZh\d|\xfd7zX)/,
    isArchive: true,
  },
  { what: "a notebook that is damaged, or in a language that slide2048 does not run", ending: /\.ipynb$/i },
  { what: "a PDF", ending: /\.pdf$/i, start: /^%PDF/ },
  { what: "a Word document", ending: /\.docx?$/i },
  { what: "a document", ending: /\.(odt|pages|rtf)$/i },
  { what: "a compiled program", ending: /\.(exe|class|jar|pyc)$/i, canRun: true },
  { what: "a picture", ending: /\.(png|jpe?g|heic)$/i },
];

export function kindOfFile(path: string, content?: Uint8Array): FileKind | undefined {
  const first = String.fromCharCode(...(content?.subarray(0, 4) ?? []));
  return OTHER_FILES.find(({ start }) => start?.test(first)) ?? OTHER_FILES.find(({ ending }) => ending.test(path));
}
