// Grades any command, as typed, in the current folder.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Exam, gradeProgram } from "../../worker/core/grade/index.ts";
import type { Report } from "../../worker/core/report/index.ts";
import { addressedTo, note } from "../../worker/core/report/messages/index.ts";
import { withNotes } from "../../worker/core/verify/index.ts";
import { UsageError } from "../usage-error.ts";
import { CommandRunner } from "./command-runner.ts";
import { notesOn } from "./isolation.ts";
import type { RunOptions } from "./run-process.ts";
import { makeScratch } from "./scratch.ts";
import { lineByLine, TOOLCHAINS, unbufferAll } from "./toolchains.ts";
import { locate } from "./tools.ts";

/** The arguments that are files or folders, and the files named inside one, as in `sh -c "lua slide.lua"`. */
function pathsNamedBy(args: string[]): string[] {
  const words = args.flatMap((arg) => arg.split(/[\s"'=:;<>|&()]+/));
  const files = words.filter((word) => existsSync(word) && statSync(word).isFile());
  return [...args.filter(existsSync), ...files]
    .map((path) => resolve(path))
    .filter((path) => !/^\/($|dev\/|proc\/)/.test(path));
}

export async function gradeCommand(
  [name, ...args]: string[],
  exam: Exam,
  options: RunOptions & { expose: string[] },
): Promise<Report> {
  const toolchains = Object.values(TOOLCHAINS);
  const program = locate(toolchains.find(({ tool }) => tool.name === name)?.tool ?? { name });
  if (!program) throw new UsageError(`cannot run ${name}: there is no such program, or it is not executable`);
  const missing = options.expose.find((path) => !existsSync(path));
  if (missing) throw new UsageError(`cannot expose ${missing}: no such file or folder`);

  const { isolation } = options;
  const isInstalled = !/[\\/]/.test(name) || program.includes("/bin/");
  const scratch = makeScratch(new Map());
  const unbuffered = unbufferAll(toolchains, scratch);
  const workplace = {
    scratch,
    cwd: process.cwd(),
    tools: isInstalled ? [program, process.execPath] : [process.execPath],
    exposed: [...(isInstalled ? [] : [program]), ...pathsNamedBy([...args, ...options.expose])],
    env: isolation.kind === "none" ? { ...unbuffered, ...process.env } : unbuffered,
  };
  const runner = new CommandRunner(lineByLine([program, ...args]), workplace, options);
  const report = await gradeProgram(exam, runner, options).finally(scratch.remove);
  const mayLackFiles = isolation.kind !== "none" && report.verdict === "runtime-error" && report.passed === 0;
  return addressedTo("command", withNotes(report, mayLackFiles ? [note("command-isolated")] : notesOn(isolation)));
}
