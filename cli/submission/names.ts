// The names of files, as systems and tools write them.
import { isUtf8 } from "node:buffer";
import { numeral } from "../../worker/core/puzzle/index.ts";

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

/** Older systems write names and sources in Latin-1. */
export const decodeLeniently = (bytes: Buffer): string => bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");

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
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** An unpacked archive is a folder with the archive's name. */
export const tarAround = (path: string): string | undefined => path.split("/").slice(0, -1).find(isTar);
