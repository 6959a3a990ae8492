import { type Case, DIRECTIONS, type Lines, rankOf, turnToLeft } from "../../puzzle/index.ts";
import { CaseList } from "../../verify/index.ts";

/** A case as a suite makes it: an index into DIRECTIONS, and lines of ranks that each start at the wall. */
export interface Draft {
  direction: number;
  lines: Lines;
}

export const draftOf = ({ direction, grid }: Case): Draft => ({
  direction: DIRECTIONS.indexOf(direction),
  lines: turnToLeft(grid, direction).map((line) => line.map(rankOf)),
});

export function listOfDrafts(drafts: Iterable<Draft>): CaseList {
  const list = new CaseList();
  for (const { direction, lines } of drafts) list.addLines(direction, lines);
  return list;
}
