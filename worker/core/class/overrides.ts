// overrides.csv: the scores that the teacher sets by hand, for one student or for everyone with one mistake.
import { MISTAKES } from "../explain/index.ts";
import { UsageError } from "../files/index.ts";
import { FULL_SCORE } from "../grade/index.ts";
import { NO_BYTES, quote } from "../puzzle/index.ts";
import { type NamedMistake, pointsFor, type Report } from "../report/index.ts";
import type { StudentResult } from "./gradebook.ts";
import { type ClassHistory, NO_WORK } from "./history.ts";
import type { RunFolder } from "./run-folder.ts";
import { hasUnclearComma, makeCsv, numberIn, parseTable, withoutGuard } from "./sheet.ts";
import type { Roll, Student } from "./students.ts";

const FILE = "overrides.csv";
const COLUMNS = ["student", "score", "reason"];
const MISTAKE = "mistake:";

export interface Override {
  /** Out of 100, and not rounded, so that 1/3 of 3 points is 1. */
  score: number;
  reason: string;
  /** The id of the mistake, if the score is for everyone who made it. */
  mistake?: string;
}

export interface OverrideLine extends Override {
  /** The first two cells, as they are written. */
  cells: [student: string, score: string];
  /** The digest of the work that it was set for. */
  work?: string;
  /** Other work has come since. */
  isSetAside?: boolean;
}

/** What a score can be set for: a student's work, a mistake, or someone in the roster who handed in nothing. */
export type Scored = StudentResult | { mistake: string } | { absentId: string };

/** Those that the feedback names. */
export const mistakesIn = (report?: Report): NamedMistake[] =>
  report?.mistakes.filter(({ toldWith }) => !toldWith) ?? [];

export function onlyMistakeIn(report?: Report): NamedMistake | undefined {
  const mistakes = mistakesIn(report);
  return mistakes.length === 1 ? mistakes[0] : undefined;
}

/** "90" or "90%", and points as "18/20" or "18 of 20". Undefined unless it lies between nothing and everything. */
export function parseScore(text: string): number | undefined {
  const parts = text.replace(/%$/, "").split(/\/| of /);
  if (parts.length > 2 || (parts.length === 2 && parts.some(hasUnclearComma))) return undefined;
  const earned = numberIn(parts[0]);
  const most = parts.length === 2 ? numberIn(parts[1]) : FULL_SCORE;
  if (earned === undefined || !most || earned > most) return undefined;
  return most === FULL_SCORE ? earned : (FULL_SCORE * earned) / most;
}

/** For people, with at most two decimals. */
export const rounded = (score: number): number => pointsFor(score, FULL_SCORE);

/** A student of the download, the id of someone who is only in the roster, or "mistake:ID". */
type Holder = Student | string;

const identityOf = ({ cells, score, reason }: OverrideLine) => JSON.stringify([cells[0], score, reason]);

export class Overrides {
  private readonly folder: RunFolder;
  private readonly history: ClassHistory;
  /** A student may have a line for each version of their work. */
  private readonly lines = new Map<Holder, OverrideLine[]>();

