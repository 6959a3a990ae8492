// Notes on a function. Names and errors come from the student's file, so the caller cuts and reveals them.
import type { NoteSection } from "./entry.ts";

export const FUNCTION_NOTES = {
  "not-graded": {
    place: "remark",
    flagsRow: true,
    words: ({ graded, isOne, rest }: { graded: string; isOne: boolean; rest: string }) =>
      `Only ${graded} ${isOne ? "was" : "were"} graded. The score says nothing of ${rest}. To have the whole move graded, add a function move(board, direction) that makes it, with no new tile.`,
  },
  "not-loaded": {
    place: "run",
    flagsRow: true,
    /** `failure` is such as "game.py:3 failed: NameError". */
    words: ({ failure }: { failure: string }) => `As the file loaded, ${failure}.`,
  },
  "files-not-loaded": { code: "not-loaded", words: ({ paths }: { paths: string }) => `${paths} could not be loaded.` },
  "move-elsewhere": {
    code: "entry-tried",
    words: ({ paths }: { paths: string }) => `The move could also be in ${paths}.`,
  },
  "function-dialect": {
    code: "dialect",
    words: ({ language }: { language: string }) =>
      `The file was run as ${language}, because it has code of that version.`,
  },
  "other-cells": {
    place: "remark",
    flagsRow: true,
    words: ({ isLine }: { isLine: boolean }) =>
      `Some cells of its result are not numbers. It is given ${isLine ? "a list" : "rows"} of numbers, with 0 for a blank, and must give the same back.`,
  },
  "other-blank": {
    code: "other-cells",
    words: ({ blank }: { blank: string }) => `It has ${blank} for a blank, and not 0, so it was given that.`,
  },
  "sometimes-returns-nothing": {
    place: "remark",
    words: ({ call, returned }: { call: string; returned: string }) =>
      `${call} returned ${returned}, so the list that it was given was taken as its result. Return the tiles in every case, or the code that calls it may crash.`,
  },
  "slides-to-end": {
    place: "remark",
    flagsRow: true,
    words: () =>
      "It slides toward the end of the line. A function of one line must slide toward the start, which is index 0.",
  },
  "whole-turn": {
    place: "remark",
    flagsRow: true,
    words: () => "It plays a whole turn, with a new tile. The slide needs a function of its own, which adds no tile.",
  },
} satisfies NoteSection;
