const fs = require("node:fs");

function slide(line) {
  const tiles = line.filter(Boolean);
  return line.map(() => {
    const tile = tiles.shift() ?? 0;
    return tiles[0] === tile ? tile + tiles.shift() : tile;
  });
}

const transpose = (grid) => grid.map((_, column) => grid.map((row) => row[column]));

function solve(text) {
  const [direction, , board] = text.split("; ");
  const grid = board.split("|").map((row) => row.split(" ").map(Number));
  const turn = (rows) => (direction === "UP" || direction === "DOWN" ? transpose(rows) : rows);
  const flip = (line) => (direction === "RIGHT" || direction === "DOWN" ? line.slice().reverse() : line);
  const moved = turn(turn(grid).map((line) => flip(slide(flip(line)))));
  return moved.map((row) => row.join(" ")).join("|");
}

for (const line of fs.readFileSync(process.argv[2], "utf8").split("\n")) if (line) console.log(solve(line));
