// The catalogue of causes: faults that are not in the slide's logic. A cause opens the feedback, and flags a class's row.
import { quote } from "../../puzzle/index.ts";
import type { Cause } from "../index.ts";
import { type Audience, optionInWords, type ValuesOf } from "./entry.ts";

type CauseWords = Omit<Cause, "code">;

interface CauseEntry {
  words(values: never): CauseWords;
  /**
   * What is said while the cases are withheld. It is needed wherever a value comes from a run, since a program can
   * put a case into anything that it prints or names.
   */
  withheld?: CauseWords;
}

const READ_THE_CASES =
  "Read the cases from standard input, or from the file whose path is the first argument. Print one answer for each line.";
const PRINT_THE_ANSWERS = "Print each answer to standard output, as print, console.log, printf or cout do.";
const WORK_FOR_ANY_TILES =
  "Let it work for any tiles, also for none and for 2048. Leave the screen and the end of the game to the code that calls it.";
const ADD_A_MOVE =
  'Add a function move(board, direction), outside any class. It gets a list of rows and a word such as "LEFT". Let it give that board to your code, make the one move with no new tile, and return the rows.';

const opensFixedFile = ({ name }: { name?: string }) => ({
  message: `The program opens a file by a fixed name${name === undefined ? "" : `, "${name}"`}. The cases are not in that file.`,
  cure: READ_THE_CASES,
});

const writesToFile = ({ name }: { name?: string }) => ({
  message: `The program writes its answers to a file${name === undefined ? "" : `, ${quote(name)}`}. Only what it prints is graded.`,
  cure: PRINT_THE_ANSWERS,
});

const OF_PROGRAMS = {
  "too-many-boards": {
    words: ({ isLastTwice }: { isLastTwice: boolean }) =>
      isLastTwice
        ? {
            message: "Every answer is right, but the last one is printed twice.",
            cure: "Your loop goes round once more after the last line. Test the read itself, as in while (getline(cin, line)), and not eof().",
          }
        : {
            message: "Every answer is right, but more boards are printed than there are cases.",
            cure: "Print one board for each case. Remove your own test boards, and print nothing for an empty line.",
          },
  },
  "ignores-input": {
    words: () => ({ message: "The program prints the same, whatever the input.", cure: READ_THE_CASES }),
  },
  "first-case-only": {
    words: () => ({
      message: "The program answers only the first case. The input has many, one on each line.",
      cure: "Read and answer in a loop, until the input ends.",
    }),
  },
  "last-case-only": {
    words: () => ({
      message: "The program answers only the last case. The input has many, one on each line.",
      cure: "Print the answer inside the loop that reads the lines, and not after it.",
    }),
  },
  "opens-fixed-file": { words: opensFixedFile, withheld: opensFixedFile({}) },
  "writes-to-file": { words: writesToFile, withheld: writesToFile({}) },
  "windows-only": {
    words: (needs: { header: string } | { module: string }) => ({
      message: `The program ${"header" in needs ? `includes ${needs.header}, a header` : `imports ${needs.module}, a module`} that only Windows has.`,
      cure: "Remove that line, and the calls that need it, such as getch(). The program must not wait for a key.",
    }),
  },
  "missing-import": {
    words: ({ name }: { name: string }) => ({
      message: `The program imports ${name}, which is not here.`,
      cure: "If the program does not use it, remove that line. If it is a file of yours, hand it in too. If it is a library that the task allows, ask your teacher to install it.",
    }),
    withheld: {
      message: "The program imports something that is not here.",
      cure: "Remove the imports that the program does not use, and hand in all of your own files.",
    },
  },
  "asks-for-file-name": {
    words: () => ({
      message: "The program asks for the name of a file, but nobody is there to type one.",
      cure: `Remove the question. ${READ_THE_CASES}`,
    }),
  },
  "prints-nothing": { words: () => ({ message: "The program ends, and prints nothing.", cure: READ_THE_CASES }) },
  "never-called": {
    words: ({ name }: { name: string }) => ({
      message: `The program defines functions, but prints nothing: no line calls ${name}().`,
      cure:
        name === "main"
          ? "Call main() at the end of the file."
          : `Add code that calls your functions. ${READ_THE_CASES}`,
    }),
  },
} satisfies Record<string, CauseEntry>;

