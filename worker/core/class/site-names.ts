// What a course site says in the name of each file or folder of its download.

import { groupBy } from "../puzzle/index.ts";

export type Site = "Canvas" | "Moodle";

export interface SiteName {
  site: Site;
  person: string;
  id: string;
  isLate: boolean;
  /** The site knows a feedback file for this work by this start of its name. */
  prefix: string;
  /** Canvas numbers its files in the order of their upload. */
  fileId?: number;
  /** The name that the student uploaded. Empty for a folder of Moodle's. */
  uploaded: string;
  /** Typed into the site, and not uploaded. */
  isTextEntry: boolean;
  /** The name could also be this user's. */
  otherId?: string;
}

/** lastfirst_[LATE_]USERID_FILEID_name, or lastfirst_USERID_text.html. Anonymous grading has anon_CODE for the person. */
const CANVAS = /^(?:(LATE_)?(anon_[a-z\d]{5})|(.*?)_(LATE_)?(\d+))_(?:(\d+)_(.+)|(?:text|link)\.html)$/is;
/** Full Name_PARTICIPANT_assignsubmission_file, as a folder or before a file's name. */
const MOODLE = /^((.*?)_(\d+)_assignsubmission_([a-z\d]+))(?:_(.*))?$/s;

/** `known` is a start of the name that is taken to be part of the person's. */
function parseCanvasName(name: string, known = ""): SiteName | undefined {
  const rest = name.slice(known.length);
  const found = CANVAS.exec(rest);
  if (!found) return undefined;
  const [, lateCode, code, start = "", late, id = code, fileId, uploaded = ""] = found;
  const person = known + start;
  // Canvas takes the first two numbers in a feedback file's name for the ids, so "team_1" must go back as "team1".
  const withoutNumbers = person.replace(/_(?=\d+(_|$))/g, "").replace(/^\d+(?=_|$)/, "group$&");
  return {
    site: "Canvas",
    person,
    id,
    isLate: Boolean(late ?? lateCode),
    prefix: withoutNumbers + name.slice(person.length, name.length - uploaded.length),
    fileId: fileId ? Number(fileId) : undefined,
    uploaded,
    isTextEntry: !fileId,
  };
}

function parseMoodleName(name: string): SiteName | undefined {
  const found = MOODLE.exec(name);
  if (!found) return undefined;
  const [, start, person, id, plugin, uploaded = ""] = found;
  // Moodle takes a feedback file that starts with "." or "~" for a hidden one, and ignores it.
  const prefix = `${start.replace(/^[.~ ]+/, "")}_`;
  return { site: "Moodle", person, id, isLate: false, prefix, uploaded, isTextEntry: plugin !== "file" };
}

export const parseSiteName = (name: string): SiteName | undefined => parseMoodleName(name) ?? parseCanvasName(name);

/**
 * A group's name may end in a number. So team_1_4101_90001_slide.py is user 1's "90001_slide.py", or else
 * user 4101's "slide.py".
 */
function readingsOf(name: string, reading = parseSiteName(name)): SiteName[] {
  if (!reading) return [];
  const group = `${reading.person}_${reading.id}`;
  const next = reading.fileId && name.startsWith(group) ? parseCanvasName(name, group) : undefined;
  return next?.person === group ? [reading, ...readingsOf(name, next)] : [reading];
}

/** A group's number is short, and few users have such an id. */
const hasShortId = ({ id }: SiteName) => id.length < 3;

/** Returns a function that reads one name, by what the roster and the whole download say. */
function readerOf(names: string[], rosterIds: Set<string>): (name: string) => SiteName | undefined {
  const all = names.map((name) => readingsOf(name)).filter((own) => own.length > 0);
  const firsts = all.map(([first]) => first);
  const byId = groupBy(firsts, ({ id }) => id);
  const unclearByPerson = groupBy(
    all.filter((own) => own.length > 1).map(([first]) => first),
    ({ person }) => person,
  );
  // As in red_1 and blue_1, or in lab_101 and lab_102.
  const isInSeries = ({ id, person }: SiteName) =>
    byId.get(id)?.some((other) => other.person !== person) ||
    unclearByPerson.get(person)?.some((other) => other.id !== id);
  const likely = all.map((own) => own.find((one) => !hasShortId(one) && !isInSeries(one)) ?? own[own.length - 1]);
  const areIdsLong = likely.filter(hasShortId).length < likely.length / 2;
  const fileIds = likely.flatMap(({ fileId }) => fileId ?? []).sort((one, other) => one - other);
  const usualFileId = fileIds[Math.floor((fileIds.length - 1) / 2)] ?? 1;
  const digitsOff = ({ fileId = usualFileId }: SiteName) => Math.abs(Math.log10(fileId / usualFileId));
  const hasClearName = all.some((own) => own.length === 1);

  return (name) => {
    const readings = readingsOf(name);
    const listed = readings.filter(({ id }) => rosterIds.has(id));
    if (listed.length === 1) return listed[0];
    const [first, ...others] = readings;
    // Students start their files' names with 2048, or with a number such as 01.
    if (others.length === 0 || /^(2048_|0)/.test(first.uploaded)) return first;
    const [other] = others.sort((one, another) => digitsOff(one) - digitsOff(another));
    const isGroup = isInSeries(first) || (areIdsLong && hasShortId(first)) || digitsOff(other) <= digitsOff(first);
    if (isGroup) return { ...other, otherId: first.id };
    return digitsOff(other) < 1 || !hasClearName ? { ...first, otherId: other.id } : first;
  };
}

type SizedName = SiteName & { size?: number };

/**
 * A teacher's own names can look like Canvas's, as ada_2026_01_hw.py does. But in Canvas an id is one person's, and a
 * file id one file's, though the members of a group all have that file.
 */
function hasCanvasIds(names: SizedName[]): boolean {
  const files = names.filter(({ fileId }) => fileId !== undefined);
  const isMostlyUnique = (some: SizedName[], idOf: (one: SizedName) => unknown, restOf: (one: SizedName) => unknown) =>
    some.length === 0 ||
    new Set(some.map(idOf)).size > new Set(some.map((one) => `${idOf(one)} ${restOf(one)}`)).size / 2;
  return (
    isMostlyUnique(
      names,
      ({ id }) => id,
      ({ person }) => person,
    ) &&
    isMostlyUnique(
      files,
      ({ fileId }) => fileId,
      ({ uploaded, size }) => `${size} ${uploaded}`,
    )
  );
}

interface Naming {
  /** The site that named at least half of the entries. The teacher may have added the others. */
  site?: Site;
  /** Undefined if that site did not give this name. */
  read(name: string): SiteName | undefined;
}

export function namingOf(entries: { name: string; size?: number }[], rosterIds = new Set<string>()): Naming {
  const read = readerOf(
    entries.map(({ name }) => name),
    rosterIds,
  );
  const site = (["Moodle", "Canvas"] as const).find((one) => {
    const own = entries.flatMap(({ name, size }) => {
      const found = read(name);
      return found?.site === one ? { ...found, size } : [];
    });
    return own.length >= entries.length / 2 && (one === "Moodle" || hasCanvasIds(own));
  });
  return { site, read: (name) => [read(name)].find((found) => found?.site === site) };
}
