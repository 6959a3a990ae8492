// What a course site says in the name of each file or folder of its download.

export type Site = "Canvas" | "Moodle";

export interface SiteName {
  site: Site;
  person: string;
  id: string;
  isLate: boolean;
  /** The start of the name. The site knows a feedback file by the same start. */
  prefix: string;
  /** Canvas numbers its files in the order of their upload. */
  fileId?: number;
  /** The name that the student uploaded. Empty for a folder of Moodle's. */
  uploaded: string;
  /** Typed into the site, and not uploaded. */
  isTextEntry: boolean;
}

/** lastfirst_[LATE_]USERID_FILEID_name, or lastfirst_USERID_text.html. Anonymous grading has anon_CODE for the person. */
const CANVAS = /^(?:(LATE_)?(anon_[a-z\d]{5})|(.*?)_(LATE_)?(\d+))_(?:(\d+)_(.+)|(?:text|link)\.html)$/is;
/** Full Name_PARTICIPANT_assignsubmission_file, as a folder or before a file's name. */
const MOODLE = /^((.*?)_(\d+)_assignsubmission_([a-z\d]+))(?:_(.*))?$/s;

function parseCanvasName(name: string): SiteName | undefined {
  const found = CANVAS.exec(name);
  if (!found) return undefined;
  const [, lateCode, code, person = "", late, id = code, fileId, uploaded = ""] = found;
  return {
    site: "Canvas",
    person,
    id,
    isLate: Boolean(late ?? lateCode),
    prefix: name.slice(0, name.length - uploaded.length),
    fileId: fileId ? Number(fileId) : undefined,
    uploaded,
    isTextEntry: !fileId,
  };
}

function parseMoodleName(name: string): SiteName | undefined {
  const found = MOODLE.exec(name);
  if (!found) return undefined;
  const [, start, person, id, plugin, uploaded = ""] = found;
  return { site: "Moodle", person, id, isLate: false, prefix: `${start}_`, uploaded, isTextEntry: plugin !== "file" };
}

export const parseSiteName = (name: string): SiteName | undefined => parseMoodleName(name) ?? parseCanvasName(name);

const countDistinct = (values: unknown[]) => new Set(values).size;

/** A teacher's own names can look like Canvas's, as ada_2026_01_hw.py does. There, ids repeat that Canvas never repeats. */
function hasCanvasIds(names: SiteName[]): boolean {
  const people = countDistinct(names.map(({ person, id }) => `${person}_${id}`));
  const fileIds = names.flatMap(({ fileId }) => fileId ?? []);
  const isMostOf = (part: number, whole: number) => whole === 0 || part > whole / 2;
  return isMostOf(countDistinct(names.map(({ id }) => id)), people) && isMostOf(countDistinct(fileIds), fileIds.length);
}

/** The site that named at least half of these. The teacher may have added the others. */
export function siteOf(entryNames: string[]): Site | undefined {
  const names = entryNames.flatMap((name) => parseSiteName(name) ?? []);
  return (["Moodle", "Canvas"] as const).find((site) => {
    const own = names.filter((name) => name.site === site);
    return own.length >= entryNames.length / 2 && (site === "Moodle" || hasCanvasIds(own));
  });
}
