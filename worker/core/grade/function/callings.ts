// Every way in which a function might be called, going by its parameters.
import { DIRECTIONS, range, toRows } from "../../puzzle/index.ts";
import type { Calling, Spelling } from "./calling.ts";
import { isLeftName, kindOfParameter, siblingNames } from "./names.ts";
import type { FunctionFacts, Survey } from "./protocol.ts";

const LOWER = DIRECTIONS.map((word) => word.toLowerCase());
const CAPITALISED = DIRECTIONS.map((word) => word[0] + word.slice(1).toLowerCase());
const WORDS = [LOWER, [...DIRECTIONS], CAPITALISED];
/** These too have only one meaning. They are tried if the file has all four. */
const KEYS = [CAPITALISED.map((word) => `Arrow${word}`), [..."lrud"], [..."LRUD"], [..."adws"], [..."ADWS"]];

export const countQuoted = (words: Spelling, source: string): number =>
  words.filter((word) => [..."\"'`"].some((quote) => source.includes(`${quote}${word}${quote}`))).length;

const MAX_CONSTANT_SETS = 3;

/** The file's own names for the directions, such as LEFT or Direction.Left, where it has all four. */
function constantsIn({ constants }: Survey): Spelling[] {
  const known = new Set(constants.map((path) => path.join(".")));
  return [...known]
    .filter(isLeftName)
    .map(siblingNames)
    .filter((four) => four.every((name) => known.has(name)))
    .slice(0, MAX_CONSTANT_SETS)
    .map((four) => four.map((name) => ({ path: name.split(".") })));
}

function spellingsIn(survey: Survey, source: string): Spelling[] {
  const keys = KEYS.filter((words) => countQuoted(words, source) === words.length);
  return [...WORDS, ...constantsIn(survey), ...keys];
}

/** The siblings as the file spells them. One that is missing keeps the name that it should have. */
function siblingsIn({ functions }: Survey, leftName: string): string[] {
  const plain = (name: string) => name.toLowerCase().replaceAll("_", "").replace("top", "up").replace("bottom", "down");
  const has = (wanted: string) =>
    functions.find(({ name }) => name === wanted) ?? functions.find(({ name }) => plain(name) === plain(wanted));
  return siblingNames(leftName).map((wanted) => has(wanted)?.name ?? wanted);
}

const takes = ({ required, parameters }: FunctionFacts, count: number) =>
  required <= count && count <= parameters.length;

/** It has the board, and can be asked for each direction. */
export const isOfWholeMove = (calling: Calling): boolean =>
  calling.shape === "four-functions" ? calling.names.length > 1 : calling.shape !== "line";

/** The likelier ones first. */
export function callingsOf(facts: FunctionFacts, survey: Survey, source: string): Calling[] {
  const { name, parameters } = facts;
  const callings: Calling[] = [];
  if (takes(facts, 2)) {
    const seemsDirectionFirst =
      kindOfParameter(parameters[0]) === "direction" || kindOfParameter(parameters[1]) === "board";
    for (const isDirectionFirst of [seemsDirectionFirst, !seemsDirectionFirst])
      for (const directions of spellingsIn(survey, source))
        callings.push({ name, shape: "board-and-direction", directions, isDirectionFirst });
  }
  if (takes(facts, 1)) {
    callings.push({ name, shape: "four-functions", names: isLeftName(name) ? siblingsIn(survey, name) : [name] });
    callings.push({ name, shape: "line" });
  }
  // A function of one line takes a flat board too, so only a parameter's name can ask for one.
  const flat = parameters.map(kindOfParameter).includes("board") ? callings.filter(isOfWholeMove) : [];
  return [
    ...callings,
    ...(survey.hasNumpy ? callings.map((one) => ({ ...one, asNumpy: true })) : []),
    ...flat.map((one) => ({ ...one, isFlat: true })),
  ];
}

const MAX_OWN_WORDS = 8;

/** With numbers as directions, and with the function's own words. These only show that it has none of our shapes. */
export function foreignCallingsOf({ words }: FunctionFacts, likeliest?: Calling): Calling[] {
  if (likeliest?.shape !== "board-and-direction") return [];
  const own = [...new Set(words)].slice(0, MAX_OWN_WORDS);
  const fours = toRows(range(own.length), DIRECTIONS.length).map((four) =>
    DIRECTIONS.map((_, at) => own[four[at] ?? 0]),
  );
  return [range(DIRECTIONS.length), ...fours].map((directions) => ({ ...likeliest, directions }));
}