/** Names come from the student's file, so the caller cuts and reveals them. */
const OF_FUNCTIONS = {
  "has-function": {
    words: ({ name, audience }: { name: string; audience: Audience }) => ({
      message: `The file answers no case as a program, but it has the function ${name}.`,
      cure:
        audience === "student"
          ? `${READ_THE_CASES} If the task is only a function, your teacher must set it as one.`
          : `To grade a function, add ${optionInWords(audience, "function", name)}. A program must read the cases and print the answers itself.`,
    }),
    withheld: { message: "The file has functions, but it answers no case.", cure: READ_THE_CASES },
  },
  "returns-nothing": {
    words: ({ name }: { name: string }) => ({
      message: `${name} returns nothing, and leaves its argument as it was.`,
      cure: "Return the result, or change the cells of the list that was given. Printing it, or assigning a new list to the parameter, does neither.",
    }),
  },
  "unused-function": {
    words: ({ unused, idle }: { unused: string; idle: string }) => ({
      message: `${unused} merges tiles, but ${idle} never calls it, and leaves the board as it is.`,
      cure: `Call it from ${idle}, for each row or column. If your task is only ${unused}, delete all the other code.`,
    }),
  },
  "out-of-class": {
    words: ({ name, isPython }: { name: string; isPython: boolean }) => ({
      message: `${name} is written as a method, but there is no class around it.`,
      cure: isPython
        ? `Make it a plain function: start "def ${name}" at the left edge, and remove "self" from its parameters and its body.`
        : `Make it a plain function: start it with "function ${name}", and remove "this." from its body.`,
    }),
  },

  // The rest are reasons why there is no score. They stand in no report.
  "does-not-load": {
    words: ({ what }: { what: string }) => ({
      message: `The file ${what}, so no function was called.`,
      cure: "Keep the code that starts the game out of the file, or put it into a function that the file does not call.",
    }),
  },
  "needs-build": {
    words: () => ({
      message: "The file has JSX, which must be compiled before it can run.",
      cure: "Put the move into a plain JavaScript file of its own.",
    }),
  },
  "unfinished-definition": {
    words: ({ what, failure }: { what: string; failure: string }) => ({
      message: `The function ${what} needs a part of the file that did not load, so it was not graded: ${failure}.`,
      cure: "Mend that line, or let the function do without it.",
    }),
  },
  "unset-values": {
    words: ({ what, names, isAsked, call }: { what: string; names: string; isAsked: boolean; call: string }) => ({
      message: `The function ${what} uses ${names}, which ${isAsked ? "the file asks its player for" : "only the running game sets"}, so it was not graded. Our call ${call}.`,
      cure: "Let it use only its parameters. The side is the length of the list that it is given.",
    }),
  },
  "two-results": {
    words: ({ what }: { what: string }) => ({
      message: `The function ${what} gives two results that differ, in what it returns or in its argument, so it was not graded.`,
      cure: "Let it return the tiles as they are after the move, and no other list.",
    }),
  },
  "no-evidence": {
    /** `call` is such as "merge([2, 2]) returned None". */
    words: ({ what, call, addsTile }: { what: string; call: string; addsTile: boolean }) => ({
      message: `The function ${what} ${addsTile ? "also adds a new tile" : "may be only a part of the move, or be meant for another kind of call"}, so it was not graded. Our call ${call}.`,
      cure: "The function to grade must take the tiles as lists of numbers, with 0 for a blank, and make one whole move with no new tile. Mend it, or add a function move(board, direction) that does so with your code.",
    }),
  },
  "uses-chance": {
    words: ({ what }: { what: string }) => ({
      message: `The function ${what} uses chance, as a game does for its new tile, so it was not graded.`,
      cure: ADD_A_MOVE,
    }),
  },
  "stops-outside-game": {
    /** The call and the error are left out, since they could quote a hidden case. */
    words: ({ what, line }: { what: string; line?: number }) => ({
      message: `The function ${what} stopped with an error${line ? ` at line ${line}` : ""}, on a call that its game may never make, so it was not graded.`,
      cure: WORK_FOR_ANY_TILES,
    }),
  },
  "ends-game": {
    words: ({ what }: { what: string }) => ({
      message: `The function ${what} differs from the rules only where its game may be won or lost, so it was not graded.`,
      cure: WORK_FOR_ANY_TILES,
    }),
  },
  "keeps-state": {
    words: ({ what }: { what: string }) => ({
      message: `The function ${what} gives another result after other calls. Its game may reset something between them, so it was not graded.`,
      cure: "Let it use only its parameters, and make each list and each flag anew inside it.",
    }),
  },
  "needs-wrapper": { words: ({ why }: { why: string }) => ({ message: why, cure: ADD_A_MOVE }) },
  "several-steps": {
    words: ({ options }: { options: string }) => ({
      message: `The move could be ${options}, but none of them makes a whole move.`,
      cure: ADD_A_MOVE,
    }),
  },
  "needs-function": {
    words: ({ name, why }: { name: string; why: string }) => ({
      message: why,
      cure: `Write a function called ${name}, outside any class, with the parameters that the assignment gives.`,
    }),
  },
  "several-moves": {
    words: ({ options }: { options: string }) => ({
      message: `The move could be ${options}, so no function was graded.`,
      cure: "Keep the one that you want graded, and remove the others or make them comments.",
    }),
  },
  "several-files": {
    words: ({ paths }: { paths: string }) => ({
      message: `${paths} each have a move.`,
      cure: "Keep only one of them.",
    }),
  },
} satisfies Record<string, CauseEntry>;

export const CAUSES = { ...OF_PROGRAMS, ...OF_FUNCTIONS };
const ENTRIES: Record<string, CauseEntry | undefined> = CAUSES;

/** `causeOf("never-called", { name })` gives its code, its message and its cure. */
export function causeOf<Name extends keyof typeof CAUSES>(
  name: Name,
  ...[values]: ValuesOf<(typeof CAUSES)[Name]>
): Cause {
  const entry: CauseEntry = CAUSES[name];
  return { code: name, ...entry.words(values as never) };
}

export const withheldCause = (cause: Cause): Cause => ({ ...cause, ...ENTRIES[cause.code]?.withheld });
