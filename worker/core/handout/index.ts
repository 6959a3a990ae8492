// The problem's statement and the starters.

export { handoutOf } from "./handout.ts";
export { startersOf } from "./starters.ts";
export { type Block, sampleOf, spansOf, statementOf } from "./statement.ts";