  /** It makes the file if there is none. After that, only `set` writes to it. */
  constructor(folder: RunFolder, roll: Roll, rosterIds: Set<string>, history: ClassHistory, points: number) {
    this.folder = folder;
    this.history = history;
    if (!folder.read(FILE)) this.write();
    const file = folder.pathOf(FILE);
    const { header, rows } = parseTable(file, folder.read(FILE) ?? NO_BYTES);
    const places = COLUMNS.map((column) => header.findIndex((name) => name.toLowerCase() === column));
    if (places.includes(-1) && header.length > 0)
      throw new UsageError(`${file} must start with the line ${COLUMNS.join(",")}`);

    const known = new Map(history.overrides.map((line) => [identityOf(line), line]));
    for (const row of rows) {
      const at = `${file}:${row.line}`;
      const refusal = (problem: string) => new UsageError(`${at}: ${problem}`);
      const [name, given, reason] = places.map((place) => withoutGuard(row.cells[place].trim().normalize()));
      const score = parseScore(given);
      if (score === undefined)
        throw refusal(
          `a score is a number from 0 to ${FULL_SCORE}, and not ${quote(given)}; write points as "18/20", or in a spreadsheet as "18 of 20", with no mark for thousands`,
        );
      if (!reason) throw refusal("give a reason, which the student will see");
      const mistake = /^mistake:\s*(.*)/i.exec(name)?.[1].toLowerCase();
      if (mistake !== undefined && !MISTAKES.some(({ id }) => id === mistake))
        throw refusal(`there is no mistake ${quote(mistake)}; give an id from the gradebook's column "mistakes"`);

      const line: OverrideLine = { cells: [name, given], score, reason, mistake };
      const earlier = known.get(identityOf(line));
      line.isSetAside = earlier?.isSetAside;
      const found = mistake ? [] : roll.called(name);
      // A line that was good once is not refused for what a newer download holds: the page's teacher could not mend it.
      if (found.length > 1 && !earlier) throw refusal(`${quote(name)} has several rows; give the gradebook's entry`);
      if (found.length === 0 && !mistake && !rosterIds.has(name)) {
        if (!earlier) throw refusal(`there is no student ${quote(name)}; give the gradebook's student, entry or id`);
        folder.warn(`The score that you set for ${quote(name)} is kept, but not used: they are not in this download.`);
      }
      line.work = earlier?.work ?? this.workMeantBy(name, found[0], rosterIds.has(name));
      for (const target of found.length > 0 ? found : [mistake ? MISTAKE + mistake : name]) {
        const others = this.linesFor(target);
        if (others.some(({ work }) => work === line.work))
          throw refusal(`an earlier line is for ${quote(name)} too; keep one of them`);
        this.lines.set(target, [...others, line]);
      }
      if (String(score) === given && score > 0 && score <= points && points < FULL_SCORE)
        folder.warn(
          `Warning: ${at}: ${score} is out of ${FULL_SCORE}, and gives ${pointsFor(score, points)} of ${points} points. For ${score} points, write ${score}/${points}.`,
        );
    }
    this.save();
  }

  /** A student's own score wins over the mistake's, but only while the work is what it was set for. */
  forResult({ student, digest, report }: StudentResult): { override?: Override; setAside?: Override } {
    const own = this.linesFor(student);
    const override = own.findLast(({ work = digest }) => work === digest);
    if (override) return { override };
    const mistake = onlyMistakeIn(report);
    return { override: mistake && this.forMistake(mistake.id), setAside: own.at(-1) };
  }

  forMistake(id: string): Override | undefined {
    return this.linesFor(MISTAKE + id).at(-1);
  }

  /** For someone in the roster who is not in the download. They may have been in an earlier one. */
  forAbsent(id: string): Override | undefined {
    return this.linesFor(id).findLast(({ isSetAside }) => !isSetAside);
  }

  /** With no score that `parseScore` reads, it removes the line. */
  set(whose: Scored, given = "", reason = ""): void {
    const score = parseScore(given);
    const target = "student" in whose ? whose.student : "mistake" in whose ? MISTAKE + whose.mistake : whose.absentId;
    const name = typeof target === "string" ? target : target.entry.trim().normalize();
    const mistake = "mistake" in whose ? whose.mistake : undefined;
    const work = "student" in whose ? whose.digest : NO_WORK;
    if (score === undefined) this.lines.delete(target);
    else this.lines.set(target, [{ cells: [name, given], score, reason: reason.trim().normalize(), mistake, work }]);
    this.write();
    this.save();
  }

  /** `shown` are the results that the teacher now sees. A line that has no work yet is for these. */
  save(shown: StudentResult[] = []): void {
    for (const { student, digest } of shown) {
      for (const line of this.linesFor(student)) {
        line.work ??= digest;
        line.isSetAside = line.work !== digest || undefined;
      }
    }
    this.history.overrides = this.allLines();
    this.history.save(shown);
  }

  private linesFor(target: Holder): OverrideLine[] {
    return this.lines.get(target) ?? [];
  }

  private allLines(): OverrideLine[] {
    return [...new Set([...this.lines.values()].flat())];
  }

  /** A new line is about the work that the teacher last saw, unless it names an entry that has come since. */
  private workMeantBy(name: string, student: Student | undefined, isInRoster: boolean): string | undefined {
    if (!student) return NO_WORK;
    const seen = this.history.lastSeenOf(student);
    if (!seen) return isInRoster && this.history.hasSeenAny ? NO_WORK : undefined;
    // A site's name for an entry has the file's id, also without its ending.
    const namesEntry = name === student.entry || (student.id !== undefined && name === student.name);
    return namesEntry && seen.entry !== student.entry ? undefined : seen.digest;
  }

  private write(): void {
    const rows = this.allLines().map(({ cells, reason }) => [...cells, reason]);
    this.folder.write(FILE, makeCsv([COLUMNS, ...rows], { forExcel: true }));
  }
}
