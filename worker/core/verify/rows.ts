import { isRight } from "./align.ts";
import { isPresentationError, type Slip } from "./formatting.ts";
import type { Key, Target } from "./key.ts";
import { isSameShape } from "./line-value.ts";
import type { Candidate, Output, Place } from "./output.ts";
import type { Pairing } from "./path.ts";

/** One line of the comparison: a case and what stands in its place, or a line that belongs to no case. */
export type Row =
  | {
      status: "right" | "wrong" | "malformed";
      target: Target;
      candidate: Candidate;
      /** The line's format slips, less those that the key has too. */
      slips: Slip[];
    }
  | { status: "missing"; target: Target; candidate?: undefined }
  | { status: "unchecked"; target: Target; candidate?: Candidate }
  | { status: "extra" | "extra-board"; target?: undefined; candidate: Candidate };

/** Walks the comparison in the output's order, text lines included. Returns the place where it stopped. */
export function walkRows(
  pairings: Iterable<Pairing>,
  key: Key,
  output: Output,
  from: Place,
  visit: (row: Row) => void,
): Place {
  let place = from;
  const visitTextBefore = (limit: number) => {
    for (let text = output.findText(place, limit); text; text = output.findText(place, limit)) {
      visit({ status: "extra", candidate: text });
      place = text.next;
    }
  };
  const visitLine = (candidate: Candidate, target?: Target) => {
    visitTextBefore(candidate.offset);
    place = candidate.next;
    visit(target ? answerRow(target, candidate) : extraRow(candidate, key));
  };
  // A case that could not be read takes one line of output, even one that is no board.
  const visitUnreadable = (target: Target) => {
    const text = output.findText(place);
    if (text && output.valueAt(text.offset).kind === "prose") visitLine(text, target);
    else visit({ status: "unchecked", target });
  };

  for (const { target, candidate } of pairings) {
    if (candidate) visitLine(candidate, target);
    else if (target?.value.kind === "unknown") visitUnreadable(target);
    else if (target) visit({ status: "missing", target });
  }
  visitTextBefore(output.bytes.length);
  return place;
}

const extraRow = (candidate: Candidate, key: Key): Row => ({
  status: candidate.value.kind === "board" && !key.isEcho(candidate) ? "extra-board" : "extra",
  candidate,
});

function answerRow(target: Target, candidate: Candidate): Row {
  if (target.value.kind === "unknown") return { status: "unchecked", target, candidate };
  const slips = target.slips ? candidate.slips.filter((slip) => !target.slips?.includes(slip)) : candidate.slips;
  if (isRight(target, candidate)) return { status: "right", target, candidate, slips };
  return { status: isSameShape(target.value, candidate.value) ? "wrong" : "malformed", target, candidate, slips };
}

/** Whether the row has the right tiles, and yet makes the verdict presentation-error. */
export const isMisformatted = (row: Row, strict: boolean): boolean =>
  row.status === "right" && row.slips.some((slip) => isPresentationError(slip, strict));
