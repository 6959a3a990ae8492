import type { Files } from "../../worker/core/files/index.ts";
import { startersOf } from "../../worker/core/handout/index.ts";
import { count } from "../../worker/core/puzzle/index.ts";
import { type Doc, docOf } from "../shared/editor/doc.ts";
import type { WorkKind } from "../shared/work/entries.ts";

export const LANGUAGES = { python: "Python", javascript: "JavaScript" };
export type PageLanguage = keyof typeof LANGUAGES;
export const FILE_NAMES = { python: "solution.py", javascript: "solution.js" };
export const BOARDS = { standard: "Sides 4 to 10", "4x4": "4 by 4" };

/** Links and drafts store this as version 1. A field may be added, but none changed. */
export interface Work {
  program: Doc;
  language: PageLanguage;
  suite: keyof typeof BOARDS;
}

/** What is graded: a folder or an archive while one is open, and else the editor's text. */
export interface HandedIn extends Work {
  project?: { name: string; files: Files };
}

export function starterFor({ language, suite }: Omit<Work, "program">): Doc {
  const starter = startersOf({ isFourByFour: suite === "4x4" }).find((one) => one.language === language);
  return docOf(starter?.source ?? "");
}

/** Whether the program holds nothing that the student wrote. */
export const isUntouched = (work: Work): boolean => work.program.length === 0 || work.program.eq(starterFor(work));

/** The starter follows the settings. A program that the student wrote stays as it is. */
export const withSettings = (work: Work, settings: Partial<Omit<Work, "program">>): Partial<Work> =>
  isUntouched(work) ? { ...settings, program: starterFor({ ...work, ...settings }) } : settings;

const FIRST_SETTINGS = { language: "python", suite: "standard" } as const;

export const SOLVE: WorkKind<Work> = {
  name: "slide2048.solve",
  texts: ["program"],
  // The verifier's links, which held only JavaScript, name no language.
  settingsIn: ({ language, suite }) => ({
    language: language === "python" ? "python" : "javascript",
    suite: suite === "4x4" ? "4x4" : "standard",
  }),
  initial: { ...FIRST_SETTINGS, program: starterFor(FIRST_SETTINGS) },
  describe: (work) =>
    isUntouched(work) ? undefined : `${count(work.program.lines, "line")} of ${LANGUAGES[work.language]}`,
};
