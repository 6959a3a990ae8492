// What a line of an output or a key holds.
import { type Grid, makeBoard, sameLine, toRows } from "../puzzle/index.ts";

/** A few numbers that let a line be compared with many others quickly. */
interface Hashes {
  /** No move changes it, so even a wrong answer usually shows which case it belongs to. */
  sum: number;
  /** Hashes of the two halves. One of them survives a single wrong tile. */
  top: number;
  bottom: number;
}

export interface HashedBoard extends Hashes {
  kind: "board";
  side: number;
  /** Row after row. */
  tiles: number[];
  /** 0 until `fingerprintOf` is asked. */
  fingerprint: number;
}

/** A line that is compared as text, because the key is not made of boards. */
export interface HashedText extends Hashes {
  kind: "text";
  /** Reads the line again, so that long lines are not kept in memory. */
  read(): string;
}

/** A line with "|" that is no square of numbers. */
export interface Misshapen {
  kind: "misshapen";
  /** The rows as printed, of any length. A word that is no number, such as `undefined`, is NaN. */
  readRows(): number[][];
}

/** A prompt, a debug print or any other line that cannot be an answer. */
export const PROSE = { kind: "prose" } as const;
/** Stands for the answer to a case that could not be read. */
export const UNKNOWN = { kind: "unknown" } as const;

export type PrintedValue = HashedBoard | HashedText | Misshapen | typeof PROSE;
export type RightValue = HashedBoard | HashedText | typeof UNKNOWN;
type LineValue = PrintedValue | RightValue;

export const isHashed = (value: LineValue): value is HashedBoard | HashedText =>
  value.kind === "board" || value.kind === "text";

export const isSameShape = (a: LineValue, b: LineValue): boolean =>
  a.kind === "board" ? b.kind === "board" && a.side === b.side : a.kind === "text" && b.kind === "text";

export function isSame(a: LineValue, b: LineValue): boolean {
  if (a.kind === "board") return b.kind === "board" && sameLine(a.tiles, b.tiles);
  return a.kind === "text" && b.kind === "text" && hashOf(a) === hashOf(b) && a.read() === b.read();
}

export const gridOf = ({ tiles, side }: HashedBoard): Grid => toRows(tiles, side);
export const textOfBoard = (board: HashedBoard): string => makeBoard(gridOf(board));

const mix = (hash: number, value: number) => Math.imul(hash ^ value ^ (hash >>> 15), 0x2c1b3c6d);

export function hashBoard(side: number, tiles: number[]): HashedBoard {
  const half = tiles.length >> 1;
  let sum = 0;
  let top = 1;
  let bottom = 2;
  for (let at = 0; at < tiles.length; at++) {
    sum += tiles[at];
    if (at < half) top = mix(top, tiles[at]);
    else bottom = mix(bottom, tiles[at]);
  }
  // V8 keeps a number of up to 30 bits in the object itself, and allocates for a larger one.
  return { kind: "board", side, tiles, fingerprint: 0, sum, top: top >> 2, bottom: bottom >> 2 };
}

export function hashText(text: string, read: () => string): HashedText {
  const half = text.length >> 1;
  let sum = 0;
  let top = 1;
  let bottom = 2;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    sum += code;
    if (at < half) top = mix(top, code);
    else bottom = mix(bottom, code);
  }
  return { kind: "text", read, sum, top: top >> 2, bottom: bottom >> 2 };
}

/** Each tile flips one bit, picked by its value and its cell. So boards that differ in few cells differ in few bits. */
export function fingerprintOf(board: HashedBoard): number {
  if (board.fingerprint !== 0) return board.fingerprint;
  const { tiles } = board;
  let bits = 0;
  for (let at = 0; at < tiles.length; at++) if (tiles[at] !== 0) bits ^= 1 << ((mix(mix(4, at), tiles[at]) >>> 8) % 30);
  board.fingerprint = bits;
  return bits;
}

export const hashOf = (value: LineValue): number => (isHashed(value) ? mix(mix(3, value.top), value.bottom) >> 2 : 0);
export const sumOfValue = (value: LineValue): number => (isHashed(value) ? value.sum : 0);

/** A hash of one line and the sum of the next. One answer may occur twice in a file, but such a pair hardly does. */
export const landmarkOf = (value: LineValue, next?: LineValue): number =>
  mix(hashOf(value), next ? sumOfValue(next) : -1) >> 2;
