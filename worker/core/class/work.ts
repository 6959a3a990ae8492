// The files that one student handed in.
import { Collector, type Files, fromLatin1, isClutter, isWebPage, tarAround, UsageError } from "../files/index.ts";
import { endingsOf, LANGUAGES, languageOf, someOf } from "../grade/index.ts";
import { fromUtf8, groupBy, listOf } from "../puzzle/index.ts";
import type { DownloadEntry } from "./download.ts";
import { digestOf, type RunSettings } from "./run-folder.ts";
import type { SiteName } from "./site-names.ts";
import type { Student } from "./students.ts";

interface Upload {
  name: string;
  fileId: number;
  entry: DownloadEntry;
}

interface StudentWork {
  files: Files;
  /** For the teacher. */
  flags: string[];
}

/** These are never read, so that a large one cannot take a program past the limits. */
const WRITE_UP = /\.(pdf|docx?|odt|rtf|pages|pptx?|xlsx?|md|tex|html?|png|jpe?g|gif|heic|mp4|mov|webm)$/i;
/**
 * Canvas adds "-1" to a name that it has seen before, or a UUID after many, and a browser adds " (1)".
 * A longer number is the student's own, as in game-2048.py.
 */
const COPY_MARK = /(?:-[\da-f]{8}-[\da-f-]{27}|-[1-9]\d?|[ +]?\([1-9]\d?\)){1,4}(?=(?:\.[a-z]\w{0,9}){1,2}$)/i;

/** A game may be a web page. */
const isWriteUp = (name: string, isGame = false) => WRITE_UP.test(name) && !(isGame && isWebPage(name));

/** Which of a student's entries most likely holds the program. Of two alike, it is the later one. */
export function mainPlaceOf({ siteNames }: Student): number {
  const tests: ((name: SiteName) => unknown)[] = [
    ({ uploaded, isTextEntry }) => !isTextEntry && languageOf(uploaded),
    ({ uploaded, isTextEntry }) => !isTextEntry && !isWriteUp(uploaded),
    ({ isTextEntry }) => !isTextEntry,
  ];
  return tests.map((test) => siteNames.findLastIndex(test)).find((at) => at >= 0) ?? 0;
}

export const mainEntryOf = (student: Student): string => student.entries[mainPlaceOf(student)].name;

function uploadsOf({ entries, siteNames }: Student): Upload[] {
  return entries.flatMap((entry, at) => {
    const { uploaded, fileId = 0, isTextEntry } = siteNames[at];
    if (isTextEntry) return [];
    if (uploaded || entry.kind !== "folder") return { name: uploaded || entry.name, fileId, entry };
    return entry.children().map((child) => ({ name: child.name, fileId, entry: child }));
  });
}

const copyNumberOf = ({ name }: Upload) => Number(COPY_MARK.exec(name)?.[0].replace(/\D/g, "") ?? 0);
const newestFirst = (one: Upload, other: Upload) =>
  other.fileId - one.fileId || copyNumberOf(other) - copyNumberOf(one);

/** These languages cannot import a name with a mark. */
const MODULE_NAME = /\.(py|java)$/i;

/** The mark stays if another file knows this one by it, as with require("./part-1"). */
function originalName(upload: Upload, contents: Map<Upload, Files>): string {
  const mark = COPY_MARK.exec(upload.name);
  if (!mark || upload.entry.kind === "folder") return upload.name;
  const stem = upload.name.slice(0, mark.index + mark[0].length);
  const namesIt = (content: Uint8Array) => {
    const text = fromUtf8(content);
    return [`"${stem}`, `'${stem}`, `/${stem}`].some((start) => text.includes(start));
  };
  const isUsed =
    !MODULE_NAME.test(upload.name) &&
    [...contents].some(([other, files]) => other !== upload && [...files.values()].some(namesIt));
  return isUsed ? upload.name : upload.name.replace(COPY_MARK, "");
}

/** Puts the files that one student uploaded together again, under their original names. */
async function readUploads(student: Student, isGame?: boolean): Promise<StudentWork> {
  const all = uploadsOf(student).filter(({ name }) => !isClutter(name));
  const uploads = all.filter(({ name }) => !isWriteUp(name, isGame)).sort(newestFirst);
  if (uploads.length === 0) {
    const hasText = student.siteNames.some(({ isTextEntry }) => isTextEntry);
    const found = someOf([...all.map(({ name }) => name), ...(hasText ? ["a text entry or a link"] : [])]);
    throw new UsageError(`no program was handed in${found && `, only ${found}`}`);
  }

  // One collector, since the limits are for all of a student's files.
  const collector = new Collector();
  const contents = new Map<Upload, Files>();
  for (const upload of uploads) {
    await upload.entry.addTo(collector, upload.name);
    contents.set(upload, new Map(collector.files));
    collector.files.clear();
  }

  const work: StudentWork = { files: new Map(), flags: [] };
  for (const [name, [newest, ...older]] of groupBy(uploads, (upload) => originalName(upload, contents))) {
    for (const [path, content] of contents.get(newest) ?? [])
      work.files.set(path.startsWith(newest.name) ? name + path.slice(newest.name.length) : path, content);
    if (older.length > 0)
      work.flags.push(`several versions: ${newest.name} was taken, and not ${listOf(older.map((one) => one.name))}`);
  }
  return work;
}

/** Version 1 knew a program only by its ending, and read no notebook and no tar. Such a row stays as it was. */
function refuseUnknownFiles(files: Files): void {
  const paths = [...new Set([...files.keys()].map((path) => tarAround(path) ?? path))];
  if (paths.length > 0 && !paths.some(languageOf))
    throw new UsageError(`the language of ${someOf(paths)} is unknown; a program ends in ${endingsOf(LANGUAGES)}`);
}

export async function readWork(student: Student, { version, grading }: RunSettings): Promise<StudentWork> {
  if (student.entries.some(({ kind }) => kind === "link"))
    throw new UsageError("it is a symbolic link, which could lead to anybody's work");
  if (student.id !== undefined && version > 1) return readUploads(student, grading.game);
  const [entry] = student.entries;
  const collector = new Collector();
  await entry.addTo(collector, entry.kind === "folder" ? "" : entry.name);
  if (version === 1) refuseUnknownFiles(collector.files);
  return { files: collector.files, flags: [] };
}

export const workDigestOf = (files: Files): string =>
  digestOf(...[...files].flatMap(([name, content]) => [`${name}\0${content.length}\0`, content]));

/** Names, line endings and files that are no source make no difference. */
export function codeDigestOf(files: Files, isGame = false): string {
  const sources = [...files].filter(([name]) => languageOf(name) || (isGame && isWebPage(name)));
  const digests = (sources.length > 0 ? sources : [...files]).map(([, content]) =>
    digestOf(fromLatin1(content).replaceAll("\r", "").trim()),
  );
  return digests.sort().join();
}
