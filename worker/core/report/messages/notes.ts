// The whole catalogue of notes. A new section is added here.
import type { Note } from "../../puzzle/index.ts";
import { type Audience, entryIn, noteMaker, optionInWords } from "./entry.ts";
import { FUNCTION_NOTES } from "./function-notes.ts";
import { GAME_NOTES } from "./game-notes.ts";
import { OUTPUT_NOTES } from "./output-notes.ts";
import { RUN_NOTES } from "./run-notes.ts";
import { SUITE_NOTES } from "./suite-notes.ts";

export const NOTES = { ...OUTPUT_NOTES, ...SUITE_NOTES, ...RUN_NOTES, ...FUNCTION_NOTES, ...GAME_NOTES };

/** The names that stand in a report as codes: all but the rewordings. */
export type NoteCode = {
  [Name in keyof typeof NOTES]: (typeof NOTES)[Name] extends { code: string } ? never : Name;
}[keyof typeof NOTES];

/** `note("entry", { path })` gives `{ code: "entry", message: "Of several source files, …" }`. */
export const note = noteMaker(NOTES);

export const flagsRow = (one: Note): boolean => entryIn(NOTES, one).flagsRow === true;
export const isOpenNote = (one: Note): boolean => entryIn(NOTES, one).isOpen === true;

/** Notes are made in a student's words. This adds how another reader sets an option: "… the suite 4x4 (--suite 4x4)." */
export function addressedTo<Noted extends { notes: Note[] }>(audience: Audience, report: Noted): Noted {
  if (audience === "student") return report;
  const notes = report.notes.map((one) => {
    const { option } = entryIn(NOTES, one);
    return option ? { ...one, message: `${one.message.slice(0, -1)} (${optionInWords(audience, ...option)}).` } : one;
  });
  return { ...report, notes };
}
