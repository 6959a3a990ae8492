// From a student's files, and the one to start from, to what is built and run.
import { posix } from "node:path";
import { type Files, tarAround } from "../../worker/core/files/index.ts";
import { NO_BYTES, reveal, sniff, toUtf8, whyNotText } from "../../worker/core/puzzle/index.ts";
import type { Language, Sources } from "../process/language.ts";
import { isHeader } from "../process/languages.ts";
import { UsageError } from "../usage-error.ts";
import { hasMain, type Source } from "./entry.ts";
import type { Project } from "./project.ts";

export interface Submission {
  /** As they are built: sources are UTF-8, and named as their compiler needs. */
  files: Files;
  language: Language;
  sources: Omit<Sources, "tool">;
  /** Other languages that the entry may start. */
  otherLanguages: Language[];
}

/** Python and Ruby read such a file by themselves, and would misread it as UTF-8. */
const DECLARES_ENCODING = /^(.{0,200}\r?\n)?#.{0,200}coding[:=][ \t]{0,8}(?!utf)\w/i;

/** The name that its compiler needs a file to have. */
export function fileNameOf({ path, text, language }: Source, isEntry = false): string {
  const { name, ext } = posix.parse(path);
  return language.rename?.(text, isEntry) ?? name + (language.extensions.includes(ext) ? ext : ext.toLowerCase());
}

const renameMain = (text: string, index: number) =>
  text.replace(/(?<![.\w])main(?=\s*\()/g, index === 0 ? "student_main" : `student_main_${index + 1}`);

/** With a driver as the entry, the student's own main functions are put out of its way. */
export function submissionOf(project: Project, entry: Source, { isDriver = false } = {}): Submission {
  const { language, text } = entry;
  const problem = whyNotText(sniff(project.files.get(entry.path) ?? NO_BYTES));
  if (problem) throw new UsageError(`${reveal(entry.path)}: ${problem.replace(" or CSV", "")}`);

  const files = new Map(project.files);
  const folder = posix.dirname(entry.path);
  const fromFolder = (path: string) => `./${posix.relative(folder, path)}`;
  const clashing = project.sources.filter(
    (one) => isDriver && one !== entry && one.language === language && language.hasOneMain && hasMain(one),
  );
  const write = (one: Source): string => {
    const given = DECLARES_ENCODING.test(one.text) && project.files.get(one.path);
    files.delete(one.path);
    const renamed = posix.join(posix.dirname(one.path), fileNameOf(one, one === entry));
    const path = files.has(renamed) ? one.path : renamed;
    files.set(path, given || toUtf8(clashing.includes(one) ? renameMain(one.text, clashing.indexOf(one)) : one.text));
    return fromFolder(path);
  };
  const paths = new Map(project.sources.map((one) => [one, write(one)]));
  const pathOf = (one: Source) => paths.get(one) ?? fromFolder(one.path);

  // A tar beside the program is most often an older copy of it.
  const isPart = (one: Source) =>
    one !== entry && one.language === language && tarAround(one.path) === tarAround(entry.path);
  const parts = project.sources.filter(isPart);
  const others = parts.map(pathOf);
  const helpers = parts.filter((one) => !hasMain(one)).map(pathOf);
  const helperSets = isDriver ? [others, helpers, []] : [helpers, []];
  const headerFolders = [...new Set([...files.keys()].filter(isHeader).map((path) => fromFolder(posix.dirname(path))))];
  const sources = { entry: pathOf(entry), text, others, helperSets, folder, headerFolders };
  const languages = new Set(isDriver ? project.sources.map((one) => one.language) : []);
  return { files, language, sources, otherLanguages: [...languages].filter((one) => one !== language) };
}
