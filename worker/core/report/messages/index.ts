// What a report can say. It uses only the puzzle, so that every other folder can use it.

export { causeOf, withheldCause } from "./causes.ts";
export { type Audience, entryIn, hasNote, type NoteSection, optionInWords } from "./entry.ts";
export { type Fault, faultInWords, verdictOf } from "./faults.ts";
export { keyInWords, NOT_PLAYED } from "./game-notes.ts";
export { addressedTo, flagsRow, isOpenNote, NOTES, type NoteCode, note } from "./notes.ts";
export { OUTPUT_NOTES, outputNote, UNRELATED_OUTPUT } from "./output-notes.ts";
export { suiteNote } from "./suite-notes.ts";
export { VERDICTS, type Verdict, worstOf } from "./verdicts.ts";
