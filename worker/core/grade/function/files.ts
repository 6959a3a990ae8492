// Finds and grades a function among a student's files.
import { baseNameOf, isWebPage, joinPath } from "../../files/index.ts";
import { listOf, type Note, reveal, toUtf8 } from "../../puzzle/index.ts";
import { causeOf, note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { pythonGamesIn, standInFiles } from "../game/python-game.ts";
import { webGameIn } from "../game/web-game.ts";
import type { Graded } from "../grade.ts";
import { CannotGrade, type GradeContext, type Host, runnerOn } from "../host.ts";
import { asPython2, isInPython2 } from "../submission/dialect.ts";
import { type Language, PYTHON_2 } from "../submission/languages.ts";
import { otherTextsIn, type Program, programOf } from "../submission/layout.ts";
import { decodeSource, narrow, type Project, type Source } from "../submission/project.ts";
import { type Found, type FunctionSearch, findFunction, gradeSearch } from "./grade-function.ts";
import { type Code, doesNotCompile } from "./harness.ts";
import { AUTO, MERGES_TILES, suggestsMove } from "./names.ts";
import { rankOf, seemsRight } from "./trial.ts";
import type { NoChoice, Playable } from "./words.ts";

/** Python's harness is in a folder of its own, so that no student's json.py takes a module's place. */
const PYTHON_FOLDER = ".slide2048";
/** From the student's file. */
const HARNESS_PATHS = { python: `./${PYTHON_FOLDER}/harness.py`, javascript: "./.harness.cjs" };
const MAX_FILES = 12;

export const mayHaveFunction = ({ language }: { language: Language }): boolean =>
  ["Python", "Python 2", "JavaScript"].includes(language.name);

/** Code that we do not run, and that may call a JavaScript function: a page's own scripts, and what needs a build. */
function unrunTextsIn({ files }: Program): string[] {
  const unrun = [...files].filter(([path]) => /\.(html?|vue|svelte|jsx|tsx?)$/i.test(path));
  return unrun.map(([path, content]) => {
    const text = decodeSource(content);
    if (/\.[jt]sx?$/i.test(path)) return text;
    const [, ...scripts] = text.split(/<script/i);
    return scripts.map((script) => script.split(/<\/script/i)[0].replace(/^[^>]*/, "")).join("\n");
  });
}

export function codeOf(program: Program, host: Host): Code {
  const language = program.language.name === "JavaScript" ? "javascript" : "python";
  const entry = HARNESS_PATHS[language];
  return {
    language,
    source: program.text,
    fileName: baseNameOf(program.entry),
    neighbours: otherTextsIn(program).slice(0, MAX_FILES),
    unrunTexts: language === "javascript" ? unrunTextsIn(program) : [],
    runner: () => runnerOn(host, program),
    runnerOfHarness(text) {
      const standIns = language === "python" ? standInFiles(joinPath(program.folder, PYTHON_FOLDER)) : [];
      const files = new Map([...program.files, ...standIns]).set(joinPath(program.folder, entry), toUtf8(text));
      return runnerOn(host, { ...program, role: "harness", files, entry, text, loadedText: program.text });
    },
  };
}

const meritOf = (finding: FunctionSearch) =>
  "trial" in finding ? 2 + finding.trial.right : Number("unclear" in finding);

/**
 * A program in the wrong version of Python crashes, but a function may only divide differently. So a file with a sign
 * of Python 2 is tried in both, and Python 2 wins a tie.
 */
async function findInFile(program: Program, name: string, context: GradeContext) {
  const { host } = context;
  const findIn = async (one: Program) => ({
    language: one.language,
    finding: await findFunction(codeOf(one, host), name),
  });
  const isOlder = isInPython2(program);
  if (isOlder === "surely") return findIn(asPython2(program));
  const usual = await findIn(program);
  if (isOlder === "no" || (meritOf(usual.finding) > 0 && host.whyCannotRun(PYTHON_2))) return usual;
  const older = await findIn(asPython2(program));
  return meritOf(older.finding) >= Math.max(1, meritOf(usual.finding)) ? older : usual;
}

/** The likeliest first. */
function filesToTry({ sources }: Project, name: string, { audience }: GradeContext): Source[] {
  const callable = sources.filter(mayHaveFunction);
  if (callable.length === 0) {
    const languages = listOf([...new Set(sources.map(({ language }) => language.name))]);
    throw new CannotGrade(
      audience === "command"
        ? `--function grades Python and JavaScript, and this is ${languages}; use --driver for that`
        : `the task is a function in Python or JavaScript, and this is ${languages}`,
    );
  }
  const likely = callable.filter(({ text }) => (name === AUTO ? suggestsMove(text) : text.includes(name)));
  const tried = [...new Set([...likely, ...(name === AUTO || likely.length === 0 ? callable : [])])];
  if (likely.length <= MAX_FILES) return tried.slice(0, MAX_FILES);
  throw new CannotGrade(`more than ${MAX_FILES} files could have the function; hand in only those that it needs`);
}

interface FileSearch {
  source: Source;
  language: Language;
  finding: FunctionSearch;
}

/** How likely it is that a file which we cannot grade holds the move. */
function likenessOf({ source, finding }: FileSearch): number {
  const sign = "unclear" in finding ? finding.sign : suggestsMove(source.text) && "names";
  const signs = "trial" in finding || sign === "candidates" ? 2 : Number(sign === "names");
  return signs + 3 * Number(MERGES_TILES.test(source.text));
}

const pathsOf = (files: FileSearch[]) => reveal(listOf(files.map(({ source }) => source.path)));

/** As within one file, the highest shape wins, and it never guesses. */
function chooseFile(files: FileSearch[]): { file: FileSearch; notes: Note[] } {
  const hasMove = (file: FileSearch): file is FileSearch & { finding: Found } =>
    "trial" in file.finding && (!file.finding.doubt || seemsRight(file.finding.trial));
  const defining = narrow(files.filter(hasMove), [({ finding }) => !finding.trial.facts.isImported]);
  const highest = Math.max(...defining.map(({ finding }) => rankOf(finding.trial)));
  const tied = defining.filter(({ finding }) => rankOf(finding.trial) === highest);
  // An untouched starter moves nothing.
  const best = narrow(tied, [({ finding }) => finding.trial.variety > 0]);
  const others = files.filter((file) => !hasMove(file)).toSorted((a, b) => likenessOf(b) - likenessOf(a));
  const broken = others.filter(({ finding }) => "fault" in finding);
  const unclear = others.filter(
    ({ finding }) => "trial" in finding || ("sign" in finding && finding.sign === "candidates"),
  );

  const [file] = best;
  // A file that does not compile earns a 0, so it must not be a stray one beside the real move.
  const mayHoldMove = (other: FileSearch) => !broken.includes(other) && likenessOf(other) > 1;
  if (!file) return { file: narrow(others, [mayHoldMove])[0], notes: [] };
  // A right line must not stand in for a move of the board that we cannot call, nor a stub for code that merges.
  const isIdle = file.finding.trial.variety === 0;
  const rival = others.find((other) => (isIdle && likenessOf(other) > 2) || (highest === 0 && unclear.includes(other)));
  if (rival) return { file: rival, notes: [] };
  // A wrong file may be a starter or an old attempt, if it has nothing to do with a right one.
  const isApart = ({ finding: { trial } }: typeof file) =>
    seemsRight(trial) && !seemsRight(file.finding.trial) && !file.source.text.includes(trial.facts.name);
  const possible = new Set([...best, ...defining.filter(isApart)]);
  if (possible.size > 1) {
    const paths = pathsOf([...possible]);
    const finding: NoChoice = { unclear: causeOf("several-files", { paths }), sign: "candidates" };
    return { file: { ...file, finding }, notes: [] };
  }

  const isOwnHelper = ({ trial }: Found) => trial.merges && rankOf(trial) < highest && file.finding.trial.merges;
  const rivals = [...defining.filter((other) => other !== file && !isOwnHelper(other.finding)), ...unclear];
  const notes = [
    ...(rivals.length > 0 ? [note("move-elsewhere", { paths: pathsOf(rivals) })] : []),
    ...(broken.length > 0 ? [note("files-not-loaded", { paths: pathsOf(broken) })] : []),
  ];
  return { file, notes };
}

/** `source` seems to hold the move. A page is no game by itself if its server makes the moves. */
function playableIn({ sources, files }: Project, source: Source): Playable {
  if (source.language.name !== "JavaScript")
    return pythonGamesIn(sources).some(({ hasChance, otherScreen }) => hasChance && !otherScreen)
      ? "python"
      : undefined;
  const web = [...files.keys()].some(isWebPage) && webGameIn(files);
  return web && !("reason" in web) ? "web" : undefined;
}

export async function gradeFunctionIn(project: Project, name: string, context: GradeContext): Promise<Graded> {
  const files: FileSearch[] = [];
  let failure: CannotGrade | undefined;
  for (const source of filesToTry(project, name, context)) {
    try {
      files.push({ source, ...(await findInFile(programOf(project, source), name, context)) });
    } catch (error) {
      if (!(error instanceof CannotGrade)) throw error;
      failure ??= error;
      files.push({ source, language: source.language, finding: doesNotCompile(error.message) });
    }
  }
  const { file, notes } = chooseFile(files);
  const { source, language, finding } = file;
  // A file that we could not run may hold the move, unless another one has a right one.
  if (failure && !("trial" in finding && seemsRight(finding.trial))) throw failure;
  const report = await gradeSearch(finding, source, context, () => playableIn(project, source));
  const dialect = language === source.language ? [] : [note("function-dialect", { language: language.name })];
  return { language: source.language.name, report: withNotes(report, [...notes, ...dialect]) };
}
