// Finds the source files among a student's files, also those that do not look like one.

import { posix } from "node:path";
import { decodeLeniently, type Files, kindOfFile, OTHER_FILES, tarAround } from "../../worker/core/files/index.ts";
import { parseNotebook } from "../../worker/core/grade/function/index.ts";
import { decodeBytes, reveal, toUtf8 } from "../../worker/core/puzzle/index.ts";
import { endingsOf, isHeader, LANGUAGES, languageOf, languageOfShebang } from "../process/languages.ts";
import { UsageError } from "../usage-error.ts";
import { hasMain, type Source, someOf, withoutTests } from "./entry.ts";

export interface Project {
  files: Files;
  /** Tests aside. */
  sources: Source[];
}

export const decodeSource = (content: Uint8Array): string => decodeLeniently(Buffer.from(decodeBytes(content)));

function sourceOf(path: string, content: Uint8Array, isPlain: boolean): Source[] {
  const language = languageOf(path);
  return language ? [{ path, stem: posix.parse(path).name, text: decodeSource(content), language, isPlain }] : [];
}

/** The name and content that a file would have as a plain source file, if it is one in another form. */
async function convert(path: string, content: Uint8Array): Promise<[string, Uint8Array] | undefined> {
  const extension = posix.extname(path).toLowerCase();
  const rest = path.slice(0, path.length - extension.length);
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
    for (let folder = posix.dirname(path); folder !== posix.dirname(folder); folder = posix.dirname(folder))
      if (files.has(folder)) throw new UsageError(`${reveal(folder)} is the name of both a file and a folder`);
}

export async function projectOf(given: Files): Promise<Project> {
  // macOS writes "ö" as two characters in a name, and an import has it as one.
  const files: Files = new Map([...given].map(([path, content]) => [path.normalize(), content]));
  refuseClash(files);
  const sources = [...files].flatMap(([path, content]) => sourceOf(path, content, !tarAround(path)));
  const withMain = new Set(sources.filter(hasMain).map(({ language }) => language));
  for (const [path, content] of [...files]) {
    const [wanted, converted = content] = (await convert(path, content)) ?? [];
    if (!wanted) continue;
    // The file that has the name already may be only a starter, so both are kept.
    const name = files.has(wanted) ? path + posix.extname(wanted) : wanted;
    const language = languageOf(name);
    // A compiler takes all the files together, so a spare copy of one would spoil the build.
    const isSpare = language?.builds && (name !== wanted || withMain.has(language));
    if (files.has(name) || isSpare) continue;
    files.set(name, converted);
    sources.push(...sourceOf(name, converted, false));
  }
  return { files, sources: withoutTests(sources) };
}

/** For a submission with no source file: says what it has instead. */
export function noProgramIn(files: Files): UsageError {
  const paths = [...files.keys()];
  const endings = endingsOf(LANGUAGES);
  for (const kind of OTHER_FILES) {
    const path = paths.find((one) => kindOfFile(one, files.get(one)) === kind);
    const instead = kind.isArchive ? "a zip" : `the source file itself, with its language's ending (${endings})`;
    if (path) return new UsageError(`${reveal(path)} is ${kind.what}; hand in ${instead}`);
  }
  const found = paths.length === 0 ? "the submission has no files" : `the language of ${someOf(paths)} is unknown`;
  return new UsageError(`${found}; a program ends in ${endings}`);
}
