// Faults that are not in the slide's logic. Each needs evidence that wrong logic alone would not give.

import { fromUtf8 } from "../puzzle/index.ts";
import type { Cause, Report } from "../report/index.ts";
import { causeOf } from "../report/messages/index.ts";
import { readCaseList } from "../verify/index.ts";
import { type Answer, compareRun } from "./answers.ts";
import type { BudgetedRunner, Hints, Run } from "./runner.ts";

export const findCause = async (evidence: Evidence, runner: BudgetedRunner): Promise<Cause | undefined> =>
  causeOfSilence(evidence) ?? (await causeInAnswers(evidence, runner));

/** The verdict and the score stay. The diagnosis goes, since it would explain a slide that never took place. */
export function withCause(report: Report, cause: Cause): Report {
  const { works, stages, condition, smallestLine, smallestFailure, culprit, ...rest } = report;
  return { ...rest, cause, mistakes: [] };
}

/** A program's run on the suite, and how it was judged. */
interface Evidence {
  run: Run;
  report: Report;
  answers: (Answer | undefined)[];
  hints: Hints;
}

const DATA_FILE = String.raw`[\w./\\:-]{1,80}\.(?:txt|text|in|dat|data|csv)`;
const DATA_FILE_IN_TEXT = new RegExp(String.raw`${DATA_FILE}\b`, "i");
const DATA_FILE_IN_SOURCE = new RegExp(`["'](${DATA_FILE})["']`, "i");

const dataFileIn = (text: string): string | undefined => DATA_FILE_IN_TEXT.exec(text)?.[0];
const dataFileNamedBy = ({ source = "" }: Hints): string | undefined => DATA_FILE_IN_SOURCE.exec(source)?.[1];

/** A prompt or a complaint comes early in the output. */
const READ_BYTES = 2000;

const NOT_FOUND = /no such file|not ?found|name too long|(?:cannot|can't|could not|couldn't|unable to|failed to) open/i;
const WINDOWS_HEADER = /\b(?:conio|windows|dos|direct|tchar|stdafx|pch|io|process)\.h\b/i;
const WINDOWS_MODULE = /No module named '?(msvcrt|winsound)\b/;
const ASKS_FOR_FILE =
  /\b(?:enter|type|give|which|what)\b.{0,40}\b(?:file|filename|path)\b|\bfile ?(?:name)? ?[:?] *$/im;
