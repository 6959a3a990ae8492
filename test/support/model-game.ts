// A game with no program behind it, as a player would show it to the referee. Its slide is written apart from ours.
import { createRandom } from "../../worker/core/puzzle/index.ts";

export function rightLine(line) {
  const tiles = line.filter(Boolean);
  const out = [];
  while (tiles.length > 0) out.push(tiles[0] === tiles[1] ? tiles.shift() + tiles.shift() : tiles.shift());
  return line.map((_, at) => out[at] ?? 0);
}

const columns = (grid) => grid.map((_, at) => grid.map((row) => row[at]));
const backward = (slideLine) => (line) => slideLine(line.toReversed()).toReversed();

function moved(grid, way, slideLine) {
  const slideRow = way === "right" || way === "down" ? backward(slideLine) : slideLine;
  return way === "up" || way === "down" ? columns(columns(grid).map(slideRow)) : grid.map(slideRow);
}

export const spotsOf = (grid) =>
  grid.flatMap((tiles, row) =>
    tiles.flatMap((tile, column) => (tile ? [[tile, 60 + 100 * column, 200 + 100 * row]] : [])),
  );

export const ARROW_KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

/** `show` gives the sight from the state: the board, the one before it, the points, and whether time has passed. */
export function modelGame({
  side = 4,
  slideLine = rightLine,
  keys = ARROW_KEYS,
  newTiles = 1,
  addsWhenIdle = false,
  isNewTileEarly = false,
  mayOverwrite = false,
  pausesForTile = false,
  menu = [],
  show = ({ grid }) => ({ spots: spotsOf(grid) }),
} = {}) {
  let random, state, menusLeft;
  const addTile = () => {
    const cells = state.grid.flatMap((tiles, row) =>
      tiles.flatMap((tile, at) => (tile && !mayOverwrite ? [] : [[row, at]])),
    );
    if (cells.length === 0) return;
    const [row, at] = random.pick(cells);
    state.grid = state.grid.with(row, state.grid[row].with(at, random.below(10) ? 2 : 4));
  };
  return async (order) => {
    if (order.act === "start") {
      random = createRandom(order.seed);
      const grid = Array.from({ length: side }, () => new Array(side).fill(0));
      state = { grid, last: grid, moves: 0 };
      menusLeft = [...menu];
      addTile();
      addTile();
    }
    if (menusLeft.length > 0) {
      const { buttons, way } = menusLeft[0];
      if ((order.key ?? buttons?.[order.button]) === way) menusLeft.shift();
      if (menusLeft.length > 0) return { buttons: menusLeft[0].buttons };
    } else if (state.isPaused && order.key) {
      state.isPaused = false;
      addTile();
    } else if (keys[order.key]) {
      const last = state.grid;
      for (let added = 0; isNewTileEarly && added < newTiles; added++) addTile();
      state = { grid: moved(state.grid, keys[order.key], slideLine), last, moves: state.moves + 1 };
      const hasMoved = String(last) !== String(state.grid);
      state.isPaused = pausesForTile && hasMoved;
      const isDue = !isNewTileEarly && !pausesForTile && (hasMoved || addsWhenIdle);
      for (let added = 0; isDue && added < newTiles; added++) addTile();
    }
    return show({ ...state, hasWaited: order.act === "wait" });
  };
}
