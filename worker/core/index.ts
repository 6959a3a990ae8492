// The library. Whatever is exported here is public, and stays.
export { type Case, type Cell, DIRECTIONS, type Direction, type Grid } from "./puzzle/board.ts";
export type { Content } from "./puzzle/bytes.ts";
export { type Issue, type IssueCode, isIssue, type Note } from "./puzzle/issue.ts";
export { makeBoard, makeCase, parseCase } from "./puzzle/notation.ts";
export { type Reading, type ReadOptions, readCases } from "./puzzle/reader.ts";
export { type Journey, type Move, slide } from "./puzzle/slide.ts";
export { Solver, solve } from "./puzzle/solver.ts";
