// A function that fails the small calls may still be right, if we call it or read it wrongly. Then it gets no score.
import { namesUsedBy } from "./call-graph.ts";
import type { NoChoice } from "./choose.ts";
import type { Survey } from "./protocol.ts";
import { seemsRight, type Trial } from "./trial.ts";
import { signatureOf, someOf } from "./words.ts";

const ASKS = /\b(input|raw_input|prompt|question|readline)\(|\bargv\[/;
const CONVERTS = /\b(?:int|parseInt|Number)\(([\w$]+)/;
const TARGETS = /^[\w$\s,=]*=(?!=)/;
const namesIn = (text = "") => text.match(/[\w$]+/g) ?? [];

/** The file's global names that get their values from the player. */
function askedGlobals(source: string, { constants, failures }: Survey): string[] {
  const globals = new Set([...constants.map(([name]) => name), ...failures.flatMap(({ names }) => names)]);
  const asked = new Set<string>();
  for (const statement of source.split(/[\n;{]/)) {
    if (statement.trimStart().startsWith("global ")) for (const name of namesIn(statement)) globals.add(name);
    // The text may be asked for on one line, and made a number on another.
    if (ASKS.test(statement) || asked.has(CONVERTS.exec(statement)?.[1] ?? ""))
      for (const name of namesIn(TARGETS.exec(statement)?.[0])) asked.add(name);
  }
  return [...asked].filter((name) => globals.has(name));
}

function refusal(message: string, cure: string): NoChoice {
  const unclear = `${message} ${cure} To grade it as it is, use a --driver file.`;
  return { unclear, hasCandidates: true, cause: { code: "unclear-function", message, cure } };
}

export function doubtAbout(trial: Trial, survey: Survey, source: string): NoChoice | undefined {
  if (seemsRight(trial)) return undefined;
  const what = someOf([signatureOf(trial.facts)]);
  if (trial.isRightElsewhere)
    return refusal(
      `${what} gives two results that differ, in what it returns or in its argument, so it was not graded.`,
      "Let it return the tiles as they are after the move, and no other list.",
    );
  // Without its side, a function could not merge a whole board. So this one is simply wrong.
  if (trial.merges && trial.givesWholeBoards) return undefined;
  const { functions } = survey;
  const used = namesUsedBy(trial.calling, functions);
  const isFunction = (name: string) => functions.some((one) => one.name === name);
  const asked = askedGlobals(source, survey).filter((name) => used.has(name) && !isFunction(name));
  if (asked.length === 0) return undefined;
  return refusal(
    `${what} uses ${someOf(asked)}, which the file asks its player for, so it was not graded.`,
    "Let it use only its parameters. The side is the length of the list that it is given.",
  );
}
