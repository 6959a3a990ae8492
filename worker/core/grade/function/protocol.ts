// What the core and a harness say to each other, one JSON value a line.
// In: the settings, then requests. Out: a reply to each request, or the survey if there are none.
import * as v from "valibot";
import { fromUtf8 } from "../../puzzle/index.ts";

/** Starts a reply, so that nothing else on stdout is taken for one. */
export const REPLY_MARK = "\u001ereply ";

/** A statement that loads, and a call that is graded, may compute for as long as the runner's own time limit allows. */
export const LIMITS = {
  /**
   * Turns of the student's loops. They end a probe, and each statement from `runawayStep` on.
   * Other code goes on, and the harness replies `busy`, so that we know where it was if its time runs out.
   */
  turns: 20_000,
  /** So many more turns show which loop keeps it busy. */
  watchedTurns: 500,
  /** Ends a game's loop as the file loads. To print costs 1; to draw, sleep or ask for a key costs `waitCost`. */
  patience: 100_000,
  waitCost: 40,
  /** What a function prints after this many times in one run is dropped, so that it cannot fail by printing. */
  prints: 2000,
};

/** One of the file's own values, by its path: `["Direction", "LEFT"]`. */
export interface Constant {
  path: string[];
}

/** A tile, or what a function has for a blank. */
export type GivenCell = number | string | null;
export type Argument = GivenCell | Constant | GivenCell[] | GivenCell[][];

export interface CallRequest {
  name: string;
  /** The arguments of each call. Unless these are probes, the first error ends the run. */
  calls: Argument[][];
  /** Python only: give the tiles as a numpy array. */
  asNumpy?: boolean;
}

const names = v.optional(v.array(v.string()), []);
const flag = v.optional(v.boolean());

const OUTCOME = v.object({
  returned: v.optional(v.unknown()),
  /** The line or board after the call, or null if that is what was returned. */
  argument: v.optional(v.unknown()),
  isTuple: flag,
  /** With its stack. `message` is its last line, and `file` and `line` are the student's innermost frame. */
  error: v.optional(v.string()),
  message: v.optional(v.string()),
  file: v.optional(v.string()),
  line: v.optional(v.number()),
  /** What the code asked of our lists, numbers and words in vain: "value" for `tile.value`. */
  lacks: v.optional(v.array(v.string())),
});
export type CallOutcome = v.InferOutput<typeof OUTCOME>;

const IDENTITY = {
  name: v.string(),
  /** Of all the names of this one function. After `slide = merge`, it is "merge" for both. */
  firstName: v.string(),
  /** Another of the student's files defines it. */
  isImported: flag,
  /** It is inside a function that wraps the file, and is not exported. */
  isInner: flag,
};
/** Its code mentions the names in `uses`, and the strings in `words`. */
const FUNCTION_FACTS = v.object({ ...IDENTITY, parameters: names, required: v.number(), uses: names, words: names });
export type FunctionFacts = v.InferOutput<typeof FUNCTION_FACTS>;

/** Why a statement did not do all that it would do for a player. */
const TROUBLE = v.object({
  error: v.nullish(v.string()),
  /** It asked for input, used a stand-in, or is a main block. */
  needsPlayer: flag,
  /** A notebook's cell that does not compile. */
  isSyntax: flag,
});

/** One statement at the top of a file, with the global names in it. */
const PIECE = v.object({
  /** Of a function or a class; otherwise empty. */
  name: v.optional(v.string(), ""),
  file: v.string(),
  line: v.number(),
  lastLine: v.optional(v.number(), 0),
  /** `table = build()` defines `table`. */
  defines: names,
  /** `table[0] = 2` changes it, and so does a function that assigns to it. */
  changes: names,
  uses: names,
  /** It holds a function, as `document.onkeydown = () => …` does. */
  hasFunction: flag,
  trouble: v.optional(TROUBLE),
});
/** `text` is its code with no comments; it is empty for a piece of another file. */
export type Piece = Omit<v.InferOutput<typeof PIECE>, "lastLine"> & { text: string };

const METHOD = v.object({ name: v.string(), uses: names });
export type Method = v.InferOutput<typeof METHOD>;

/** JavaScript is read in the core. So its harness sends each function's `text`, and in place of pieces their `troubles`. */
const SURVEY = v.object({
  functions: v.array(v.union([FUNCTION_FACTS, v.object({ ...IDENTITY, text: v.string() })])),
  methods: v.optional(v.array(METHOD), []),
  pieces: v.optional(v.array(PIECE), []),
  troubles: v.optional(v.array(v.tuple([v.number(), TROUBLE])), []),
  /** The paths of the file's values, and of their members. */
  constants: v.array(v.array(v.string())),
  /** The global lists, tables and objects: values that code can change without assigning to their names. */
  containers: names,
  hasNumpy: flag,
});
export type SentSurvey = v.InferOutput<typeof SURVEY>;

/** What a file holds once it is loaded. */
export interface FileSurvey extends Pick<SentSurvey, "methods" | "constants" | "containers" | "hasNumpy"> {
  functions: FunctionFacts[];
  pieces: Piece[];
}

const REPLY = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ request: v.number(), outcomes: v.array(OUTCOME) }),
    // A step of the loading, or a request and its call.
    v.object({ busy: v.union([v.number(), v.tuple([v.number(), v.number()])]), file: v.string(), line: v.number() }),
    v.object({ survey: SURVEY }),
    v.object({ syntaxError: v.string() }),
  ]),
);
export type HarnessReply = v.InferOutput<typeof REPLY>;

/** A reply that is cut off is left out, and so is other text that bears the mark. */
export const repliesIn = (output: Uint8Array): HarnessReply[] =>
  fromUtf8(output)
    .split(REPLY_MARK)
    .slice(1)
    .flatMap((text) => {
      const reply = v.safeParse(REPLY, text.split("\n", 1)[0], { abortEarly: true });
      return reply.success ? [reply.output] : [];
    });
