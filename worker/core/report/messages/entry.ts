// The form of an entry in the catalogue of notes and causes.
import type { Note } from "../../puzzle/index.ts";
import type { NoteCode } from "./notes.ts";

/** Who reads the words: someone at the command line, a caller of the API, or a student, who can set no option. */
export type Audience = "command" | "api" | "student";

/** An option as its reader would write it: "--suite 4x4" or "suite=4x4". */
export const optionInWords = (audience: Exclude<Audience, "student">, name: string, value: string): string =>
  audience === "command" ? `--${name} ${value}` : `${name}=${value}`;

export type NotePlace =
  /** Why the program failed. This is told even beside a mistake in its logic. */
  | "run"
  /** The form of the output. This waits among the remarks while the logic is wrong. */
  | "form"
  /** At the end of the feedback. */
  | "remark"
  /** Only in JSON. */
  | "data";

export interface NoteEntry {
  place: NotePlace;
  words(values: never): string;
  /** The words for feedback, if those for JSON have details that a beginner cannot use. */
  brief?(values: never): string | undefined;
  /** A teacher should look at this row of a class: the grader had to choose, or the task may have been another. */
  flagsRow?: true;
  /** It is about the machine, and cannot quote a case. So it is shown while the cases are withheld. */
  isOpen?: true;
  /** Beside a cause it would only repeat that cause, or the verdict. */
  yieldsToCause?: true;
  /** The option that it advises. `addressedTo` spells that for a reader who can set it. */
  option?: [name: string, value: string];
}

/** Another wording for a code. Its place and its flags are those of that code's own entry. */
export interface Rewording {
  code: string;
  words(values: never): string;
}

export type NoteSection = Record<string, NoteEntry | Rewording>;

/** The arguments of an entry's wording: one record of values, or none. */
export type ValuesOf<Entry extends Pick<NoteEntry, "words"> | { words(values: never): object }> = Parameters<
  Entry["words"]
>;

export const noteMaker =
  <Section extends NoteSection>(section: Section) =>
  <Name extends keyof Section & string>(name: Name, ...[values]: ValuesOf<Section[Name]>): Note => {
    const entry: NoteEntry | Rewording = section[name];
    const message = entry.words(values as never);
    if ("code" in entry) return { code: entry.code, message };
    const brief = entry.brief?.(values as never);
    return brief ? { code: name, message, brief } : { code: name, message };
  };

/** A stored report may hold a code that no entry has. Such a note is a remark. */
export function entryIn(section: NoteSection, { code }: Note): Omit<NoteEntry, "words"> {
  const entry = Object.hasOwn(section, code) ? section[code] : undefined;
  return entry && "place" in entry ? entry : { place: "remark" };
}

export const hasNote = ({ notes }: { notes: Note[] }, code: NoteCode): boolean =>
  notes.some((one) => one.code === code);
