// Every command and flag. Each command's code loads only when it is called.
import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import { Argument, Command, Option } from "commander";
import { description, name, version } from "../package.json";
import { SUITE_NAMES } from "../worker/core/grade/index.ts";
import { DEFAULT_SETUP, parseSide, parseTarget, SIDES } from "../worker/core/puzzle/index.ts";
import { VISIBILITIES } from "../worker/core/report/index.ts";
import { EXIT } from "./io.ts";
import {
  formatOption,
  functionOption,
  gameOption,
  isolationOption,
  orRefuse,
  seedOption,
  strictOption,
  wholeNumber,
  withExamOptions,
} from "./options.ts";

const exitWith = (status: number) => {
  process.exitCode = status;
};

export const program = new Command(name)
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("(add --help for usage)")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.ok : EXIT.badInput));

program
  .argument("[file]", 'cases to solve, one a line; "-" or a pipe for stdin')
  .addOption(strictOption())
  .action(async (file: string | undefined, options) => {
    if (file === undefined && isatty(0)) program.help({ error: true });
    if (file && /^[a-z]+$/.test(file) && !existsSync(file)) program.error(`error: no such file or command: ${file}`);
    exitWith(await (await import("./commands/slide.ts")).slideFile(file ?? "-", options));
  });

const verifying = () => import("./commands/verify.ts");

program
  .command("verify")
  .description("compare an output with the right answers, and name the mistake")
  .option("--input <file>", "the cases")
  .requiredOption("--actual <file>", 'the output to check; "-" for stdin')
  .option("--expected <file>", "a key: checked if there are cases, and trusted if not")
  .addOption(formatOption())
  .addOption(strictOption())
  .action(async (options) => exitWith((await verifying()).verifyFiles(options)));

program
  .command("suite")
  .description("print a suite's cases, or list the suites")
  .addArgument(new Argument("[name]").choices(SUITE_NAMES))
  .addOption(seedOption())
  .action(async (suite, options) => exitWith((await verifying()).printSuite(suite, options)));

program
  .command("audit")
  .description("find the mistakes that a test file would let through")
  .argument("<file>", 'the cases; "-" for stdin')
  .addOption(formatOption(["text", "json"]))
  .action(async (file, options) => exitWith((await verifying()).auditFile(file, options)));

withExamOptions(program.command("grade"))
  .description("run a program, score it, and name its mistake")
  .usage("[options] (SOURCE | -- COMMAND... | --output FILE)")
  .argument("[source...]", "a source file, a notebook, a folder or an archive; after --, any command")
  .option("--output <file>", "score what a program printed, and run nothing")
  .addOption(seedOption("picks the cases (default: a fresh one)"))
  .addOption(formatOption())
  .addOption(strictOption())
  .addOption(isolationOption())
  .option("--expose <path>", "a file or folder that a command may read", (path, paths: string[] = []) => [
    ...paths,
    path,
  ])
  .action(async (words: string[], options) => {
    // commander drops the "--", and does not say where it stood.
    const command = process.argv.includes("--") ? process.argv.slice(process.argv.indexOf("--") + 1) : [];
    const sources = words.slice(0, words.length - command.length);
    exitWith(await (await import("./commands/grade.ts")).grade(sources, command, options));
  });

withExamOptions(program.command("class"))
  .description("grade a class, and write a gradebook, feedback and the files for your course site")
  .argument(
    "<submissions>",
    "the zip from Canvas or Moodle, or a folder with a file, a folder or a zip for each student",
  )
  .requiredOption("--out <folder>", "for the results; a run that is already there goes on")
  .option("--roster <file>", "the grade sheet that your course site exports; upload.csv is that sheet, filled in")
  .option("--column <name>", "the column of that sheet to fill")
  .addOption(seedOption("picks the cases (default: a fresh one, which is recorded)"))
  .option("--jobs <number>", "programs to run at once (default: one a core)", wholeNumber(1, 256))
  .addOption(isolationOption())
  .action(async (path, options) => exitWith(await (await import("./commands/class.ts")).gradeClass(path, options)));

const exporting = program.command("export").description("write an autograder for a course site, or a handout");

withExamOptions(exporting.command("gradescope"))
  .description("write a zip to upload to Gradescope as it is")
  .requiredOption("--out <file>", "the zip")
  .addOption(
    new Option(
      "--visibility <when>",
      "when students see the cases and the log (default: visible, or after_due_date with --input)",
    ).choices(VISIBILITIES),
  )
  .action(async (options) => exitWith((await import("./commands/export.ts")).exportGradescope(options)));

exporting
  .command("handout")
  .description("write the problem's statement, sample files and starter code")
  .requiredOption("--out <folder>", "for the files; nothing in it is overwritten")
  .addOption(new Option("--suite <name>", "the suite that will grade it; 4x4 keeps to side 4").choices(SUITE_NAMES))
  .addOption(functionOption('ask for a function of this name, in place of a program; "auto" calls it slide'))
  .addOption(gameOption("ask for a whole game, and state its rules and keys"))
  .action(async (options) => exitWith((await import("./commands/handout.ts")).exportHandout(options)));

program
  .command("play")
  .description("play 2048 in the terminal; with no flags, it asks for the board")
  .option(
    "--size <number>",
    `the side, ${SIDES.min} to ${SIDES.max} (default: ${DEFAULT_SETUP.side})`,
    orRefuse(parseSide),
  )
  .option("--target <number>", `the power of two that wins (default: ${DEFAULT_SETUP.target})`, orRefuse(parseTarget))
  .addOption(seedOption("the same seed replays the same game"))
  .option("--classic", "one new tile in ten is a 4")
  .option("--record <file>", "save the moves as test cases")
  .action(async (options) => exitWith(await (await import("./commands/play.ts")).play(options)));

program
  .command("serve")
  .description("serve the API and the page from this machine")
  .option("--port <number>", "0 takes any free port", wholeNumber(0, 65_535), 8787)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--rate-limit <number>", "grades a minute for each client", wholeNumber(1, 1_000_000), 120)
  .addHelpText("after", "\nWith GRADE_TOKEN in the environment, grading needs that bearer token.")
  .action(async (options) => (await import("./server.ts")).startServer(options));

program.helpCommand(true);
