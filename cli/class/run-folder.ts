// What lets a class run resume: run.json has its settings, and results.jsonl a line for each graded submission.

import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Grading } from "../../worker/core/grade/index.ts";
import { makeJson } from "../../worker/core/puzzle/index.ts";
import type { Report, SuiteStamp } from "../../worker/core/report/index.ts";
import { attempt, UsageError } from "../usage-error.ts";

export const VERSION = 2;

export interface Settings {
  /** A run keeps the version that it began with, and the rules of that version. */
  version: 1 | 2;
  /** With none, the cases are the teacher's own, kept in own-cases.txt. */
  suite?: SuiteStamp;
  points: number;
  grading: Grading;
}

export interface Graded {
  entry: string;
  /** Of the submission's files, so that a changed one is graded again. */
  digest: string;
  language: string;
  report: Report;
}

function parseRecord(text: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function parseSettings({ version, suite, points, timeLimit, grading }: Record<string, unknown>): Settings | undefined {
  const settings = {
    version,
    suite,
    points,
    grading: version === 1 ? { timeLimit, secondCheck: false } : grading,
  } as Settings;
  const isWhole =
    typeof points === "number" &&
    typeof settings.grading?.timeLimit === "number" &&
    typeof settings.grading.secondCheck === "boolean";
  return isWhole && (version === 1 || version === VERSION) ? settings : undefined;
}

function makeSettings(settings: Settings): string {
  const { version, suite, points, grading } = settings;
  return makeJson(version === 1 ? { version, suite, timeLimit: grading.timeLimit, points } : settings);
}

export class RunFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  /** Undefined if no run has begun here. */
  readSettings(): Settings | undefined {
    const file = this.pathOf("run.json");
    if (!existsSync(file)) {
      const stranger = ["gradebook.csv", "summary.html", "feedback", "results.jsonl"].find((name) =>
        existsSync(this.pathOf(name)),
      );
      if (stranger)
        throw new UsageError(
          `${this.pathOf(stranger)} is from no class run, and would be overwritten; give another --out`,
        );
      return undefined;
    }
    const stored = this.readRecord("run.json");
    if (Number(stored?.version) > VERSION) throw new UsageError(`${file} was written by a newer slide2048`);
    const settings = stored && parseSettings(stored);
    if (!settings) throw new UsageError(`${file} is damaged; give another --out`);
    return settings;
  }

  make(): void {
    attempt(`make ${this.path}`, () => mkdirSync(this.path, { recursive: true }));
  }

  begin(settings: Settings, ownCases?: string): void {
    if (ownCases !== undefined) this.write("own-cases.txt", ownCases);
    this.write("run.json", makeSettings(settings));
    attempt(`make ${this.pathOf("feedback")}`, () => mkdirSync(this.pathOf("feedback"), { recursive: true }));
  }

  /** By entry. */
  readResults(): Map<string, Graded> {
    const results = this.readLines("results.jsonl").filter(({ report }) => report) as unknown as Graded[];
    return new Map(results.map((result) => [result.entry, result]));
  }

  record(result: Graded): void {
    this.appendLine("results.jsonl", result);
  }

  readIfThere(name: string): Buffer | undefined {
    const path = this.pathOf(name);
    return existsSync(path) ? attempt(`read ${path}`, () => readFileSync(path)) : undefined;
  }

  readRecord(name: string): Record<string, unknown> | undefined {
    return parseRecord(this.readIfThere(name)?.toString() ?? "");
  }

  /** A line that a crash cut short is left out, and ended, so that the next one starts well. */
  readLines(name: string): Record<string, unknown>[] {
    const lines = this.readIfThere(name)?.toString().split("\n") ?? [];
    if (lines.at(-1)) this.append(name, "\n");
    return lines.map(parseRecord).filter((record) => record !== undefined);
  }

  appendLine(name: string, record: object): void {
    this.append(name, `${JSON.stringify(record)}\n`);
  }

  /** Whole or not at all. */
  write(name: string, content: string | Uint8Array): void {
    attempt(`write ${this.pathOf(name)}`, () => writeFileSync(this.pathOf(".writing"), content));
    this.rename(".writing", name);
  }

  rename(name: string, newName: string): void {
    // Windows does not replace a file that a spreadsheet has open.
    attempt(`replace ${this.pathOf(newName)} (is it open in another program?)`, () =>
      renameSync(this.pathOf(name), this.pathOf(newName)),
    );
  }

  remove(name: string): void {
    attempt(`remove ${this.pathOf(name)}`, () => rmSync(this.pathOf(name)));
  }

  private append(name: string, text: string): void {
    attempt(`write in ${this.path}`, () => appendFileSync(this.pathOf(name), text));
  }
}
