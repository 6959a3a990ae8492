// Finds the file that a submission starts from. It never guesses between two.
import { type Case, makeBoard, type Note } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { note } from "../../report/messages/index.ts";
import { CaseList } from "../../verify/index.ts";
import { CannotGrade, type GradeContext, type Host } from "../host.ts";
import { gradeInEitherPython } from "./dialect.ts";
import { languageOf } from "./languages.ts";
import { type Program, programOf } from "./layout.ts";
import { hasMain, narrow, type Project, readsInput, type Source, someOf, withoutComments } from "./project.ts";

const USUAL_NAME = /^(main|__main__|index|solution|program|app)$/i;
const IMPORT_LINE =
  /^[ \t]*(#\s*include|import|from|use|mod|load)\b.*|\b(require|include)(_relative|_once)?\b.*|\} from\b.*/gm;

const hasUsualName = ({ stem }: Source) => USUAL_NAME.test(stem);

export const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{N}_-]+/u);

function namesUsedBy(one: Source): Set<string> {
  const uses = one.language.sharesNames ? withoutComments(one) : withoutComments(one).match(IMPORT_LINE)?.join(" ");
  return new Set(wordsOf(uses ?? ""));
}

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
type TrialAnswer = (typeof ANSWERS)[number];
type TryOut = (one: Source) => Promise<TrialAnswer>;
const MAX_TRIALS = 8;

const TRIAL_TILE = 128;
/** From no suite, and so easy that it tells a solution from a starter, but not a good one from a better one. */
export const TRIAL_CASE: Case = {
  direction: "LEFT",
  grid: [
    [0, 32, 0, 32],
    [0, 0, 8, 0],
    [0, 0, 0, 0],
    [0, 0, 0, TRIAL_TILE],
  ],
};

/** One run on the trial case, with no reruns. */
export async function gradeOnTrial(program: Program, { host }: GradeContext): Promise<Report> {
  const exam = { cases: CaseList.of([TRIAL_CASE]), notes: [] };
  const thrifty: Host = {
    whyCannotRun: (language) => host.whyCannotRun(language),
    runnerFor(one) {
      const runner = host.runnerFor(one);
      return { ...runner, budget: { ...runner.budget, total: 0 } };
    },
  };
  return (await gradeInEitherPython(program, { exam, host: thrifty })).report;
}

function answerToTrial({ passed, failures }: Report): TrialAnswer {
  if (passed > 0) return "right";
  if (failures[0]?.status !== "wrong") return "nothing";
  const { actual } = failures[0];
  if (actual === makeBoard(TRIAL_CASE.grid)) return "unchanged";
  return actual.includes(String(TRIAL_TILE)) ? "wrong-move" : "unrelated";
}

async function tryEach(sources: Source[], tryOut: TryOut): Promise<Map<Source, TrialAnswer>> {
  const answers = new Map<Source, TrialAnswer>();
  let failure: CannotGrade | undefined;
  for (const one of sources) {
    try {
      answers.set(one, await tryOut(one));
    } catch (error) {
      if (!(error instanceof CannotGrade)) throw error;
      failure ??= error;
    }
  }
  // A file that we could not run may be the solution, unless another one makes a move.
  if (failure && ![...answers.values()].some((answer) => answer === "right" || answer === "wrong-move")) throw failure;
  return answers;
}

/** Files that another one uses, and that may be the entry all the same: a starter or a window may import the solution. */
async function usedEntries(sources: Source[], unused: Source[], tryOut: TryOut): Promise<Source[]> {
  const used = sources.filter((one) => !unused.includes(one) && readsInput(one) && hasMain(one));
  if (used.length === 0 || !unused.some(readsInput)) return used;
  const answering = async (some: Source[]) =>
    [...(await tryEach(some.slice(0, MAX_TRIALS), tryOut))].flatMap(([one, answer]) =>
      answer === "nothing" ? [] : one,
    );
  return (await answering(unused)).length > 0 ? [] : answering(used);
}

export async function chooseEntry(project: Project, context: GradeContext): Promise<{ entry: Source; notes: Note[] }> {
  const { sources, files } = project;
  const trials = new Map<Source, TrialAnswer>();
  const tryOut: TryOut = async (one) => {
    const answer = trials.get(one) ?? answerToTrial(await gradeOnTrial(programOf(project, one), context));
    trials.set(one, answer);
    return answer;
  };
  const { unused, signs } = sources.length > 1 ? possibleEntries(sources) : { unused: sources, signs: [] };
  const readers = await usedEntries(sources, unused, tryOut);
  if (unused.length === 1 && (readers.length === 0 || (await tryOut(unused[0])) !== "nothing")) {
    const [entry] = unused;
    return {
      entry,
      notes: [...files.keys()].filter(languageOf).length > 1 ? [note("entry", { path: entry.path })] : [],
    };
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
    throw new CannotGrade(`there is no clear entry file among ${among([entry, ...rivals])}, and ${alike}; ${cure}`);
  }
  const why = best.length === 1 ? "it did best on a small case" : `${alike}, and it looks most like the entry`;
  return { entry, notes: [note("entry-tried", { among: among(possible), path: entry.path, why })] };
}
