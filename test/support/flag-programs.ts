// Programs that keep a "merged" flag, and keep it wrongly. Each tile walks to the wall by itself.
import { turnBack, turnToLeft } from "../../worker/core/puzzle/board.ts";

/** `mark` and `isMarked` get a set of flags that lives as long as `lifetime` says, and the place of a merge. */
const walking = ({
  lifetime = "line",
  mark = ({ to }) => to,
  isMarked = (flags, { to }) => flags.has(to),
  onStep = (_) => {},
  onBlock = (_) => {},
}) => {
  let flags = new Set();
  return ({ direction, grid }) => {
    if (lifetime === "board") flags = new Set();
    const lines = turnToLeft(grid, direction).map((tiles, index) => {
      const line = [...tiles];
      if (lifetime === "line") flags = new Set();
      for (let start = 1; start < line.length; start++) {
        for (let from = start; from > 0 && line[from] !== 0; from--) {
          const place = { index, start, from, to: from - 1 };
          const merges = line[from - 1] === line[from] && !isMarked(flags, place);
          if (!merges && line[from - 1] !== 0) {
            onBlock(flags);
            break;
          }
          line[from - 1] += line[from];
          line[from] = 0;
          if (!merges) onStep(flags);
          else {
            flags.add(mark(place));
            break;
          }
        }
      }
      return line;
    });
    return turnBack(lines, direction);
  };
};

/** One flag for the whole run, which only a tile that is blocked clears. */
export const withStaleFlag = () =>
  walking({ lifetime: "run", isMarked: (flags) => flags.size > 0, onBlock: (flags) => flags.clear() });

export const FLAG_PROGRAMS = {
  "the flag is tested where the tile started": walking({ isMarked: (flags, { start }) => flags.has(start - 2) }),
  "two steps of any tile clear the flags": walking({
    onStep(flags) {
      if (flags.has("step")) flags.clear();
      else flags.add("step");
    },
  }),
  "only the first merge of a board is flagged": walking({
    lifetime: "board",
    mark: ({ index, to }) => `${index} ${to}`,
    isMarked: (flags, { index, to }) => [...flags][0] === `${index} ${to}`,
  }),
  "the flag holds only at the wall": walking({ isMarked: (flags, { to }) => to === 0 && flags.has(0) }),
  "the flag holds except at the wall": walking({ isMarked: (flags, { to }) => to > 0 && flags.has(to) }),
};
