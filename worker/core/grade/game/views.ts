// The ways to read a board from a sight. Most are wrong for any one game: play shows which of them behaves like a board.
import { blankGrid, type Grid, range } from "../../puzzle/index.ts";
import { isBoard, SIDES_PLAYED, type Sight } from "./player.ts";

export interface View {
  /** Its path in the game's memory. A view of the screen has none. */
  path?: string;
  read(sight: Sight): Grid | undefined;
}

/** Evenly spaced columns, or rows. */
interface Axis {
  first: number;
  pitch: number;
}

/** How far the middle of a digit may be from the middle of its cell, as a share of the cell. */
const SLACK = 0.15;
const MAX_COORDINATES = 24;
const MAX_AXES = 60;

const stepsTo = (place: number, { first, pitch }: Axis) => (place - first) / pitch;
const isNear = (steps: number, step: number) => Math.abs(steps - step) <= SLACK;

function axesThrough(places: number[], side: number): Axis[] {
  const counts = new Map<number, number>();
  for (const place of places) counts.set(place, (counts.get(place) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MAX_COORDINATES);
  const usual = commonest.map(([place]) => place);
  return usual
    .flatMap((first) =>
      usual.filter((last) => last > first).map((last) => ({ first, pitch: (last - first) / (side - 1) })),
    )
    .filter((axis) => range(side).every((step) => usual.some((place) => isNear(stepsTo(place, axis), step))))
    .slice(0, MAX_AXES);
}

/** How many cells have held one of the places. A lone score beside the board must not add a row, so an edge needs two. */
function cellsUsed(places: number[][], across: Axis, down: Axis, side: number): number {
  const used = blankGrid(side);
  for (const [x, y] of places) {
    const steps = [stepsTo(y, down), stepsTo(x, across)];
    const [row, column] = steps.map(Math.round);
    if (isNear(steps[0], row) && isNear(steps[1], column) && used[row]?.[column] === 0) used[row][column] = 1;
  }
  const edges = [0, side - 1].flatMap((at) => [used[at], used.map((row) => row[at])]);
  return edges.every((edge) => edge.filter(Boolean).length >= 2) ? used.flat().filter(Boolean).length : 0;
}

/** The board is the square lattice on which most small tiles appear. They have one digit, so they line up. */
function latticeViews(sights: Sight[]): View[] {
  const small = sights.flatMap(({ spots = [] }) => spots.filter(([value]) => [0, 2, 4, 8].includes(value)));
  const places = [...new Map(small.map(([, x, y]) => [`${x} ${y}`, [x, y]])).values()];
  const xs = small.map(([, x]) => x);
  const ys = small.map(([, , y]) => y);
  let best: { across: Axis; down: Axis; side: number; used: number } | undefined;
  for (const side of range(SIDES_PLAYED.most + 1).slice(SIDES_PLAYED.least)) {
    const rows = axesThrough(ys, side);
    for (const across of axesThrough(xs, side))
      for (const down of rows) {
        const used = cellsUsed(places, across, down, side);
        if (used > (best?.used ?? 0)) best = { across, down, side, used };
      }
  }
  if (!best) return [];
  const { across, down, side } = best;
  const read = ({ spots = [] }: Sight) => {
    const grid = blankGrid(side);
    for (const [value, x, y] of spots) {
      const row = grid[Math.round(stepsTo(y, down))];
      const column = Math.round(stepsTo(x, across));
      if (value > 0 && row?.[column] !== undefined) row[column] = value;
    }
    return grid;
  };
  return [{ read }];
}

const BARS = /[|¦│┃║┆┊╎]/;
const BLANK_MARK = /^(|[^\p{L}\d]|[xXoO]|None|_+|\.+)$/u;

/** The ways that a line of a terminal is cut into cells: `2 . 4`, `| 2 |   | 4 |`, `[2][ ][4]`, and by tabs. */
const CUTS: ((line: string) => string[])[] = [
  (line) =>
    line
      .replace(/' *'/g, "0")
      .split(/[\s,'[\]()|¦│┃║]+/)
      .filter(Boolean),
  (line) => line.split(BARS).slice(1, -1).filter(Boolean),
  (line) => line.split(BARS),
  (line) => line.match(/(?<=\[)[^[\]]*(?=\])/g) ?? [],
  (line) => line.replace(/\t$/, "").split("\t"),
];

function rowOf(cells: string[]): number[] | undefined {
  const row = cells.map((cell) =>
    BLANK_MARK.test(cell.trim()) ? 0 : /^\s*\d+(\.0?)?\s*$/.test(cell) ? Number(cell) : -1,
  );
  return row.length >= SIDES_PLAYED.least && !row.includes(-1) ? row : undefined;
}

/** The last board in a terminal's text. Its rows come one under another, or each in a band of lines between two rules. */
function lastBoardIn(text: string, cut: (line: string) => string[]): Grid | undefined {
  const bands: Grid[] = [];
  let side = 0;
  let isInBand = false;
  for (const line of text.split("\n").reverse()) {
    const row = rowOf(cut(line));
    side ||= row?.length ?? 0;
    if (side > 0 && bands.length === side && (!isInBand || bands[0].length >= bands[1].length)) break;
    if (row?.length === side) {
      if (!isInBand) bands.unshift([]);
      bands[0].unshift(row);
      if (bands[0].length === side) return bands[0];
    }
    isInBand = row?.length === side;
  }
  return bands.map((band) => band[0].map((_, column) => Math.max(...band.map((row) => row[column]))));
}

const TERMINAL_VIEWS: View[] = CUTS.map((cut) => ({
  read({ text = "" }) {
    const board = lastBoardIn(text, cut);
    return isBoard(board) ? board : undefined;
  },
}));

/** Some games keep 1, 2, 3 for the tiles 2, 4, 8. */
const fromRanks = (grid?: Grid) => grid?.map((row) => row.map((rank) => rank && 2 ** Math.min(rank, 30)));

function memoryViews(sights: Sight[]): View[] {
  const paths = new Set(sights.flatMap(({ boards = {} }) => Object.keys(boards)));
  return [...paths].slice(0, 100).flatMap((path) => {
    const read = ({ boards = {} }: Sight) => (Object.hasOwn(boards, path) ? boards[path] : undefined);
    const values = new Set(sights.flatMap((sight) => read(sight)?.flat() ?? []));
    // Where a 4 comes with no 3 before it, the tiles themselves are 1, 2, 4.
    const hasRanks = values.has(1) && (values.has(3) || !values.has(4));
    return { path, read: hasRanks ? (sight: Sight) => fromRanks(read(sight)) : read };
  });
}

/** Those of the screen come first. */
export const viewsOf = (sights: Sight[]): View[] => [
  ...latticeViews(sights),
  ...(sights.some(({ kind }) => kind === "terminal") ? TERMINAL_VIEWS : []),
  ...memoryViews(sights),
];
