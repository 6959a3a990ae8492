import fc from "fast-check";

const STARTS = ["", "LEFT", "LEFT|", "LEFT; 4; ", "LEFT; 2; 2 2|", "x", "x;4", "2 0|", "[\n", "\x1b[", "Case 1: "];
const PIECES = [..." \t;,|\"'[]()0124.-#x\n\r\0\x1b\xa0é", "np.", "2 ", "|2", "LEFT", "\x1b[0", "2 0|0 0\n"];
const ENDS = ["", "x", "x|x 1", "|", " 1", "|2 0", ";", "\n2 0|0 0"];

/** A short piece repeated, between a start and an end that get a pattern to try it. */
export const shape = fc.record({
  start: fc.constantFrom(...STARTS),
  piece: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")),
  end: fc.constantFrom(...ENDS),
});
export const textOf = ({ start, piece, end }, length) => start + piece.repeat(length / piece.length) + end;

export const SPACES_IN_A_LABEL = { start: "LEFT|", piece: " ", end: "x|x 1" };
export const TABS_IN_A_TITLE = { start: "x;4", piece: "\t", end: "x" };
