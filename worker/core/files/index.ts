// What someone hands in, as files in memory: their names, their archives and their limits. Nothing in it is trusted.

export { Collector, type Files, filesInZip } from "./collector.ts";
export {
  decodeLeniently,
  fromLatin1,
  isArchive,
  isClutter,
  isSystemFile,
  isTar,
  isWebPage,
  isZip,
  kindOfFile,
  OTHER_FILES,
  safePath,
  strictUtf8,
  tarAround,
} from "./names.ts";
export { baseNameOf, endingOf, folderOf, joinPath, pathFrom, resolvePath, stemOf, withoutEnding } from "./paths.ts";
export { messageOf, UsageError } from "./usage-error.ts";
export type { Zipped } from "./zip.ts";
