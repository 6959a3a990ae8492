// The teacher's own entry file, put beside a student's files.
import { posix } from "node:path";
import { kindOfFile, tarAround } from "../../worker/core/files/index.ts";
import { fromUtf8, reveal, toUtf8 } from "../../worker/core/puzzle/index.ts";
import type { Language } from "../process/language.ts";
import { endingsOf, LANGUAGES, languageAmong, languageOfShebang, SHELL } from "../process/languages.ts";
import { UsageError } from "../usage-error.ts";
import { type Source, wordsOf } from "./entry.ts";
import { noProgramIn, type Project } from "./project.ts";
import { fileNameOf, type Submission, submissionOf } from "./submission.ts";

export interface Driver {
  name: string;
  text: string;
}

/** Throws if the file cannot be a driver. */
export function languageOfDriver({ name, text }: Driver): Language {
  const refuse = (why: string) => new UsageError(`the driver ${reveal(name)} ${why}`);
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
  let folder = posix.dirname(paths[0]);
  while (folder !== "." && !paths.every((path) => path.startsWith(`${folder}/`))) folder = posix.dirname(folder);
  return folder;
}

/** Of the student's files, those that the driver is most likely to use. */
function pathsUsedBy({ text, language }: Source, { files, sources }: Project): string[] {
  const words = new Set(wordsOf(text));
  const own = sources.filter((one) => one.language === language);
  const isNamed = (one: Source) => wordsOf(posix.parse(fileNameOf(one)).name).every((word) => words.has(word));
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
  while (folder !== "." && driver.text.includes(`${posix.basename(folder)}/`)) folder = posix.dirname(folder);
  return folder;
}

/** A student's package.json could make Node read the driver as a module, which has no `require`. */
function nameToRun({ path, text }: Source, { files }: Project): string {
  const isScript = /\brequire\(/.test(text) && !/^\s*(import|export)\s/m.test(text);
  const asksForModules = ([name, content]: [string, Uint8Array]) =>
    posix.basename(name) === "package.json" && /"type"\s*:\s*"module"/.test(fromUtf8(content));
  return isScript && [...files].some(asksForModules) ? path.replace(/\.js$/, ".cjs") : path;
}

interface Driven {
  submission: Submission;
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
  const source: Source = { path: name, stem: posix.parse(name).name, text, language, isPlain: true };
  const namesakes = given.sources.filter((one) => fileNameOf(one) === fileNameOf(source));
  const sources = given.sources.filter((one) => !namesakes.includes(one));
  const used = pathsUsedBy(source, { files: given.files, sources });
  const neighbour = sources.find(({ path }) => path === used[0]);
  const entry = {
    ...source,
    path: posix.join(folderFor(source, used), nameToRun(source, given)),
    text: language.joinPackageOf?.(neighbour?.text ?? "", text) ?? text,
  };

  const files = new Map([...given.files].filter(([path]) => !namesakes.some((one) => one.path === path)));
  files.set(entry.path, toUtf8(entry.text));
  return {
    submission: submissionOf({ files, sources: [...sources, entry] }, entry, { isDriver: true }),
    replaced: namesakes.find((one) => one.text.replaceAll("\r\n", "\n").trim() !== text.trim())?.path,
  };
}
