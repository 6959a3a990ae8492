import type { MistakeLimit, StageId } from "../explain/index.ts";
import type { FunctionShape, GameKind, SeenMove } from "../grade/index.ts";
import type { Direction, Note, RuleId } from "../puzzle/index.ts";
import type { Verdict } from "./messages/index.ts";

export interface Report {
  verdict: Verdict;
  passed: number;
  total: number;
  /** 0 to 100, when grading. */
  score?: number;
  suite?: SuiteStamp;
  /** When it was run. If the program fails there, `failures` and the diagnosis are about the second check's cases. */
  secondCheck?: { passed: number; total: number };
  /** When code was run, such as "Python" or "Java". */
  language?: string;
  /** When a function was graded in place of a program. */
  function?: GradedFunction;
  /** When a whole game was played. Each move that was judged is a case. */
  game?: PlayedGame;
  /** The game's plainest wrong move. */
  wrongMove?: SeenMove;
  /** A fault that is not in the slide's logic, such as a program that ignores its input. */
  cause?: Cause;
  rules: RuleResult[];
  /** The best explanation first. */
  mistakes: NamedMistake[];
  /** What the program does right, in a sentence or two. Only when some line is wrong, like the next three. */
  works?: string;
  /** How the wrong lines are wrong, the most lines first. */
  stages?: Stage[];
  /** A sentence on what the wrong lines share and the right ones lack, if that is something simple. */
  condition?: string;
  smallestLine?: SmallestLine;
  failures: Failure[];
  extraLines: { line: number; text: string }[];
  /** Where the pasted key differs from the computed answer. */
  keyErrors: KeyError[];
  /** When a key was given beside the cases. */
  isKeyRight?: boolean;
  notes: Note[];
  /** When a program was run: the smallest case that it was seen to get wrong. */
  smallestFailure?: Example;
  /** When a program was run: a case that makes it crash or pass a limit all by itself. */
  culprit?: { case: number; input: string };
  /** When a function did not return: the line of its code, and the call. */
  stoppedAt?: { file: string; line: number; call?: string };
  /** When a program was run: the end of its stderr, or the compiler's message. */
  log?: string;
}

export interface KeyError extends Pick<Failure, "case" | "cells"> {
  /** Empty if the key has no line for this case. */
  given: string;
  correct: string;
  /** The line of the key. */
  line?: number;
  /** Why that line is no board. */
  problem?: string;
}

export interface GradedFunction {
  /** Of four functions, the left one. */
  name: string;
  shape: FunctionShape;
  file: string;
  /** Which function was graded, and as what, in a sentence. */
  description: string;
  /** Such as "slide(row)". A report of an earlier release has none of the fields from here on. */
  signature?: string;
  /** How it is called, such as `move(BOARD, "left")`. A function of one line has only LEFT. */
  calls?: Partial<Record<Direction, string>>;
  /** What it is given for a blank, as code, if that is not 0. */
  blank?: string;
  /** It takes the rows in one list. */
  isFlat?: boolean;
  /** It changes its argument, and returns nothing. */
  inPlace?: boolean;
  /** If it is only a helper: the rest of the move, which was not graded. */
  leftOut?: string[];
}

export interface PlayedGame {
  kind: GameKind;
  side: number;
  /** How many were judged. */
  moves: number;
  /** The largest tile of those moves. A fault that needs a larger one was not looked for. */
  topTile: number;
}

export interface Cause {
  code: string;
  /** What the program does. */
  message: string;
  /** What to change. */
  cure: string;
}

export interface SuiteStamp {
  name: string;
  version: number;
  seed: string;
  seedSource: "given" | "drawn";
}

export interface RuleResult {
  id: RuleId;
  passed: number;
  total: number;
  /** When grading: the rule's share of the weighted cases, in percent. */
  weight?: number;
}

export interface Example {
  input: string;
  expected: string;
  actual: string;
  /** Whether the program was seen to print `actual`, or is only predicted to. */
  observed: boolean;
}

export interface NamedMistake {
  id: string;
  title: string;
  advice: string;
  /** Failed cases in which the named mistakes, this one among them, reproduce every wrong line. */
  explains: number;
  /** Where it was seen. */
  scope: { directions: Direction[]; sides: number[] };
  /** What narrows it down: it keeps to the directions or the sides of its scope, it shows only sometimes, and so on. */
  limits?: MistakeLimit[];
  /** Where and how often it holds, in words. */
  evidence: string;
  example: Example;
  /** The id of another entry that tells both as one mistake. Feedback leaves this entry out. */
  toldWith?: string;
}

export interface Stage {
  id: StageId;
  lines: number;
  message: string;
  /** The message without its counts, and what to try. A report of an earlier release has neither. */
  title?: string;
  advice?: string;
}

/** The smallest row or column that was seen to go wrong. Each line is in the board's own order. */
export interface SmallestLine {
  direction: Direction;
  tiles: number[];
  expected: number[];
  /** It may have another length. Null stands for what is no number. */
  actual: (number | null)[];
  /** The most similar line that was seen to work in this direction. */
  nearestRight?: number[];
  /** Whether its place in the board, or the other lines, take part in the fault. */
  dependsOnBoard?: boolean;
  /** All of the above, in a sentence. */
  message: string;
}

export interface Failure {
  /** Counted from 1. */
  case: number;
  status: "wrong" | "missing" | "malformed";
  /** Empty when only a key was given. */
  input: string;
  expected: string;
  /** Empty when missing. */
  actual: string;
  /** The line of the output. */
  line?: number;
  rule?: RuleId;
  /** The first few that differ, counted from 1. */
  cells?: { row: number; column: number }[];
}
