// What earlier runs saw of each student, whose work may since have come again under another name.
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
  digest: string;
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
    // Someone who is not in this download is known by their entry.
    const ownerOf = ({ entry }: SeenWork) => (called(entry).length === 1 ? called(entry)[0] : entry);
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

  /** Versions 1 and 2 kept only the results, and the names of the files that they wrote. */
  private seenInOlderFolder(students: Student[]): SeenWork[] {
    const written = readText(this.folder, "written.jsonl");
    return students.flatMap((student) => {
      const results = this.resultsOf(student);
      const same = results.findLast(({ entry }) => entry === student.entry);
      const wasNotGraded = !same && written.includes(JSON.stringify(`feedback/${student.feedbackFile}`));
      if (wasNotGraded || (!written && results.length === 0)) return [];
      const { entry = student.entry, digest = NO_WORK } = same ?? results.at(-1) ?? {};
      return { entry, digest };
    });
  }
}
