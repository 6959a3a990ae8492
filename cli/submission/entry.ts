// Finds the file that a submission starts from. It never guesses between two.

import type { Files } from "../../worker/core/files/index.ts";
import { listOf, type Note, reveal } from "../../worker/core/puzzle/index.ts";
import type { Language } from "../process/language.ts";
import { languageOf } from "../process/languages.ts";
import { UsageError } from "../usage-error.ts";

export interface Source {
  path: string;
  stem: string;
  text: string;
  language: Language;
  /** False if it was made from another file, such as a notebook, or came out of a tar. */
  isPlain: boolean;
}

const TEST =
  /(^|\/)(tests?\/|test_|tests?\.|conftest\.|setup\.py|module-info\.)[^/]*$|([._]test|[._]spec|Tests?)\.\w+$|\/src\/test\//;
const USUAL_NAME = /^(main|__main__|index|solution|program|app)$/i;
const COMMENT = /\/\*[\s\S]*?(\*\/|$)|"""[\s\S]*?("""|$)|\/\/.*|#(?!\s*include).*/g;
const IMPORT_LINE =
  /^[ \t]*(#\s*include|import|from|use|mod|load)\b.*|\b(require|include)(_relative|_once)?\b.*|\} from\b.*/gm;
const READS_INPUT =
  /argv|argparse|args|stdin|\b(raw_|file)?input\b|System\.in|scanf|\bf?gets\b|\bcin\b|<>|ARGF|readFileSync/i;

const codeOf = ({ text }: Source) => text.replace(COMMENT, "");
const readsInput = (one: Source) => READS_INPUT.test(codeOf(one));

const hasUsualName = ({ stem }: Source) => USUAL_NAME.test(stem);

export const hasMain = ({ text, language }: Source): boolean => language.main?.test(text) ?? true;

export const someOf = (paths: string[]): string =>
  reveal(listOf(paths.length > 5 ? [...paths.slice(0, 4), "others"] : paths));

/** A file that is named as a test stays if the rest cannot run without it. */
export function withoutTests(sources: Source[]): Source[] {
  const rest = sources.filter(({ path }) => !TEST.test(path));
  const isNeeded = rest.length === 0 || [hasMain, readsInput].some((sign) => sources.some(sign) && !rest.some(sign));
  return isNeeded ? sources : rest;
}

export const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{N}_-]+/u);

function namesUsedBy(one: Source): Set<string> {
  const uses = one.language.sharesNames ? codeOf(one) : codeOf(one).match(IMPORT_LINE)?.join(" ");
  return new Set(wordsOf(uses ?? ""));
}

/** Keeps those that show each sign in turn, and skips a sign that none shows. */
const narrow = (sources: Source[], signs: ((one: Source) => boolean)[]) =>
  signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), sources);

/** The files that could be the entry; and the signs that make one of them the more likely, the strongest first. */
function possibleEntries(sources: Source[]) {
  const names = new Map(sources.map((one) => [one, namesUsedBy(one)]));
  const uses = (user: Source, used: Source) =>
    user !== used && user.language === used.language && Boolean(names.get(user)?.has(used.stem));
  const readers = sources.filter(readsInput);
  const isUnused = (one: Source) => !sources.some((other) => uses(other, one));
  const leadsToInput = (one: Source) => readers.some((reader) => reader === one || uses(one, reader));
  return {
    unused: narrow(sources, [({ text }) => text.trim() !== "", hasMain, isUnused]),
    signs: [leadsToInput, isUnused, ({ isPlain }: Source) => isPlain, hasUsualName],
  };
}

/** What a file printed for a trial case, the best first. A starter often prints a fixed board, or the one it was given. */
const ANSWERS = ["right", "wrong-move", "unrelated", "unchanged", "nothing"] as const;
export type Answered = (typeof ANSWERS)[number];
const MAX_TRIALS = 8;

async function tryEach(sources: Source[], tryOut: (one: Source) => Promise<Answered>): Promise<Map<Source, Answered>> {
  const answers = new Map<Source, Answered>();
  let failure: UsageError | undefined;
  for (const one of sources) {
    try {
      answers.set(one, await tryOut(one));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failure ??= error;
    }
  }
  // A file that we could not run may be the solution, unless another one makes a move.
  if (failure && ![...answers.values()].some((answer) => answer === "right" || answer === "wrong-move")) throw failure;
  return answers;
}

export async function chooseEntry(
  { sources, files }: { sources: Source[]; files: Files },
  tryOut: (one: Source) => Promise<Answered>,
): Promise<{ entry: Source; notes: Note[] }> {
  const { unused, signs } = sources.length > 1 ? possibleEntries(sources) : { unused: sources, signs: [] };
  // A starter may import the solution and never call it.
  const readers = unused.some(readsInput) ? [] : sources.filter((one) => readsInput(one) && hasMain(one));
  if (unused.length === 1 && (readers.length === 0 || (await tryOut(unused[0])) !== "nothing")) {
    const [entry] = unused;
    const message = `Of several source files, ${reveal(entry.path)} was taken as the entry.`;
    return { entry, notes: [...files.keys()].filter(languageOf).length > 1 ? [{ code: "entry", message }] : [] };
  }

  const possible = [...unused, ...readers];
  const likeliestFirst = new Set([...narrow(possible, signs), ...narrow(possible, signs.slice(0, 1)), ...possible]);
  const tried = [...likeliestFirst].slice(0, MAX_TRIALS);
  const answers = await tryEach(tried, tryOut);
  const best = narrow(
    tried,
    ANSWERS.map((answer) => (one) => answers.get(one) === answer),
  );
  const [entry, ...rivals] = narrow(best, signs);
  const among = (some: Source[]) => someOf(some.map(({ path }) => path).sort());
  const alike =
    answers.get(entry) === "nothing" ? "none answered a small case" : "they did equally well on a small case";
  if (rivals.length > 0) {
    const cure = hasUsualName(entry) ? "keep only one of them" : "keep only one of them, or call one main";
    throw new UsageError(`there is no clear entry file among ${among([entry, ...rivals])}, and ${alike}; ${cure}`);
  }
  const why = best.length === 1 ? "it did best on a small case" : `${alike}, and it looks most like the entry`;
  const message = `${among(possible)} could each be the entry. ${reveal(entry.path)} was graded, because ${why}.`;
  return { entry, notes: [{ code: "entry-tried", message }] };
}
