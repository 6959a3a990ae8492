// From the entries of a class to its students.
import { stemOf, UsageError } from "../files/index.ts";
import { languageOf } from "../grade/index.ts";
import { count, fromUtf8, groupBy, numeral, reveal, toUtf8 } from "../puzzle/index.ts";
import type { DownloadEntry } from "./download.ts";
import { MARKS, markedName, type RunFolder, type RunSettings } from "./run-folder.ts";
import { namingOf, type Site, type SiteName } from "./site-names.ts";

const MAX_STUDENTS = 10_000;

export interface Student {
  /** The first entry's name, without its extension. */
  name: string;
  /** The first entry's name. */
  entry: string;
  entries: DownloadEntry[];
  /** What the course site says in each entry's name. Empty if no site named them. */
  siteNames: SiteName[];
  /** The course site's. */
  id?: string;
  /** The other entries with the same student's name. */
  namesakes: string[];
  /** Unique, also where the file system ignores case. */
  feedbackFile: string;
}

const keyOf = (name: string) => name.normalize().toLowerCase();

/** Version 1 gave each file from Canvas its own row, and flagged those that start alike. */
const keyInVersion1 = (name: string) => keyOf(/^(\D+_\d+)_\d+_/.exec(name)?.[1] ?? name);

function nameOf({ name, kind }: Pick<DownloadEntry, "name" | "kind">, version: RunSettings["version"]): string {
  if (kind === "folder") return name.normalize();
  const stem = stemOf(name);
  const hasTwoExtensions = /\.tar\.gz$/i.test(name) || (/\.txt$/i.test(name) && languageOf(stem));
  return (hasTwoExtensions && version > 1 ? stemOf(stem) : stem).normalize();
}

function freeFileName(wanted: string, taken: Set<string>, isForWindows: boolean): string {
  const allowed = isForWindows ? wanted.replace(/[<>:"|?*\p{Cc}]/gu, "_") : wanted;
  // A first dot would hide the file. 230 bytes leave room for the ending, in a name of at most 255.
  const stem = fromUtf8(toUtf8(allowed.replace(/^\./, "_")).subarray(0, 230));
  let name = `${stem}.txt`;
  for (let copy = 2; taken.has(keyOf(name)); copy++) name = `${stem} (${copy}).txt`;
  taken.add(keyOf(name));
  return name;
}

/** The students of a download. */
export interface Roll {
  site?: Site;
  students: Student[];
  /** Who is meant by an entry, a name or an id. An entry may be from an earlier download, which named it otherwise. */
  called(name: string): Student[];
}

/** The entries with one id of the course site are one student, and every other entry is a student by itself. */
export function takeRoll(
  entries: DownloadEntry[],
  rosterIds: Set<string>,
  version: RunSettings["version"],
  folder: RunFolder,
): Roll {
  const { site, read } = namingOf(entries, rosterIds);
  const groups = [...groupBy(entries, (entry) => (version > 1 && read(entry.name)?.id) || entry).values()];
  if (groups.length > MAX_STUDENTS) throw new UsageError(`a class has at most ${numeral(MAX_STUDENTS)} students`);

  const found = groups.map((own) => {
    const name = nameOf(own[0], version);
    const siteNames = own.flatMap((entry) => read(entry.name) ?? []);
    const key = version === 1 ? keyInVersion1(name) : keyOf(name);
    return { name, key, entry: own[0].name, entries: own, siteNames, id: siteNames[0]?.id };
  });
  if (site && version > 1)
    folder.warn(`This is a download from ${site}, with the work of ${count(found.length, "student")}.`);
  else if (entries.length === 1 && entries[0].kind === "folder")
    folder.warn(
      `slide2048: ${reveal(entries[0].name)} is the only student; if it holds the class, give that folder instead`,
    );

  const byKey = groupBy(found, ({ key }) => key);
  // These are for the copies beside an edited file, which must never be another student's feedback.
  const taken = new Set(found.flatMap(({ name }) => MARKS.map((mark) => keyOf(markedName(`${name}.txt`, mark)))));
  const students = found.map((one) => {
    const namesakes = (byKey.get(one.key) ?? []).filter((other) => other !== one).map(({ entry }) => entry);
    return {
      ...one,
      namesakes,
      feedbackFile: freeFileName(namesakes.length > 0 ? one.entry : one.name, taken, folder.isOnWindows),
    };
  });

  const byEntry = groupBy(students, ({ entry }) => entry.normalize());
  const byName = groupBy(students, ({ name }) => name);
  const byId = groupBy(students, ({ id }) => id);
  const called = (given: string) => {
    const name = given.normalize();
    // The gradebook's name for a text entry has lost its ".html".
    const id = (read(name) ?? read(`${name}.html`))?.id ?? name;
    return (
      byEntry.get(name) ?? byName.get(name) ?? byId.get(id) ?? byName.get(nameOf({ name, kind: "file" }, version)) ?? []
    );
  };
  return { site, students, called };
}
