// What the teacher says about the assignment, the run's settings that follow from it, and how the page grades by them.
import {
  appendLine,
  type ClassGrader,
  FOLDER_VERSION,
  hasUnclearComma,
  MAX_POINTS,
  numberIn,
  type RunFolder,
  type RunSettings,
  readLines,
} from "../../worker/core/class/index.ts";
import { UsageError } from "../../worker/core/files/index.ts";
import {
  DEFAULT_TIME_LIMIT,
  FULL_SCORE,
  type Grading,
  NAME_PATTERN,
  NAME_RULE,
  type NoScore,
  type SuiteName,
  suiteExam,
  taskOf,
} from "../../worker/core/grade/index.ts";
import { drawSeed, numeral, SEED_PATTERN, SEED_RULE } from "../../worker/core/puzzle/index.ts";
import { runJob } from "../shared/grading/client.ts";

export const WROTE = { program: "A program", function: "A function", game: "A whole game" };
export const BOARDS = { standard: "Any size", "4x4": "4 by 4 only" };

/** As the form has them. An empty name or seed leaves it to slide2048. */
export interface ClassChoices {
  wrote: keyof typeof WROTE;
  functionName: string;
  boards: keyof typeof BOARDS;
  points: string;
  seed: string;
}

export const FIRST_CHOICES: ClassChoices = {
  wrote: "program",
  functionName: "",
  boards: "standard",
  points: String(FULL_SCORE),
  seed: "",
};

export const choicesOf = ({ suite, points, grading }: RunSettings): ClassChoices => ({
  wrote: grading.game ? "game" : grading.function ? "function" : "program",
  functionName: grading.function === "auto" ? "" : (grading.function ?? ""),
  boards: suite?.name === "4x4" ? "4x4" : "standard",
  points: String(points),
  seed: suite?.seedSource === "given" ? suite.seed : "",
});

export function gradingOf({ wrote, functionName }: ClassChoices): Grading {
  const name = wrote === "function" ? functionName.trim() || "auto" : undefined;
  if (name && !NAME_PATTERN.test(name)) throw new UsageError(NAME_RULE);
  return { timeLimit: DEFAULT_TIME_LIMIT, secondCheck: true, function: name, game: wrote === "game" || undefined };
}

/** A run that goes on keeps its seed. */
export function settingsOf(choices: ClassChoices, stored?: RunSettings): RunSettings {
  const points = numberIn(choices.points);
  if (hasUnclearComma(choices.points))
    throw new UsageError("the comma in the points could mark thousands or decimals; write 1500, or 1.5");
  if (!points || points > MAX_POINTS)
    throw new UsageError(`the points must be a number above 0, and at most ${numeral(MAX_POINTS)}`);
  const given = choices.seed.trim();
  if (given && !SEED_PATTERN.test(given)) throw new UsageError(SEED_RULE);
  const seed = given || stored?.suite?.seed || drawSeed(crypto);
  const source = seed === stored?.suite?.seed ? stored.suite.seedSource : given ? "given" : "drawn";
  const { suite } = suiteExam(choices.wrote === "game" ? "standard" : choices.boards, seed, source);
  return { version: FOLDER_VERSION, suite, points, grading: gradingOf(choices) };
}

/** Whether the results of one run hold for the other. */
export const gradesAlike = (one: RunSettings, other: RunSettings): boolean =>
  JSON.stringify([one.suite, one.grading]) === JSON.stringify([other.suite, other.grading]);

/** Each Python takes about 100 MB. */
const MAX_JOBS = 6;

/** Why some work has no score, so that a reload need not run it again. */
export const REASONS_FILE = ".reasons.jsonl";

/** It runs nothing, and answers only for work that was tried before. */
export function storedReasons(folder: RunFolder): ClassGrader {
  const lines = readLines<NoScore & { digest: string }>(folder, REASONS_FILE);
  const reasons = new Map(lines.map((line) => [line.digest, line]));
  return { jobs: 1, grade: async (_files, _isCrowded, digest) => reasons.get(digest), onResult() {} };
}

/** Each student gets a fresh worker, so that none can touch another's grade. Abort `signal` at the end too. */
export function browserGrader(
  folder: RunFolder,
  { suite, grading }: RunSettings,
  signal: AbortSignal,
  onResult: () => void,
): ClassGrader {
  const exam = { task: taskOf(grading), suite: suite?.name as SuiteName, seed: suite?.seed };
  const idleGraders: Worker[] | undefined = grading.game ? undefined : [];
  signal.addEventListener("abort", () => {
    for (const grader of idleGraders ?? []) grader.terminate();
  });
  return {
    jobs: Math.min(MAX_JOBS, navigator.hardwareConcurrency || 2),
    signal,
    onResult,
    async grade(files, isCrowded, digest) {
      const result = await runJob({ ...exam, files }, { signal, idleGraders });
      // Another student's program may have taken the time or the memory.
      if (!result || (isCrowded && "failure" in result)) return undefined;
      if ("report" in result)
        return isCrowded && /^(time|memory)-limit$/.test(result.report.verdict) ? undefined : result;
      const noScore: NoScore =
        "failure" in result
          ? { reason: result.failure.replace(/\.$/, "") }
          : { reason: result.reason, file: result.file };
      appendLine(folder, REASONS_FILE, { digest, ...noScore });
      return noScore;
    },
  };
}
