import type { SuiteName } from "../../worker/core/grade/index.ts";
import { count } from "../../worker/core/puzzle/index.ts";
import { type Doc, docOf, isLarge, stringOf } from "../shared/editor/doc.ts";
import { isRecord } from "../shared/storage.ts";
import type { WorkKind } from "../shared/work/kind.ts";
import { EXAMPLE_CASES, EXAMPLE_OUTPUT } from "./example.ts";

/** A program comes only from a version 1 link or draft. It is kept, to be opened in /solve. */
export const FIELDS = ["cases", "actual", "expected", "program"] as const;

export interface Practice {
  suite: SuiteName;
  seed: string;
}

export interface Settings {
  strict: boolean;
  practice?: Practice;
}

/** All that the verifier holds. Links and storage use these names, so a field may be added, but none changed. */
export type Work = Record<(typeof FIELDS)[number], Doc> & Settings;

const BLANK = docOf("");
export const NO_TEXTS = { cases: BLANK, actual: BLANK, expected: BLANK, program: BLANK, practice: undefined };
export const EXAMPLE = { ...NO_TEXTS, cases: docOf(EXAMPLE_CASES), actual: docOf(EXAMPLE_OUTPUT) };

export const isBlank = (work: Work): boolean => FIELDS.every((field) => work[field].length === 0);
export const isExample = (work: Work): boolean => FIELDS.every((field) => work[field].eq(EXAMPLE[field]));

/** The change that sets one text. Nobody wants their own text checked against what is left of the example. */
export const withText = (work: Work, field: (typeof FIELDS)[number], doc: Doc): Partial<Work> => ({
  ...(isExample(work) && NO_TEXTS),
  [field]: doc,
});

/** Blank lines and comments are left out, unless the text is too large to go through at each key. */
function lineCount(doc: Doc): number {
  if (isLarge(doc)) return doc.line(doc.lines).length > 0 ? doc.lines : doc.lines - 1;
  return stringOf(doc).match(/^[ \t]*[^\s#]/gm)?.length ?? 0;
}

function describe(work: Work): string | undefined {
  if (isBlank(work) || isExample(work)) return undefined;
  const sizes = [
    count(lineCount(work.cases), "case"),
    work.actual.length > 0 && `${count(lineCount(work.actual), "line")} of output`,
    work.expected.length > 0 && `${count(lineCount(work.expected), "line")} expected`,
    work.program.length > 0 && "a program",
  ];
  return sizes.filter(Boolean).join(", ");
}

function settingsIn({ strict, practice }: Record<string, unknown>): Settings {
  const isPractice = isRecord(practice) && typeof practice.suite === "string" && typeof practice.seed === "string";
  return { strict: strict === true, practice: isPractice ? (practice as unknown as Practice) : undefined };
}

export const VERIFIER: WorkKind<Work> = {
  name: "slide2048.draft",
  texts: FIELDS,
  settingsIn,
  initial: { ...EXAMPLE, strict: false },
  describe,
};
