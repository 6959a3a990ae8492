// What the core and a harness say to each other, one JSON value a line.
// In: the settings, then requests. Out: a reply to each request, or the survey if there are none.
import * as v from "valibot";
import { fromUtf8 } from "../../puzzle/index.ts";

export const SETTINGS = {
  /** Starts a reply, so that nothing else on stdout is taken for one. */
  mark: "\u001ereply ",
  /**
   * Turns of the student's loops. One statement of the file gets `long` to load, which is enough for a table of every
   * line. A probe gets `short`, and so does all from `runawayLine` on. As the file loads, to print, draw or wait costs
   * `interaction`, so a game runs out at once. A call that is graded has only the runner's own time limit.
   */
  turns: { long: 1_000_000, short: 20_000, interaction: 400 },
  /** What a function prints after this many times in one run is dropped, so that it cannot fail by printing. */
  maxPrints: 2000,
};

/** One of the file's own values, by its path: `["Direction", "LEFT"]`. */
export interface Constant {
  path: string[];
}

export type GivenCell = number | string | null;
export type Argument = GivenCell | Constant | GivenCell[] | GivenCell[][];

export interface CallRequest {
  name: string;
  /** The arguments of each call. Unless these are probes, the first error ends the run. */
  calls: Argument[][];
  /** Python only: give the tiles as a numpy array. */
  asNumpy?: boolean;
}

const names = v.array(v.string());

/** `argument` is the line or board after the call, or null if that is what was returned. */
const OUTCOME = v.object({
  returned: v.optional(v.unknown()),
  argument: v.optional(v.unknown()),
  isTuple: v.optional(v.boolean()),
  error: v.optional(v.string()),
});
export type CallOutcome = v.InferOutput<typeof OUTCOME>;
export const OUTCOMES = v.array(OUTCOME);

export const SYNTAX_ERROR = v.object({ syntaxError: v.string() });

/** Its code mentions the names in `uses`, and the strings in `words`. JavaScript sends a function's `text` in place of these facts. */
const FUNCTION_FACTS = v.object({
  name: v.string(),
  parameters: names,
  required: v.number(),
  uses: names,
  words: names,
  /** Another of the student's files defines it. */
  isImported: v.optional(v.boolean()),
});
export type FunctionFacts = v.InferOutput<typeof FUNCTION_FACTS>;

const METHOD = v.pick(FUNCTION_FACTS, ["name", "uses"]);
export type Method = v.InferOutput<typeof METHOD>;

export const SURVEY = v.object({
  functions: v.array(v.union([FUNCTION_FACTS, v.object({ name: v.string(), text: v.string() })])),
  methods: v.optional(v.array(METHOD), []),
  /** The paths of the file's values, and of their members. */
  constants: v.array(names),
  /** Definitions that could not be loaded. */
  failures: v.array(v.object({ place: v.string(), names, error: v.string() })),
  /** The first statement that used up its turns. */
  runawayLine: v.nullish(v.number()),
  hasNumpy: v.optional(v.boolean()),
});
export type FileSurvey = Omit<v.InferOutput<typeof SURVEY>, "functions"> & { functions: FunctionFacts[] };

/** The replies, up to the first that is cut off or of another kind. */
export function repliesIn<Reply>(output: Uint8Array, schema: v.GenericSchema<unknown, Reply>): Reply[] {
  const replies: Reply[] = [];
  for (const text of fromUtf8(output).split(SETTINGS.mark).slice(1)) {
    try {
      replies.push(v.parse(schema, JSON.parse(text.split("\n", 1)[0])));
    } catch {
      break;
    }
  }
  return replies;
}
