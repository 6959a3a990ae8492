import { basename } from "node:path";
import { gradeOutput, reasonInWords } from "../../worker/core/grade/index.ts";
import type { Format } from "../../worker/core/report/index.ts";
import { addressedTo } from "../../worker/core/report/messages/index.ts";
import { type GradingOptions, gradingFrom } from "../grading.ts";
import { readWhole, warn } from "../io.ts";
import { gradeCommand } from "../process/any-command.ts";
import { gradeSource } from "../process/host.ts";
import { bubblewrap, ISOLATION_OFF, type Isolation, noIsolation } from "../process/isolation.ts";
import { type ExamOptions, examFrom, printReport, refuseSharedStdin } from "../reporting.ts";
import { readFiles } from "../submission/files.ts";
import { UsageError } from "../usage-error.ts";

interface GradeFlags extends ExamOptions, GradingOptions {
  format: Format;
  output?: string;
  isolation: boolean;
  expose?: string[];
}

function bestIsolation(secrets: string[]): Isolation {
  const isolation = bubblewrap(secrets);
  if (typeof isolation !== "string") return isolation;
  warn(`slide2048: ${isolation}, so the program runs with no isolation`);
  return noIsolation(isolation);
}

export async function grade(sources: string[], command: string[], options: GradeFlags): Promise<number> {
  const { input = "", output, strict, expose = [] } = options;
  const [source = ""] = sources;
  if (sources.length > 1) throw new UsageError("give one SOURCE; for a program in several files, give their folder");
  if ([source, command.length, output].filter(Boolean).length !== 1)
    throw new UsageError("give one of SOURCE, -- COMMAND and --output FILE");
  const task = (["game", "function", "driver"] as const).find((flag) => options[flag] !== undefined);
  if (!source && task) throw new UsageError(`--${task} needs a SOURCE: a file, a folder or an archive`);
  if (output) {
    refuseSharedStdin(input, output);
    return printReport(addressedTo("command", gradeOutput(examFrom(options), readWhole(output), options)), options);
  }

  const exam = examFrom(options, crypto);
  const files = source && (await readFiles(Buffer.from(source), basename(source)));
  const isolation = options.isolation ? bestIsolation([input]) : ISOLATION_OFF;
  const runOptions = { ...gradingFrom(options), isolation, strict, expose };
  if (!files) return printReport(await gradeCommand(command, exam, runOptions), options);
  const result = await gradeSource(files, exam, runOptions);
  if ("reason" in result) throw new UsageError(reasonInWords(result));
  return printReport(result.report, options);
}
