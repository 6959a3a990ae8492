// Finds the source files among a student's files, also those that do not look like one.
import {
  decodeLeniently,
  endingOf,
  type Files,
  folderOf,
  isWebPage,
  kindOfFile,
  OTHER_FILES,
  stemOf,
  tarAround,
  withoutEnding,
} from "../../files/index.ts";
import { decodeBytes, listOf, reveal, toUtf8 } from "../../puzzle/index.ts";
import { parseNotebook } from "../function/python/source.ts";
import { CannotGrade } from "../host.ts";
import {
  endingsOf,
  isCompiled,
  isHeader,
  LANGUAGES,
  type Language,
  languageOf,
  languageOfShebang,
} from "./languages.ts";

export interface Source {
  path: string;
  stem: string;
  text: string;
  language: Language;
  /** False if it was made from another file, such as a notebook, or came out of a tar. */
  isPlain: boolean;
}

export interface Project {
  files: Files;
  /** Tests and minified scripts aside. */
  sources: Source[];
}

const TEST =
  /(^|\/)(tests?\/|test_|tests?\.|conftest\.|setup\.py|module-info\.)[^/]*$|([._]test|[._]spec|Tests?)\.\w+$|\/src\/test\//;
/** A library, or a copy of a script that is beside it. */
const MINIFIED = /[.-]min\.[cm]?js$/i;
const COMMENT = /\/\*[\s\S]*?(\*\/|$)|"""[\s\S]*?("""|$)|\/\/.*|#(?!\s*include).*/g;
const READS_INPUT =
  /argv|argparse|args|stdin|\b(raw_|file)?input\b|System\.in|scanf|\bf?gets\b|\bcin\b|<>|ARGF|readFileSync/i;

export const withoutComments = ({ text }: Source) => text.replace(COMMENT, "");
export const readsInput = (one: Source) => READS_INPUT.test(withoutComments(one));
export const hasMain = ({ text, language }: Source): boolean => language.main?.test(text) ?? true;

/** Keeps those that show each sign in turn, and skips a sign that none shows. */
export const narrow = <Item>(items: Item[], signs: ((one: Item) => boolean)[]): Item[] =>
  signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), items);

export const someOf = (paths: string[]): string =>
  reveal(listOf(paths.length > 5 ? [...paths.slice(0, 4), "others"] : paths));

/** A file that is named as a test stays if the rest cannot run without it. */
function withoutTests(sources: Source[]): Source[] {
  const rest = sources.filter(({ path }) => !TEST.test(path));
  const isNeeded = rest.length === 0 || [hasMain, readsInput].some((sign) => sources.some(sign) && !rest.some(sign));
  return isNeeded ? sources : rest;
}

export const decodeSource = (content: Uint8Array): string => decodeLeniently(decodeBytes(content));

function sourceOf(path: string, content: Uint8Array, isPlain: boolean): Source[] {
  const language = languageOf(path);
  return language ? [{ path, stem: stemOf(path), text: decodeSource(content), language, isPlain }] : [];
}

/** The name and content that a file would have as a plain source file, if it is one in another form. */
function convert(path: string, content: Uint8Array): [string, Uint8Array] | undefined {
  const extension = endingOf(path).toLowerCase();
  const rest = withoutEnding(path);
  if (extension === ".ipynb") {
    const notebook = parseNotebook(decodeSource(content));
    return notebook && /^\.\w+$/.test(notebook.extension)
      ? [rest + notebook.extension, toUtf8(notebook.code)]
      : undefined;
  }
  // Notepad, TextEdit and browsers add their own ending, and a second download adds a number.
  const meant = rest.replace(/(-\d{1,3}| \(\d{1,3}\))$/, "");
  const isAdded = /^\.(txt|text|rtf|json)$/.test(extension);
  if (isAdded && /\.ipynb$/i.test(meant)) return convert(meant, content);
  if (isAdded && extension !== ".json" && (languageOf(meant) || isHeader(meant))) return [meant, content];
  const isBackup = languageOf(rest) || path.endsWith("~");
  const language = isBackup || languageOf(path) ? undefined : languageOfShebang(decodeSource(content.subarray(0, 200)));
  return language && [path + language.extensions[0], content];
}

function refuseClash(files: Files): void {
  for (const path of files.keys())
    for (let folder = folderOf(path); folder !== "."; folder = folderOf(folder))
      if (files.has(folder)) throw new CannotGrade(`${reveal(folder)} is the name of both a file and a folder`);
}

export function projectOf(given: Files): Project {
  // macOS writes "ö" as two characters in a name, and an import has it as one.
  const files: Files = new Map([...given].map(([path, content]) => [path.normalize(), content]));
  refuseClash(files);
  const sources = [...files].flatMap(([path, content]) => sourceOf(path, content, !tarAround(path)));
  const withMain = new Set(sources.filter(hasMain).map(({ language }) => language));
  for (const [path, content] of [...files]) {
    const [wanted, converted = content] = convert(path, content) ?? [];
    if (!wanted) continue;
    // The file that has the name already may be only a starter, so both are kept.
    const name = files.has(wanted) ? path + endingOf(wanted) : wanted;
    const language = languageOf(name);
    // A compiler takes all the files together, so a spare copy of one would spoil the build.
    const isSpare = language && isCompiled(language) && (name !== wanted || withMain.has(language));
    if (files.has(name) || isSpare) continue;
    files.set(name, converted);
    sources.push(...sourceOf(name, converted, false));
  }
  return { files, sources: withoutTests(narrow(sources, [({ path }) => !MINIFIED.test(path)])) };
}

/** For a submission with no source file: says what it has instead. */
export function noProgramIn(files: Files): CannotGrade {
  const paths = [...files.keys()];
  const endings = endingsOf(LANGUAGES);
  for (const kind of OTHER_FILES) {
    const path = paths.find((one) => kindOfFile(one, files.get(one)) === kind);
    const instead = kind.isArchive ? "a zip" : `the source file itself, with its language's ending (${endings})`;
    if (path) return new CannotGrade(`${reveal(path)} is ${kind.what}; hand in ${instead}`);
  }
  const page = paths.find(isWebPage);
  if (page) return new CannotGrade(`${reveal(page)} is a web page; if it is a whole game, open it on the page /solve`);
  const found = paths.length === 0 ? "the submission has no files" : `the language of ${someOf(paths)} is unknown`;
  return new CannotGrade(`${found}; a program ends in ${endings}`);
}
