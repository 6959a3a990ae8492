#!/usr/bin/env node
// The benchmark's baseline: the challenge solved the ordinary way, with no input checks.
// Usage: baseline.mjs FILE
import { readFileSync } from "node:fs";

const transpose = (grid) => grid.map((_, x) => grid.map((row) => row[x]));
const mirror = (grid) => grid.map((row) => [...row].reverse());

function slideRowLeft(row) {
  const tiles = row.filter(Boolean);
  const slid = [];
  for (let i = 0; i < tiles.length; i++) slid.push(tiles[i] === tiles[i + 1] ? tiles[i++] * 2 : tiles[i]);
  while (slid.length < row.length) slid.push(0);
  return slid;
}

const left = (grid) => grid.map(slideRowLeft);
const right = (grid) => mirror(left(mirror(grid)));
const moves = {
  LEFT: left,
  RIGHT: right,
  UP: (grid) => transpose(left(transpose(grid))),
  DOWN: (grid) => transpose(right(transpose(grid))),
};

function solve(line) {
  const [direction, , board] = line.split("; ");
  const grid = board.split("|").map((row) => row.split(" ").map(Number));
  return moves[direction](grid)
    .map((row) => row.join(" "))
    .join("|");
}

const lines = readFileSync(process.argv[2], "utf8").split("\n").filter(Boolean);
process.stdout.write(`${lines.map(solve).join("\n")}\n`);
