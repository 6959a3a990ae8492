// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_TIME_LIMIT, NAME_PATTERN, NAME_RULE, SUITE_NAMES } from "../worker/core/grade/index.ts";
import { SEED_PATTERN, SEED_RULE, sentence } from "../worker/core/puzzle/index.ts";
import { FORMAT_NAMES, type Format } from "../worker/core/report/index.ts";
import { warn } from "./io.ts";

export const wholeNumber = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
};

const positiveNumber = (max: number) => (text: string) => {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`It must be a number above 0, and at most ${max}.`);
};

/** For one of the core's parsers, which give a sentence in place of a bad number. */
export const orRefuse = (parse: (text: string) => number | string) => (text: string) => {
  const parsed = parse(text);
  if (typeof parsed === "string") throw new InvalidArgumentError(parsed);
  return parsed;
};

function parseSeed(text: string): string {
  if (SEED_PATTERN.test(text)) return text;
  throw new InvalidArgumentError(sentence(SEED_RULE));
}

export const seedOption = (description = "picks the cases; the same seed gives the same bytes") =>
  new Option("--seed <seed>", description).argParser(parseSeed);

function parseFunctionName(text: string): string {
  if (NAME_PATTERN.test(text)) return text;
  throw new InvalidArgumentError(sentence(NAME_RULE));
}

export const gameOption = (description = "grade a whole Python game, by playing it") =>
  new Option("--game", description).conflicts(["function", "driver", "input"]);

export const functionOption = (description = 'grade a Python or JavaScript function; "auto" finds it') =>
  new Option("--function <name>", description).argParser(parseFunctionName);

export const formatOption = (formats: readonly Format[] = FORMAT_NAMES) =>
  new Option("--format <format>", "how to print the result").choices(formats).default("text");

export const strictOption = () =>
  new Option("--strict", "allow nothing outside the challenge, and only canonical spelling");

// Not given to commander as defaults, because a class run that resumes keeps its own.
export const DEFAULT_POINTS = 100;

function lastDriver(path: string, earlier?: string): string {
  if (earlier !== undefined)
    warn(`slide2048: --driver was given twice. A driver is one file, so ${earlier} is not used, only ${path}`);
  return path;
}

const driverOption = () =>
  new Option("--driver <file>", "your own entry file, put beside each submission")
    .conflicts("function")
    .argParser(lastDriver);

export const withExamOptions = (command: Command): Command =>
  command
    .addOption(new Option("--suite <name>", "the cases to grade on (default: standard)").choices(SUITE_NAMES))
    .option("--input <file>", "your own cases, in place of a suite")
    .addOption(functionOption())
    .addOption(gameOption())
    .addOption(driverOption())
    .option("--no-second-check", "let the suite alone decide, with no harder cases after it")
    .option("--time-limit <seconds>", `for one run (default: ${DEFAULT_TIME_LIMIT})`, positiveNumber(3600))
    .option(
      "--points <number>",
      `what the assignment is worth (default: ${DEFAULT_POINTS})`,
      positiveNumber(1_000_000),
    );

export const isolationOption = () => new Option("--no-isolation", "let programs reach your files and the network");
