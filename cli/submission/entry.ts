// Finds the file that a submission starts from. It never guesses between two.
import { posix } from "node:path";
import { toUtf8 } from "../../worker/core/puzzle/bytes.ts";
import { decodeBytes, sniff, whyNotText } from "../../worker/core/puzzle/decode.ts";
import { listOf, reveal } from "../../worker/core/puzzle/text.ts";
import { LANGUAGES, type Language, languageOf, type Sources } from "../run/languages.ts";
import { UsageError } from "../usage-error.ts";
import { decodeLeniently, type Files } from "./files.ts";

export interface Submission {
  /** As they are built: sources are UTF-8, and named as their compiler needs. */
  files: Files;
  language: Language;
  /** The entry's folder. */
  folder: string;
  sources: Omit<Sources, "tool">;
}

interface Source {
  path: string;
  stem: string;
  text: string;
  language: Language;
}

const TEST =
  /(^|\/)(tests?\/|test_|tests?\.|conftest\.|setup\.py|module-info\.)[^/]*$|([._]test|[._]spec|Tests?)\.\w+$|\/src\/test\//;
const USUAL_NAME = /^(main|__main__|index|solution|program|app)$/i;
const IMPORT_LINE = /^.*\b(import|from|require|require_relative|require_once|include|include_once|load|use)\b.*$/gm;

const hasMain = ({ text, language }: Source) => language.main?.test(text) ?? true;
const someOf = (paths: string[]) => reveal(listOf(paths.length > 5 ? [...paths.slice(0, 4), "others"] : paths));

function chooseEntry(sources: Source[]): Source {
  const importsOf = new Map(
    sources.map((one) => [
      one,
      new Set(
        one.text
          .match(IMPORT_LINE)
          ?.join(" ")
          .split(/[^\p{L}\p{N}_-]+/u),
      ),
    ]),
  );
  const isImported = (one: Source) =>
    sources.some((other) => other !== one && other.language === one.language && importsOf.get(other)?.has(one.stem));
  const signs = [
    (one: Source) => one.text.trim() !== "",
    hasMain,
    (one: Source) => !isImported(one),
    (one: Source) => USUAL_NAME.test(one.stem),
  ];
  let candidates = sources;
  for (const sign of signs) if (candidates.some(sign)) candidates = candidates.filter(sign);
  if (candidates.length === 1) return candidates[0];
  throw new UsageError(`there is no clear entry file among ${someOf(candidates.map(({ path }) => path))}`);
}

function sourcesIn(files: Files): Source[] {
  const sources = [...files].flatMap(([path, content]) => {
    const language = languageOf(path);
    if (!language) return [];
    const text = decodeLeniently(Buffer.from(decodeBytes(content)));
    return { path, stem: posix.parse(path).name, text, language };
  });
  if (sources.length > 0) return sources;
  const known = listOf(
    LANGUAGES.map(({ extensions }) => extensions[0]),
    "or",
  );
  const found =
    files.size === 0 ? "the submission has no files" : `the language of ${someOf([...files.keys()])} is unknown`;
  throw new UsageError(`${found}; a program ends in ${known}`);
}

export function submissionOf(given: Files): Submission {
  const all = sourcesIn(given);
  const sources = all.some(({ path }) => !TEST.test(path)) ? all.filter(({ path }) => !TEST.test(path)) : all;
  const entry = sources.length === 1 ? sources[0] : chooseEntry(sources);
  const { language, text } = entry;
  const problem = whyNotText(sniff(given.get(entry.path) ?? new Uint8Array()));
  if (problem) throw new UsageError(`${reveal(entry.path)}: ${problem.replace(" or CSV", "")}`);

  const files = new Map(given);
  const kin = sources.filter((one) => one.language === language);
  for (const one of kin) {
    const { dir, name, ext } = posix.parse(one.path);
    const path = posix.join(dir, language.rename?.(one.text, one === entry) ?? name + ext.toLowerCase());
    files.delete(one.path);
    if (!files.has(path)) one.path = path;
    files.set(one.path, toUtf8(one.text));
  }
  const folder = posix.dirname(entry.path);
  const fromFolder = ({ path }: Source) => `./${posix.relative(folder, path)}`;
  const others = kin.filter((one) => one !== entry);
  const helpers = others.filter((one) => !hasMain(one)).map(fromFolder);
  return {
    files,
    language,
    folder,
    sources: { entry: fromFolder(entry), text, others: others.map(fromFolder), helpers },
  };
}
