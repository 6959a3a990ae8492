// The teacher's own entry file, put beside a student's files; and what may go wrong between the two.
import { baseNameOf, endingOf, folderOf, joinPath, kindOfFile, stemOf, tarAround } from "../../files/index.ts";
import { fromUtf8, reveal, toUtf8 } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { CannotGrade } from "../host.ts";
import { wordsOf } from "./entry.ts";
import {
  endingsOf,
  isCompiled,
  LANGUAGES,
  type Language,
  languageAmong,
  languageOfShebang,
  SHELL,
} from "./languages.ts";
import { fileNameOf, type Program, programOf } from "./layout.ts";
import { noProgramIn, type Project, type Source } from "./project.ts";

export interface Driver {
  name: string;
  text: string;
}

/** Throws if the file cannot be a driver. */
export function languageOfDriver({ name, text }: Driver): Language {
  const refuse = (why: string) => new CannotGrade(`the driver ${reveal(name)} ${why}`);
  if (text.trim() === "") throw refuse("is empty");
  if (text.includes("\0")) throw refuse("is not text; give its source file");
  const languages = [...LANGUAGES, SHELL];
  const language = languageAmong(languages, name) ?? languageOfShebang(text, languages);
  if (!language) throw refuse(`is in no known language; it must end in ${endingsOf(languages)}`);
  if (language.main?.test(text) === false) throw refuse("has no main function");
  return language;
}

const depthOf = (path: string) => path.split("/").length;

function folderAround(paths: string[]): string {
  let folder = folderOf(paths[0]);
  while (folder !== "." && !paths.every((path) => path.startsWith(`${folder}/`))) folder = folderOf(folder);
  return folder;
}

/** Of the student's files, those that the driver is most likely to use. */
function pathsUsedBy({ text, language }: Source, { files, sources }: Project): string[] {
  const words = new Set(wordsOf(text));
  const own = sources.filter((one) => one.language === language);
  const isNamed = (one: Source) => wordsOf(stemOf(fileNameOf(one))).every((word) => words.has(word));
  const [named] = (own.length > 0 ? own : sources)
    .filter(isNamed)
    .map(({ path }) => path)
    .sort((a, b) => depthOf(a) - depthOf(b));
  const paths = own.length > 0 ? own.map(({ path }) => path) : [...files.keys()];
  const outsideTars = paths.filter((path) => !tarAround(path));
  return named ? [named] : outsideTars.length > 0 ? outsideTars : paths;
}

/** Students put their files in folders of any name and depth. */
function folderFor(driver: Source, used: string[]): string {
  let folder = folderAround(used);
  // As in require("./src/board.js").
  while (folder !== "." && driver.text.includes(`${baseNameOf(folder)}/`)) folder = folderOf(folder);
  return folder;
}

/** A student's package.json could make Node read the driver as a module, which has no `require`. */
function nameToRun({ path, text }: Source, { files }: Project): string {
  const isScript = /\brequire\(/.test(text) && !/^\s*(import|export)\s/m.test(text);
  const asksForModules = ([name, content]: [string, Uint8Array]) =>
    baseNameOf(name) === "package.json" && /"type"\s*:\s*"module"/.test(fromUtf8(content));
  return isScript && [...files].some(asksForModules) ? path.replace(/\.js$/, ".cjs") : path;
}

interface Driven {
  program: Program;
  /** The student's file that had the driver's name, and other code. */
  replaced?: string;
}

export function withDriver(given: Project, driver: Driver): Driven {
  const isUseless = ([path, content]: [string, Uint8Array]) => {
    const kind = kindOfFile(path, content);
    return kind && !kind.canRun;
  };
  if ([...given.files].every(isUseless)) throw noProgramIn(given.files);

  const language = languageOfDriver(driver);
  const name = languageAmong([language], driver.name) ? driver.name : driver.name + language.extensions[0];
  // A shell takes a CR for a part of the line.
  const text = driver.text.replaceAll("\r\n", "\n");
  const source: Source = { path: name, stem: stemOf(name), text, language, isPlain: true };
  const namesakes = given.sources.filter((one) => fileNameOf(one) === fileNameOf(source));
  const sources = given.sources.filter((one) => !namesakes.includes(one));
  const used = pathsUsedBy(source, { files: given.files, sources });
  const neighbour = sources.find(({ path }) => path === used[0]);
  const entry = {
    ...source,
    path: joinPath(folderFor(source, used), nameToRun(source, given)),
    text: language.joinPackageOf?.(neighbour?.text ?? "", text) ?? text,
  };

  const files = new Map([...given.files].filter(([path]) => !namesakes.some((one) => one.path === path)));
  files.set(entry.path, toUtf8(entry.text));
  return {
    program: programOf({ files, sources: [...sources, entry] }, entry, "driver"),
    replaced: namesakes.find((one) => one.text.replaceAll("\r\n", "\n").trim() !== text.trim())?.path,
  };
}

// Grades a student's files through the teacher's driver, and says what may have gone wrong between the two.

/** How Python, Node, Ruby and gcc name a file that they cannot find. */
const MISSING_FILE =
  /No module named '?(\w+)|Cannot find module '(?:\.\/)?([\w.-]+)'|such file -- (?:\.\/)?([\w.-]+)|error: ([\w.-]+): No such file/;

const hasNoAnswer = ({ passed, failures }: Report) =>
  passed === 0 && failures.every(({ status }) => status !== "wrong");

/** A student's only file may have any name, such as the student's own. This gives it the one that the driver missed. */
function withWantedName({ files, sources }: Project, driver: Driver, { log = "" }: Report): Project | undefined {
  const wanted = MISSING_FILE.exec(log)?.slice(1).find(Boolean);
  const language = languageOfDriver(driver);
  const [only, ...more] = sources.filter((one) => one.language === language);
  const content = only && files.get(only.path);
  if (!wanted || !driver.text.includes(wanted) || !content || more.length > 0) return undefined;
  const name = endingOf(wanted) ? wanted : wanted + endingOf(only.path);
  const renamed = { ...only, path: joinPath(folderOf(only.path), name), stem: stemOf(name) };
  return { files: new Map(files).set(renamed.path, content), sources: [renamed] };
}

/** An interpreter checks the syntax of the entry, which is the driver. */
function refuseBrokenDriver({ name }: Driver, { language, others }: Program, { verdict, log = "" }: Report): void {
  const namesStudentsFile = others.some((path) => log.includes(baseNameOf(path)));
  if (verdict === "compile-error" && !isCompiled(language) && !namesStudentsFile)
    throw new CannotGrade(reveal(`the driver ${name} does not compile: ${log.replace(/\s+/g, " ").trim()}`));
}

export async function gradeWithDriver(
  project: Project,
  driver: Driver,
  grade: (program: Program) => Promise<Report>,
): Promise<Report> {
  const { program, replaced } = withDriver(project, driver);
  const report = await grade(program);
  refuseBrokenDriver(driver, program, report);
  if (report.verdict === "accepted") return report;
  const notes = replaced ? [note("driver-replaced", { path: replaced })] : [];
  if (!hasNoAnswer(report)) return withNotes(report, notes);

  const renamed = withWantedName(project, driver, report);
  const again = renamed && (await grade(withDriver(renamed, driver).program));
  if (renamed && again && !hasNoAnswer(again))
    return withNotes(again, [note("file-renamed", { name: baseNameOf(renamed.sources[0].path) })]);
  return withNotes(report, [...notes, note("driver-failed", { driver: driver.name })]);
}