const START_OF_CASE = /\b(?:LEFT|RIGHT|UP|DOWN);/;
const READS_INPUT = /arg[sv]\s?[[(.]|stdin|System\.in|\bcin\b|\bscanf|\binput\(|fileinput|readFileSync\(0|<>|\bgets\b/i;
const REOPENS_STDIN = /freopen\s?\([^)]{1,100}stdin/;
const BOARD = /^\d{1,10}(?: \d{1,10}){1,31} ?\|/m;
const DEFINED_FUNCTION = /^(?:async )?(?:def|function|sub) (\w{1,60})|^const (\w{1,60}) = (?:async )?(?:\(|function)/gm;

type Finder = (evidence: Evidence, said: string) => Cause | undefined;

const complaintsIn = (said: string) => said.split("\n").filter((line) => NOT_FOUND.test(line));

const needsWindows: Finder = ({ run }, said) => {
  const header = run.fault?.kind === "compile" && WINDOWS_HEADER.exec(complaintsIn(said).join("\n"))?.[0];
  const module = WINDOWS_MODULE.exec(run.log)?.[1];
  if (header) return causeOf("windows-only", { header });
  return module ? causeOf("windows-only", { module }) : undefined;
};

/** How each language names an import that it cannot find. */
const MISSING_IMPORTS = [
  /No module named '?([\w.]{1,80})/,
  /Cannot find (?:module|package) '(?:\.\/)?([\w@./-]{1,80})'/,
  /error: package ([\w.]{1,80}) does not exist/,
  /error: ([\w./-]{1,80}): No such file/,
  /cannot load such file -- (?:\.\/)?([\w./-]{1,80})/,
  /Can't locate ([\w/]{1,80})\.pm in @INC/,
  /(?:no required module provides|cannot find) package "?([\w./-]{1,80})|package ([\w./-]{1,80}) is not in /,
  /(?:unresolved import|can't find crate for) `(\w{1,80})/,
  /Failed opening required '([\w./-]{1,80})'/,
];

export const missingImportIn = (log: string): string | undefined =>
  MISSING_IMPORTS.flatMap((pattern) => pattern.exec(log)?.slice(1) ?? []).find(Boolean);

function lacksImport(log: string): Cause | undefined {
  const name = missingImportIn(log);
  return name === undefined ? undefined : causeOf("missing-import", { name });
}

/** For a report that gets no other cause, since a driver does its reading and printing. */
export function withMissingImport(report: Report): Report {
  const cause = lacksImport(report.log ?? "");
  return cause ? withCause(report, cause) : report;
}

const importsWhatIsMissing: Finder = ({ run }) => run.fault && lacksImport(run.log);

const asksForFileName: Finder = ({ run }, said) => {
  // It takes the first case for the name, and so its complaint quotes that case.
  const opensCase = complaintsIn(said).some((line) => START_OF_CASE.test(line));
  if (!opensCase && !ASKS_FOR_FILE.test(fromUtf8(run.output.subarray(0, READ_BYTES)))) return undefined;
  return causeOf("asks-for-file-name");
};

const opensOwnFile: Finder = ({ run, hints }, said) => {
  const { source = "" } = hints;
  const complaints = complaintsIn(said).join("\n");
  // C and C++ fail to open a file without a word. Many programs name a file only for when they get no other input.
  const hasNoOtherInput = !READS_INPUT.test(source) || (!run.fault && REOPENS_STDIN.test(source));
  const name = dataFileIn(complaints) ?? (complaints || hasNoOtherInput ? dataFileNamedBy(hints) : undefined);
  return name === undefined ? undefined : causeOf("opens-fixed-file", { name });
};

const writesToFile: Finder = ({ run, hints }) => {
  const file = hints.filesWritten?.().find(({ start }) => BOARD.test(start));
  if (!file && run.fault?.kind !== "file-write") return undefined;
  return causeOf("writes-to-file", { name: file?.name });
};

/** Of the functions that the source names only once, the last, which is most likely the one to start with. */
function uncalledFunctionIn(source: string): string | undefined {
  const uses = new Map<string, number>();
  for (const [word] of source.matchAll(/\w+/g)) uses.set(word, (uses.get(word) ?? 0) + 1);
  const defined = Array.from(source.matchAll(DEFINED_FUNCTION), (match) => match[1] ?? match[2]);
  return defined.findLast((name) => uses.get(name) === 1);
}

const printsNothing: Finder = ({ run, hints }) => {
  if (run.fault || run.output.length > 0) return undefined;
  const uncalled = uncalledFunctionIn(hints.source ?? "");
  return uncalled ? causeOf("never-called", { name: uncalled }) : causeOf("prints-nothing");
};

const FINDERS = [needsWindows, importsWhatIsMissing, writesToFile, asksForFileName, opensOwnFile, printsNothing];

/** Why a program answered no case at all. */
function causeOfSilence(evidence: Evidence): Cause | undefined {
  const { run, report, answers } = evidence;
  const said = `${run.log}\n${fromUtf8(run.output.subarray(0, READ_BYTES))}`;
  if (run.fault?.kind === "compile") return needsWindows(evidence, said) ?? lacksImport(run.log);
  // A complaint that quotes a case looks like one answer.
  if (report.passed > 0 || answers.filter(Boolean).length > 1) return undefined;
  for (const find of FINDERS) {
    const cause = find(evidence, said);
    if (cause) return cause;
  }
  return undefined;
}

/** Easy cases with different sums, so that it is plain which one an answer belongs to. */
const PROBE = [
  "LEFT; 4; 0 2 0 0|0 0 0 0|0 0 8 0|0 0 0 0",
  "LEFT; 4; 0 0 0 0|0 0 32 0|0 0 0 0|0 4 0 0",
  "LEFT; 4; 0 0 0 64|16 0 0 0|0 0 0 0|0 0 0 0",
].join("\n");

/** A program that ignores its input passes a few cases at most, by luck. */
const MAX_LUCKY_SHARE = 0.1;

function printsTooMany({ report, answers }: Evidence): Cause {
  const { extraLines } = report;
  const isLastTwice = extraLines.length === 1 && extraLines[0].text.trim() === answers.at(-1)?.text;
  return causeOf("too-many-boards", { isLastTwice });
}

function ignoresInput({ hints }: Evidence): Cause {
  const name = dataFileNamedBy(hints);
  if (name) return causeOf("opens-fixed-file", { name });
  return causeOf("ignores-input");
}

/** Why a program that ran to its end printed too many answers, or too few. */
async function causeInAnswers(evidence: Evidence, runner: BudgetedRunner): Promise<Cause | undefined> {
  const { run, report, answers } = evidence;
  if (report.verdict !== "wrong-answer") return undefined;
  if (report.passed === report.total) return printsTooMany(evidence);
  if (report.passed > Math.max(1, MAX_LUCKY_SHARE * report.total)) return undefined;

  const { cases } = readCaseList(PROBE);
  const probe = await runner.rerun(cases);
  if (!probe || probe.fault) return undefined;
  if (fromUtf8(probe.output) === fromUtf8(run.output)) return ignoresInput(evidence);

  const probed = compareRun(probe, cases).answers();
  const hasOneAnswer = [answers, probed].every((list) => list.filter(Boolean).length === 1);
  // Answers that lack their line breaks make one line too, with too many rows.
  const at = probed.findIndex((answer) => answer?.text.split("|").length === 4);
  if (!hasOneAnswer) return undefined;
  if (at === 0) return causeOf("first-case-only");
  return at === cases.count - 1 ? causeOf("last-case-only") : undefined;
}
