// The board, the slide, the notation, the fast paths and the game. Start at slide.ts.

export {
  blankGrid,
  blankLine,
  type Case,
  type Cell,
  CHALLENGE,
  CHALLENGE_SIDES,
  DIRECTIONS,
  type Direction,
  type Grid,
  isBackward,
  isTile,
  isVertical,
  type Lines,
  MAX_SIDE,
  mirror,
  range,
  sameGrid,
  sameLine,
  sumOf,
  toRows,
  transpose,
  turnBack,
  turnToLeft,
} from "./board.ts";
export {
  BAR,
  type Content,
  CR,
  CTRL_Z,
  findLineEnd,
  fromUtf8,
  isLineEnd,
  joinBytes,
  LF,
  lengthAsText,
  NO_BYTES,
  SPACE,
  skipLineEnd,
  slicesOf,
  toUtf8,
  ZERO,
} from "./bytes.ts";
export { printCase, printCells } from "./canonical.ts";
export { decodeBytes, decodeText, sniff, whyNotText } from "./decode.ts";
export { casesOf, type Game, goOn, move, stageOf, startGame } from "./game/game.ts";
export {
  DEFAULT_SETUP,
  drawGameSeed,
  makeTarget,
  parseSide,
  parseTarget,
  type Setup,
  SIDES,
  whyTargetIsOutOfReach,
} from "./game/setup.ts";
export { type Action, act, endingOf, firstTurn, KEYS, type Turn } from "./game/turn.ts";
export { type Issue, type IssueCode, isIssue, type Note } from "./issue.ts";
export { createKernel, type Kernel, type SolvedLines } from "./kernel/kernel.ts";
export { escapeMarkup } from "./markup.ts";
export {
  holdsNothing,
  makeBoard,
  makeCase,
  makeCases,
  parseAnswer,
  parseCase,
  startsWithDirection,
} from "./notation.ts";
export {
  PackedCase,
  pack,
  rankOf,
  slidePacked,
  stepAcross,
  stepAlong,
  tileOf,
  unpack,
  unpackTiles,
  wallOf,
} from "./packed.ts";
export { createRandom, drawSeed, type Entropy, type Random, SEED_PATTERN, SEED_RULE } from "./random.ts";
export {
  CaseReader,
  lineTooLong,
  MAX_LINE_BYTES,
  MAX_LISTED_ISSUES,
  type Reading,
  type ReadOptions,
  readCases,
  titleSkipped,
} from "./reader.ts";
export { RULE_IDS, RULES, type RuleId, ruleOf } from "./rules.ts";
export { type Journey, type Move, slide } from "./slide.ts";
export { type SolveOptions, Solver, solve, solvePacked } from "./solver.ts";
export { stepsOf } from "./steps.ts";
export {
  count,
  cut,
  listOf,
  MAX_EXTRA_LENGTH,
  MAX_LISTED,
  MAX_LISTED_CELLS,
  MAX_TEXT_LENGTH,
  makeJson,
  makeParagraphs,
  numeral,
  quote,
  reveal,
  sentence,
  wrap,
} from "./text.ts";
