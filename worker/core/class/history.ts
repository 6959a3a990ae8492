// What earlier runs saw of each student, whose work may since have come again under another name.
import { languageOf } from "../grade/index.ts";
import { groupBy, makeJson } from "../puzzle/index.ts";
import type { StudentResult } from "./gradebook.ts";
import type { OverrideLine } from "./overrides.ts";
import { type RunFolder, readRecord, readResults, readText, type StoredResult } from "./run-folder.ts";
import type { Roll, Student } from "./students.ts";

const FILE = "work.json";

/** In place of a digest, for someone who handed in nothing. */
export const NO_WORK = "none";

interface SeenWork {
  entry: string;
  /** An older folder has none for work that got no grade. */
  digest?: string;
}

interface WorkRecord {
  /** The work that the teacher last saw a result for. */
  seen: SeenWork[];
  /** The lines of overrides.csv, each with the work that it was set for. */
  overrides: OverrideLine[];
}

export class ClassHistory {
  private readonly folder: RunFolder;
  private readonly results: Map<Student | string, StoredResult[]>;
  private readonly seen: Map<Student | string, SeenWork>;
  overrides: OverrideLine[];

  constructor(folder: RunFolder, { students, called }: Roll) {
    const ownerOf = ({ entry }: SeenWork) => {
      // In version 1, a student's notes have a row beside their program.
      const all = called(entry);
      const own = all.length > 1 ? all.filter((one) => languageOf(one.entry) === languageOf(entry)) : all;
      // Someone who is not in this download is known by their entry.
      return own.length === 1 ? own[0] : entry;
    };
    this.folder = folder;
    this.results = groupBy(readResults(folder), ownerOf);
    const record: Partial<WorkRecord> = readRecord(folder, FILE) ?? {};
    const seen = record.seen ?? this.seenInOlderFolder(students);
    this.seen = new Map(seen.map((work) => [ownerOf(work), work]));
    this.overrides = record.overrides ?? [];
  }

  /** Of every version of their work, the oldest first. */
  resultsOf(student: Student): StoredResult[] {
    return this.results.get(student) ?? [];
  }

  lastSeenOf(student: Student): SeenWork | undefined {
    return this.seen.get(student);
  }

  get hasSeenAny(): boolean {
    return this.seen.size > 0;
  }

  save(shown: StudentResult[] = []): void {
    for (const { student, digest } of shown) this.seen.set(student, { entry: student.entry, digest });
    const record: WorkRecord = { seen: [...this.seen.values()], overrides: this.overrides };
    this.folder.write(FILE, makeJson(record));
  }

  /** Versions 1 and 2 kept only the results. Work with no grade is in the files that version 2 wrote, or in 1's gradebook. */
  private seenInOlderFolder(students: Student[]): SeenWork[] {
    if (!this.folder.read("run.json")) return [];
    const listed = readText(this.folder, "written.jsonl") || readText(this.folder, "gradebook.csv");
    return students.map((student) => {
      const results = this.resultsOf(student);
      const same = results.findLast(({ entry }) => entry === student.entry);
      const names = [JSON.stringify(`feedback/${student.feedbackFile}`), `,${student.entry},`];
      const wasThere = listed ? names.some((name) => listed.includes(name)) : results.length === 0;
      if (wasThere && !same) return { entry: student.entry };
      const { entry = student.entry, digest = NO_WORK } = same ?? results.at(-1) ?? {};
      return { entry, digest };
    });
  }
}
