// From a student's files, and the one to start from, to the program that a host builds and runs.

import {
  baseNameOf,
  endingOf,
  type Files,
  folderOf,
  joinPath,
  pathFrom,
  resolvePath,
  stemOf,
  tarAround,
} from "../../files/index.ts";
import { fromUtf8, NO_BYTES, sniff, toUtf8, whyNotText } from "../../puzzle/index.ts";
import { CannotGrade } from "../host.ts";
import { isHeader, type Language } from "./languages.ts";
import { hasMain, narrow, type Project, type Source, withoutComments } from "./project.ts";

export interface Program {
  language: Language;
  /** Whose code the entry is: the student's, the teacher's, or ours that calls a function. */
  role: "student" | "driver" | "harness";
  /** As they are built: sources are UTF-8, and named as their compiler needs. */
  files: Files;
  /** The entry's folder, in which the program runs. The paths below lead from there, as in "./main.c". */
  folder: string;
  entry: string;
  text: string;
  /** The other files in the language, tests aside. */
  others: string[];
  /** For a harness, the source of the student's file that it loads. */
  loadedText?: string;
  /** Those of them that the entry seems to need. */
  needed: string[];
  /** What to build the entry with, tried in turn: all that can be linked, what it needs, and nothing. */
  helperSets: string[][];
  headerFolders: string[];
  jars: string[];
  /** Other languages that the entry may start. */
  otherLanguages: Language[];
}

export const otherTextsIn = ({ others, folder, files }: Program): string[] =>
  others.map((path) => fromUtf8(files.get(resolvePath(folder, path)) ?? NO_BYTES));

/** Python and Ruby read such a file by themselves, and would misread it as UTF-8. */
const DECLARES_ENCODING = /^(.{0,200}\r?\n)?#.{0,200}coding[:=][ \t]{0,8}(?!utf)\w/i;

/** A jar elsewhere is most often an old build of the program itself. */
const LIBRARY_JAR = /(libs?|librar(y|ies)[^/]*)\/.*\.jar$/i;

/** The name that its compiler needs a file to have. */
export function fileNameOf({ path, text, language }: Source, isEntry = false): string {
  // Only Windows imports a .pyw file.
  const ending = isEntry ? endingOf(path) : endingOf(path).replace(/^\.pyw$/i, ".py");
  const knownEnding = language.extensions.includes(ending) ? ending : ending.toLowerCase();
  return language.rename?.(text, isEntry) ?? stemOf(path) + knownEnding;
}

/** "Game over" needs no class Game. */
const STRING = /"(?:\\.|[^"\\\n]){0,500}"/g;

/**
 * A JUnit test or a window class beside a compiled entry may not compile here. So this follows names from the entry on:
 * a file is needed if it defines a name that a needed file mentions.
 */
function neededBy(entry: Source, others: Source[]): Source[] {
  const { namesIn } = entry.language;
  if (!namesIn) return others;
  const definers = new Map<string, Source[]>();
  for (const one of others)
    for (const name of new Set(namesIn(one.text))) definers.set(name, [...(definers.get(name) ?? []), one]);

  const needed = new Set([entry]);
  const included = new Set<Source>();
  for (const user of needed) {
    for (const name of namesIn(user.text)) definers.delete(name);
    const code = withoutComments(user);
    const includesHeaderOf = ({ stem }: Source) => code.includes(`"${stem}.h`);
    // Of an old copy and a new one, the nearer is meant.
    const signs = [includesHeaderOf, ({ path }: Source) => folderOf(path) === folderOf(user.path)];
    for (const one of narrow(others.filter(includesHeaderOf), signs)) needed.add(one);
    for (const word of new Set(code.replace(STRING, " ").match(/[\p{L}\p{N}_$]+/gu)))
      for (const one of narrow(definers.get(word) ?? [], signs)) needed.add(one);
    // As in #include "line.c", which must not be compiled a second time.
    for (const one of needed) if (code.includes(`#include "${baseNameOf(one.path)}"`)) included.add(one);
  }
  return others.filter((one) => needed.has(one) && !included.has(one));
}

const renameMain = (text: string, index: number) =>
  text.replace(/(?<![.\w])main(?=\s*\()/g, index === 0 ? "student_main" : `student_main_${index + 1}`);

/** With a driver as the entry, the student's own main functions are put out of its way. */
export function programOf(project: Project, entry: Source, role: Program["role"] = "student"): Program {
  const isDriver = role === "driver";
  const { language, text } = entry;
  const problem = whyNotText(sniff(project.files.get(entry.path) ?? NO_BYTES));
  if (problem) throw new CannotGrade(problem.replace(" or CSV", ""), entry.path);

  const files = new Map(project.files);
  const folder = folderOf(entry.path);
  const fromFolder = (path: string) => pathFrom(folder, path);
  const clashing = project.sources.filter(
    (one) => isDriver && one !== entry && one.language === language && language.hasOneMain && hasMain(one),
  );
  const write = (one: Source): string => {
    const given = DECLARES_ENCODING.test(one.text) && project.files.get(one.path);
    files.delete(one.path);
    const renamed = joinPath(folderOf(one.path), fileNameOf(one, one === entry));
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
  const helpers = parts.filter((one) => !language.hasOneMain || !hasMain(one));
  const needed = neededBy(entry, isDriver ? parts : helpers).map(pathOf);
  const helperSets = [...(isDriver ? [others] : []), helpers.map(pathOf), needed, []];
  const jars = [...files.keys()].filter((path) => LIBRARY_JAR.test(path)).map(fromFolder);
  const headerFolders = [...new Set([...files.keys()].filter(isHeader).map((path) => fromFolder(folderOf(path))))];
  const languages = new Set(isDriver ? project.sources.map((one) => one.language) : []);
  const otherLanguages = [...languages].filter((one) => one !== language);
  return {
    language,
    role,
    files,
    folder,
    entry: pathOf(entry),
    text,
    others,
    needed,
    helperSets,
    headerFolders,
    jars,
    otherLanguages,
  };
}

export function programOfText(language: Language, text: string): Program {
  const entry = { path: `blank${language.extensions[0]}`, stem: "blank", text, language, isPlain: true };
  return programOf({ files: new Map(), sources: [entry] }, entry);
}
