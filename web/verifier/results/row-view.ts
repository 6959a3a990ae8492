import { cut, type Grid, makeBoard, slide } from "../../../worker/core/puzzle/index.ts";
import { type RowPlace, rowAt, type Status } from "../check/result.ts";
import type { Checked } from "../check/use-check.ts";

/** A row with its texts and boards, made only when it is on screen. */
export interface RowView extends RowPlace {
  expectedText: string;
  expected?: Grid;
  actualText: string;
  /** Only if it has the expected board's shape. */
  actual?: Grid;
}

export const STATUS_LOOKS: Record<Status, { mark: string; word: string; tone: string }> = {
  solved: { mark: "→", word: "solved", tone: "soft" },
  right: { mark: "✓", word: "right", tone: "good" },
  misformatted: { mark: "≈", word: "format", tone: "warn" },
  wrong: { mark: "✗", word: "wrong", tone: "bad" },
  malformed: { mark: "✗", word: "malformed", tone: "bad" },
  missing: { mark: "−", word: "missing", tone: "bad" },
  extra: { mark: "+", word: "extra line", tone: "warn" },
  "extra-board": { mark: "+", word: "extra board", tone: "bad" },
  unchecked: { mark: "?", word: "not checked", tone: "warn" },
};

const MAX_SHOWN_LENGTH = 12_000;

export function viewOf(checked: Checked, index: number): RowView {
  const { mode, work } = checked;
  const place = rowAt(checked, index);
  const { status, puzzle, sourceLine, outputLine, outputLineCount } = place;
  const printed = Array.from({ length: outputLineCount }, (_, at) =>
    cut(work.actual.line(outputLine + at).text, MAX_SHOWN_LENGTH),
  );
  const view: RowView = { ...place, expectedText: "", actualText: printed.join(" ↵ ") };

  if (sourceLine > 0 && mode === "key") {
    view.expectedText = cut(work.expected.line(sourceLine).text, MAX_SHOWN_LENGTH);
    view.expected = place.keyBoard;
  } else if (puzzle) {
    view.expected = slide(puzzle).grid;
    view.expectedText = makeBoard(view.expected);
  }
  view.actual = status === "right" || status === "misformatted" ? view.expected : place.wrongBoard;
  return view;
}
