// What lets a class run resume: run.json has its settings, and results.jsonl a line for each graded submission.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { UsageError } from "../files/index.ts";
import { type Exam, type Grading, SUITE_NAMES, SUITES, suiteExam } from "../grade/index.ts";
import { fromUtf8, makeJson, NO_BYTES, toUtf8 } from "../puzzle/index.ts";
import type { Report, SuiteStamp } from "../report/index.ts";

export const FOLDER_VERSION = 3;

export interface RunSettings {
  /** A run keeps the version that it began with, and the rules of that version. */
  version: 1 | 2 | 3;
  /** With none, the cases are the teacher's own, kept in own-cases.txt. */
  suite?: SuiteStamp;
  points: number;
  grading: Grading;
}

export interface StoredResult {
  entry: string;
  /** Of the submission's files, so that a changed one is graded again. */
  digest: string;
  language: string;
  report: Report;
}

/** Where a host keeps a run's files: on the disk, or in a browser. A name may have a folder, as in "feedback/ada.txt". */
export interface RunFolder {
  /** For messages. */
  pathOf(name: string): string;
  isOnWindows: boolean;
  /** False on the page, whose teacher has no flags. */
  isForCommand: boolean;
  read(name: string): Uint8Array | undefined;
  /** Whole or not at all. */
  write(name: string, content: string | Uint8Array): void;
  append(name: string, text: string): void;
  rename(name: string, newName: string): void;
  remove(name: string): void;
  /** Tells the teacher of something that did not stop the run. */
  warn(text: string): void;
}

export function digestOf(...parts: (string | Uint8Array)[]): string {
  const hash = sha256.create();
  for (const part of parts) hash.update(typeof part === "string" ? toUtf8(part) : part);
  return bytesToHex(hash.digest());
}

export const MARKS = ["new", "old"] as const;

/** "gradebook.csv" as "gradebook.new.csv". */
export const markedName = (name: string, mark: (typeof MARKS)[number]): string => name.replace(/\.\w+$/, `.${mark}$&`);

function parseRecord(text: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function parseSettings({
  version,
  suite,
  points,
  timeLimit,
  grading,
}: Record<string, unknown>): RunSettings | undefined {
  const settings = {
    version,
    suite,
    points,
    grading: version === 1 ? { timeLimit, secondCheck: false } : grading,
  } as RunSettings;
  const isWhole =
    typeof points === "number" &&
    typeof settings.grading?.timeLimit === "number" &&
    typeof settings.grading.secondCheck === "boolean";
  return isWhole && [1, 2, FOLDER_VERSION].includes(settings.version) ? settings : undefined;
}

export const readText = (folder: RunFolder, name: string): string => fromUtf8(folder.read(name) ?? NO_BYTES);

export const readRecord = (folder: RunFolder, name: string) => parseRecord(readText(folder, name));

/** A line that a crash cut short is left out, and ended, so that the next one starts well. */
export function readLines<Line>(folder: RunFolder, name: string): Line[] {
  const lines = readText(folder, name).split("\n");
  if (lines.at(-1)) folder.append(name, "\n");
  return lines.map(parseRecord).filter((record) => record !== undefined) as Line[];
}

export const appendLine = (folder: RunFolder, name: string, record: object): void =>
  folder.append(name, `${JSON.stringify(record)}\n`);

/** What the assignment may be worth. */
export const MAX_POINTS = 1_000_000;

/** Undefined if no run has begun here. */
export function readSettings(folder: RunFolder): RunSettings | undefined {
  if (!folder.read("run.json")) return undefined;
  const file = folder.pathOf("run.json");
  const stored = readRecord(folder, "run.json");
  if (Number(stored?.version) > FOLDER_VERSION) throw new UsageError(`${file} was written by a newer slide2048`);
  const settings = stored && parseSettings(stored);
  if (!settings) throw new UsageError(`${file} is damaged; give another --out`);
  return settings;
}

export function writeSettings(folder: RunFolder, settings: RunSettings): void {
  const { version, suite, points, grading } = settings;
  folder.write(
    "run.json",
    makeJson(version === 1 ? { version, suite, timeLimit: grading.timeLimit, points } : settings),
  );
}

/** Undefined for the teacher's own cases. */
export function storedExamOf({ suite }: RunSettings): Exam | undefined {
  if (!suite) return undefined;
  const name = SUITE_NAMES.find((one) => one === suite.name && SUITES[one].version === suite.version);
  if (!name) throw new UsageError("this run is on a suite that this slide2048 does not have");
  return suiteExam(name, suite.seed, suite.seedSource);
}

export const RESULTS_FILE = "results.jsonl";

/** The oldest first. */
export const readResults = (folder: RunFolder): StoredResult[] =>
  readLines<StoredResult>(folder, RESULTS_FILE).filter(({ report }) => report);
