// The teacher's own entry file, put beside a student's files.
import { baseNameOf, endingOf, folderOf, joinPath, kindOfFile, stemOf, tarAround } from "../../files/index.ts";
import { fromUtf8, reveal, toUtf8 } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { missingImportIn } from "../causes.ts";
import { hasPassed } from "../exam.ts";
import type { Graded } from "../grade.ts";
import { CannotGrade, type GradeContext } from "../host.ts";
import { gradeInEitherPython } from "./dialect.ts";
import { type DriverRun, hasNoAnswer, unlessDriverFailed } from "./driver-failure.ts";
import { wordsOf } from "./entry.ts";
import { endingsOf, isHeader, LANGUAGES, type Language, languageAmong, languageOfShebang, SHELL } from "./languages.ts";
import { fileNameOf, programOf } from "./layout.ts";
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

export function withDriver(given: Project, driver: Driver): Omit<DriverRun, "report"> {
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
    project: { files: given.files, sources },
    program: programOf({ files, sources: [...sources, entry] }, entry, "driver"),
    replaced: namesakes.find((one) => one.text.replaceAll("\r\n", "\n").trim() !== text.trim())?.path,
  };
}

/** A student's only file may have any name, such as the student's own. This gives it the one that the driver missed. */
function withWantedName({ files, sources }: Project, driver: Driver, { log = "" }: Report): Project | undefined {
  const wanted = missingImportIn(log);
  const language = languageOfDriver(driver);
  const [only, ...more] = sources.filter((one) => one.language === language);
  const content = only && files.get(only.path);
  // Java names a missing package, which is no file.
  if (!wanted || !driver.text.includes(wanted) || !content || more.length > 0 || language.sharesNames) return undefined;
  const name = languageAmong([language], wanted) || isHeader(wanted) ? wanted : wanted + endingOf(only.path);
  const renamed = { ...only, path: joinPath(folderOf(only.path), name), stem: stemOf(name) };
  return { files: new Map(files).set(renamed.path, content), sources: [renamed] };
}

export async function gradeWithDriver(project: Project, driver: Driver, context: GradeContext): Promise<Graded> {
  const runWith = async (files: Project): Promise<DriverRun> => {
    const driven = withDriver(files, driver);
    const { report, asItRan } = await gradeInEitherPython(driven.program, context);
    return { ...driven, program: asItRan, report };
  };
  const asGiven = await runWith(project);
  const renamed = hasNoAnswer(asGiven.report) ? withWantedName(project, driver, asGiven.report) : undefined;
  const run = renamed ? await runWith(renamed) : asGiven;
  const report = hasPassed(run.report) ? run.report : await unlessDriverFailed(run, context);
  const { replaced } = asGiven;
  const notes = [
    ...(replaced && report.verdict !== "accepted" ? [note("driver-replaced", { path: replaced })] : []),
    ...(renamed ? [note("file-renamed", { name: baseNameOf(renamed.sources[0].path) })] : []),
  ];
  return { language: languageOfDriver(driver).name, report: withNotes(report, notes) };
}
