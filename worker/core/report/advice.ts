// What to try. Each piece of advice is chosen by what the student wrote, and by what their code was seen to do.
import { placesOf } from "../explain/index.ts";
import type { Verdict } from "./messages/index.ts";
import type { NamedMistake, Report } from "./types.ts";

/** What is wrong, in a sentence, and one thing to try. */
export interface Critique {
  what: string;
  advice?: string;
}

export const isLineFunction = (report: Report): boolean => report.function?.shape === "line";

export const ONE_LINE_A_CASE =
  "Print one line for each case, and nothing else, in this form: 4 0 0 0|2 8 0 0|0 0 0 0|2 0 0 0";

export const FIXED_SIDE_ADVICE =
  "Look for a 4 or a 3 in your loops and in the sizes of your lists. Use the size of what you are given instead.";

export const LEFT_OVER: Critique = {
  what: "The same call gives different results.",
  advice:
    "Something is left over from the call before, or is random. Make each list and each flag anew, inside the function.",
};

/** A function of one line has no board, no wall and no direction. */
const FOR_ONE_LINE: Record<string, Partial<Critique> | undefined> = {
  unchanged: {
    advice:
      "Start by closing the gaps, then merge the pairs. If you have written that, check that you return the new list, not the old one.",
  },
  "wrong-end": { advice: "Of three equal tiles, the first two merge. Start looking for pairs at index 0." },
  "one-step": {
    advice: "A tile travels until it meets another, or the start of the list. Remove all the blanks at once.",
  },
  "tiles-reversed": { advice: "The tiles keep their order. If you reverse the list, reverse it again afterwards." },
  "opposite-direction": { advice: "The tiles move to the start of the list, so the zeros go at its end." },
  "not-turned-back": {
    what: "The list comes back reversed",
    advice: "If you reverse the list to slide it, reverse it again afterwards.",
  },
  "size-four-only": { what: "Only the first four cells move", advice: FIXED_SIDE_ADVICE },
  "spawns-tile": { advice: "In the game a 2 or a 4 appears after each move, but this function must only slide." },
};

/** A loop's bounds and its comparisons are the same each time. Merges that come and go point to a flag. */
function hintOnFlag({ id, limits, example }: NamedMistake, { stages }: Report): string | undefined {
  if (!limits?.includes("sometimes")) return undefined;
  if (id.startsWith("merges-"))
    return "A tile merges once a move. If a flag marks the merged tiles, check which cell you set it for, which cell you test, and when you clear it.";
  const tilesOn = (board: string) => board.match(/[1-9]\d*/g)?.length ?? 0;
  if (stages?.[0]?.id === "pairing" && tilesOn(example.actual) > tilesOn(example.expected))
    return "The same tiles merge rightly at other times. If a flag marks the merged tiles, clear it before each row or column, so that no earlier merge counts.";
  return undefined;
}

/** The usual cause in one language, where the evidence fits it. */
function hintInLanguage({ id, example }: NamedMistake, { language = "" }: Report): string | undefined {
  const isPython = language.startsWith("Python");
  if (id === "removes-by-value" && isPython)
    return "line.remove(tile) deletes the first equal tile in the line, so 2 4 2 2 loses its first 2. Use del or pop with an index.";
  if (id === "wraps-round" && (isPython || language === "Ruby"))
    return "The first tile has no tile before it, but index -1 means the last cell. Start that loop at 1, or check the index.";
  if (id !== "only-small-tiles-merge") return undefined;
  const hasTile = (tile: string) => example.input.split(/[ |]/).includes(tile);
  if (isPython && hasTile("512")) return 'Compare tiles with ==. The word "is" works only for numbers up to 256.';
  if (language === "Java" && hasTile("128"))
    return "Compare Integer objects with equals(), or use int. On objects, == works only for numbers up to 127.";
  return undefined;
}

function lengthsOf({ limits, scope: { sides } }: NamedMistake): string[] {
  if (!limits?.includes("sides")) return [];
  return [`in lists of ${sides.length > 1 ? `${sides[0]} to ${sides.at(-1)}` : sides[0]} cells`];
}

/** "Only" needs every failure to be explained, since another fault may hide the mistake elsewhere. */
export function problemOf(mistake: NamedMistake, report: Report, isFullyExplained: boolean): Critique {
  const own = isLineFunction(report) ? FOR_ONE_LINE[mistake.id] : undefined;
  const places = (isLineFunction(report) ? lengthsOf(mistake) : placesOf(mistake)).join(", ");
  const when = [
    places && `${isFullyExplained ? "only" : "at least"} ${places}`,
    mistake.limits?.includes("sometimes") && "only sometimes",
  ].filter(Boolean);
  return {
    what: `${own?.what ?? mistake.title}.${when.length > 0 ? ` It happens ${when.join(", and ")}.` : ""}`,
    advice: hintOnFlag(mistake, report) ?? hintInLanguage(mistake, report) ?? own?.advice ?? mistake.advice,
  };
}

const READ_THE_ERROR = "Read the error below. It says what went wrong, and often on which line of your code.";

/** For a program that did not run to its end. */
export function adviceOnStop(report: Report, hasAnsweredAll: boolean): string | undefined {
  const readsInput = !report.function;
  const advice: Partial<Record<Verdict, string>> = {
    "compile-error": "Fix the first error below. Later errors often follow from it.",
    "runtime-error": report.log
      ? READ_THE_ERROR
      : "Look for an index past the end of a list, or for code that ends the program early.",
    "time-limit": hasAnsweredAll
      ? "It answers every case, but too slowly. Look for work that is done again and again, or for a pause."
      : `Look for a loop that never ends: each round must move on, whether or not tiles merge.${readsInput ? " Or the program may wait for more input after the last case." : ""}`,
    "memory-limit": "Look for a list that grows without end, or for a function that calls itself without end.",
    "output-limit": "Look for a loop that goes on printing.",
  };
  return advice[report.verdict];
}
