// What the verifier holds and stores, and the example that it opens with.
import type { SuiteName } from "../../worker/core/grade/index.ts";
import { count } from "../../worker/core/puzzle/index.ts";
import { type Doc, docOf, isLarge, stringOf } from "../shared/editor/doc.ts";
import { forget, isRecord, readStored } from "../shared/storage.ts";
import type { WorkKind } from "../shared/work/entries.ts";
import type { Workspace } from "../shared/work/workspace.ts";

const EXAMPLE_CASES = `LEFT; 4; 2 2 2 0|0 4 0 4|8 0 0 0|16 16 2 2
RIGHT; 4; 0 2 2 2|0 0 0 8|4 0 2 4|16 16 0 64
UP; 4; 2 0 2 0|2 2 0 4|2 8 0 8|0 8 0 16
DOWN; 4; 4 0 2 32|4 0 0 32|4 8 0 0|0 8 2 128
RIGHT; 4; 4 0 2 0|0 0 0 8|4 0 2 4|2 4 2 2
RIGHT; 4; 8 8 0 8|0 2 0 0|0 0 64 64|512 0 512 2
LEFT; 4; 1024 1024 0 0|0 2 4 2|0 0 0 0|4 4 8 0
`;

/** The output of a program that merges from the wrong end for RIGHT and DOWN, and left a debug print in. */
const EXAMPLE_OUTPUT = `4 2 0 0|8 0 0 0|8 0 0 0|32 4 0 0
0 0 4 2|0 0 0 8|0 4 2 4|0 0 32 64
4 2 2 4|2 16 0 8|0 0 0 16|0 0 0 0
debug: transposing
0 0 0 0|0 0 0 0|8 0 0 64|4 16 4 128
0 0 4 2|0 0 0 8|0 4 2 4|0 2 4 4
0 0 16 8|0 0 0 2|0 0 0 128|0 0 1024 2
2048 0 0 0|2 4 2 0|0 0 0 0|8 8 0 0
`;

/** A program comes only from a version 1 link or draft. It is kept, to be opened in /solve. */
const FIELDS = ["cases", "actual", "expected", "program"] as const;

export interface Practice {
  suite: SuiteName;
  seed: string;
}

export interface VerifierSettings {
  strict: boolean;
  /** The suite whose cases are in the editor. */
  practice?: Practice;
  /** A suite that was copied or downloaded. Its cases come into the editor with the next output. */
  handedOut?: Practice;
}

/** All that the verifier holds. Links and storage use these names, so a field may be added, but none changed. */
export type VerifierWork = Record<(typeof FIELDS)[number], Doc> & VerifierSettings;

const BLANK = docOf("");
export const NO_TEXTS = { cases: BLANK, actual: BLANK, expected: BLANK, program: BLANK, practice: undefined };
export const EXAMPLE = { ...NO_TEXTS, cases: docOf(EXAMPLE_CASES), actual: docOf(EXAMPLE_OUTPUT) };

export const isBlank = (work: VerifierWork): boolean => FIELDS.every((field) => work[field].length === 0);
export const isExample = (work: VerifierWork): boolean => FIELDS.every((field) => work[field].eq(EXAMPLE[field]));

/** Blank lines and comments are left out, unless the text is too large to go through at each key. */
export function lineCount(doc: Doc): number {
  if (isLarge(doc)) return doc.line(doc.lines).length > 0 ? doc.lines : doc.lines - 1;
  return stringOf(doc).match(/^[ \t]*[^\s#]/gm)?.length ?? 0;
}

function describe(work: VerifierWork): string | undefined {
  if (isBlank(work) || isExample(work)) return undefined;
  const sizes = [
    count(lineCount(work.cases), "case"),
    work.actual.length > 0 && `${count(lineCount(work.actual), "line")} of output`,
    work.expected.length > 0 && `${count(lineCount(work.expected), "line")} expected`,
    work.program.length > 0 && "a program",
    work.practice && `seed ${work.practice.seed}`,
  ];
  return sizes.filter(Boolean).join(", ");
}

const practiceIn = (value: unknown) =>
  isRecord(value) && typeof value.suite === "string" && typeof value.seed === "string"
    ? (value as unknown as Practice)
    : undefined;

export const VERIFIER: WorkKind<VerifierWork> = {
  name: "slide2048.draft",
  texts: FIELDS,
  settingsIn: ({ strict, practice, handedOut }) => ({
    strict: strict === true,
    practice: practiceIn(practice),
    handedOut: practiceIn(handedOut),
  }),
  initial: { ...EXAMPLE, strict: false },
  describe,
};

/** Tells the other tabs of a suite that is handed out, since its output may be pasted into any of them. */
export const otherTabs = new BroadcastChannel(`${VERIFIER.name}.handed-out`);

/** A tab with the user's own cases stays as it is. */
export function followOtherTabs(workspace: Workspace<VerifierWork>): void {
  otherTabs.onmessage = ({ data: handedOut }: MessageEvent<Practice>) => {
    const { work } = workspace;
    if (work.practice || work.handedOut || isBlank(work) || isExample(work)) workspace.edit({ handedOut });
  };
}

// Version 1 kept one draft in localStorage, and a copy for each tab in sessionStorage. A long text was null there, and
// lay in IndexedDB under its field's name. The database is still the same, so such a text stays where it is.

const textOf = (text: unknown, field: string) => (text === null ? { key: field, length: 0 } : String(text ?? ""));

export async function migrateDrafts(workspace: Workspace<VerifierWork>): Promise<void> {
  // The tab's own comes last, so that it is the newest, and is opened.
  for (const area of ["localStorage", "sessionStorage"] as const) {
    const draft = readStored(VERIFIER.name, area);
    if (!isRecord(draft) || draft.version !== 1) continue;
    const texts = Object.fromEntries(FIELDS.map((field) => [field, textOf(draft[field], field)]));
    if (await workspace.add({ texts, settings: draft })) forget(VERIFIER.name, area);
  }
}

export interface ToolProps {
  work: VerifierWork;
  workspace: Workspace<VerifierWork>;
}
