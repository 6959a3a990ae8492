// Builds a submission once, and grades it.
import { join, posix } from "node:path";
import type { Exam } from "../../worker/core/judge/grade.ts";
import type { Report } from "../../worker/core/judge/report.ts";
import { gradeProgram } from "../../worker/core/judge/run/grade-program.ts";
import { startOfLog } from "../../worker/core/judge/run/log.ts";
import type { Run, Runner } from "../../worker/core/judge/run/runner.ts";
import { withNotes } from "../../worker/core/judge/verify.ts";
import { NO_BYTES, toUtf8 } from "../../worker/core/puzzle/bytes.ts";
import { reveal } from "../../worker/core/puzzle/text.ts";
import { type Submission, submissionOf } from "../submission/entry.ts";
import { UsageError } from "../usage-error.ts";
import type { Site } from "./isolation.ts";
import type { Language, Sources } from "./languages.ts";
import { BUILD_LIMITS, budgetFor, type Conditions, perform, runOn, withoutScratch } from "./program.ts";
import { makeScratch, type Scratch } from "./scratch.ts";
import { locate } from "./tools.ts";

/** A submission with its language's tool, in a scratch folder. */
class Workshop {
  readonly language: Language;
  private readonly sources: Sources;
  private readonly site: Site;
  private readonly conditions: Conditions;

  constructor({ language, folder, sources }: Submission, scratch: Scratch, conditions: Conditions) {
    const tool = locate(language.tool);
    if (!tool) throw new UsageError(`this is ${language.name}, and ${language.tool.name} is not installed`);
    this.language = language;
    this.sources = { ...sources, tool };
    this.site = { scratch, cwd: join(scratch.work, folder), tools: [tool] };
    this.conditions = conditions;
  }

  run(input: string, allowance: number): Promise<Run> {
    return runOn(input, this.language.run(this.sources), this.site, this.conditions, allowance);
  }

  build(): Promise<Run | undefined> {
    return this.compile(this.language.builds?.(this.sources) ?? []);
  }

  checkSyntax(): Promise<Run | undefined> {
    const { check } = this.language;
    return this.compile(check ? [[this.sources.tool, ...check, this.sources.entry]] : []);
  }

  /** The first command's failure, unless one of them works. */
  private async compile(commands: string[][]): Promise<Run | undefined> {
    let failure: Run | undefined;
    let left = BUILD_LIMITS.milliseconds;
    for (const command of new Map(commands.map((one) => [one.join(" "), one])).values()) {
      const limits = { ...BUILD_LIMITS, milliseconds: left };
      const { stdout, stderr, fault, milliseconds } = await perform(command, this.site, this.conditions, limits);
      if (!fault) return undefined;
      const isRefused = fault.verdict === "runtime-error";
      const what = isRefused ? "does not compile" : `does not compile: the compiler ${fault.what}`;
      const log = startOfLog(withoutScratch(stderr || stdout.toString(), this.site));
      failure ??= { output: NO_BYTES, log, cost: 0, fault: { verdict: "compile-error", what } };
      left -= milliseconds;
      if (!isRefused) break;
    }
    return failure;
  }
}

async function inScratch<T>(submission: Submission, { isolation }: Conditions, use: (scratch: Scratch) => Promise<T>) {
  const scratch = makeScratch(submission.files, isolation.user);
  return use(scratch).finally(scratch.remove);
}

const proven = new Set<Language>();

/** Before a failure is laid at the student's door, a program that does nothing must work. */
async function proveTools(language: Language, conditions: Conditions): Promise<void> {
  if (proven.has(language)) return;
  const blank = submissionOf(new Map([[`blank${language.extensions[0]}`, toUtf8(language.blank)]]));
  const { fault, log } = await inScratch(blank, conditions, async (scratch) => {
    const workshop = new Workshop(blank, scratch, conditions);
    return (await workshop.build()) ?? workshop.run("", BUILD_LIMITS.milliseconds);
  });
  const where = conditions.isolation.kind === "none" ? "here" : "under isolation";
  const why = reveal(log.split("\n")[0]) || fault?.what;
  if (fault) throw new UsageError(`${posix.basename(language.tool.name)} does not work ${where}: ${why}`);
  proven.add(language);
}

function runnerFor(submission: Submission, scratch: Scratch, conditions: Conditions): Runner {
  const { older } = submission.language;
  const isOlder = (text: string) => older?.sign.test(text) ?? false;
  const inDialect = (language = submission.language) => new Workshop({ ...submission, language }, scratch, conditions);
  let workshop = inDialect(isOlder(submission.sources.text.split("\n", 1)[0]) ? older?.language : undefined);
  let isFirst = true;

  const runFirst = async (input: string, allowance: number): Promise<Run> => {
    isFirst = false;
    const run = (await workshop.build()) ?? (await workshop.run(input, allowance));
    const isCrash = run.fault?.verdict === "runtime-error";
    if (isCrash && isOlder(run.log) && workshop.language !== older?.language) {
      workshop = inDialect(older?.language);
      return runFirst(input, allowance);
    }
    if (!run.fault || run.fault.verdict === "time-limit" || run.output.length > 0) return run;
    await proveTools(workshop.language, conditions);
    return (isCrash && (await workshop.checkSyntax())) || run;
  };
  return {
    budget: budgetFor(conditions),
    run: (input, allowance) => (isFirst ? runFirst(input, allowance) : workshop.run(input, allowance)),
  };
}

export function gradeSource(submission: Submission, exam: Exam, conditions: Conditions): Promise<Report> {
  return inScratch(submission, conditions, async (scratch) => {
    const report = await gradeProgram(exam, runnerFor(submission, scratch, conditions), conditions);
    return withNotes(report, conditions.isolation.notes);
  });
}
