import { numeral } from "../core/puzzle/index.ts";
import { MAX_CASES, MAX_CASES_BYTES, MAX_SOURCE_BYTES, MEMORY_BYTES } from "../sandbox/limits.ts";
import { Problem } from "./problem.ts";

// All are set by a Worker's 128 MB of memory.
const MIB = 1024 * 1024;
export const MAX_BODY_BYTES = 32 * MIB;
export const MAX_JSON_BYTES = 4 * MIB;
export const MAX_JSON_DEPTH = 16;
/** Arrays and objects. The most cases, of the largest side, have 340,002. */
export const MAX_JSON_BRACKETS = 400_000;
export const MAX_JSON_RESULTS = 10_000;
/** More than fit in 32 MiB within the challenge: only tiny boards reach it. */
export const MAX_JUDGED_CASES = 1_000_000;
export const MAX_INLINE_ERRORS = 1_000;

/** The share of the memory budget that each takes, in bytes. */
export const MEMORY_FOR = { byte: 2, jsonByte: 20, caseOfASuite: 600, sandbox: MEMORY_BYTES + 16 * MIB };

export const LIMITS_IN_WORDS = {
  "A raw or form body": `${MAX_BODY_BYTES / MIB} MiB`,
  "A JSON body": `${MAX_JSON_BYTES / MIB} MiB`,
  "Nesting in JSON": `${MAX_JSON_DEPTH} deep, and ${numeral(MAX_JSON_BRACKETS)} arrays and objects`,
  "JSON results": `${numeral(MAX_JSON_RESULTS)} cases`,
  "Cases judged at once": numeral(MAX_JUDGED_CASES),
  "Bad lines with `errors=inline`": numeral(MAX_INLINE_ERRORS),
  "A program's source": `${MAX_SOURCE_BYTES / 1024} KiB`,
  "Cases for a program": `${numeral(MAX_CASES)}, and ${MAX_CASES_BYTES / 1024} KiB`,
};

export function bodyTooLarge(limit: number): Problem {
  const larger =
    limit === MAX_JSON_BYTES
      ? `A raw or multipart body takes ${MAX_BODY_BYTES / MIB} MiB.`
      : "Split the file, or use the slide2048 command, which takes any length.";
  return new Problem(413, `The body is over the limit of ${limit / MIB} MiB. ${larger}`);
}

export function tooManyBrackets(): Problem {
  const larger = `Send at most ${numeral(MAX_JSON_RESULTS)} cases, or a raw or multipart body.`;
  return new Problem(413, `The JSON has more than ${numeral(MAX_JSON_BRACKETS)} arrays and objects. ${larger}`);
}

export function tooManyResults(): Problem {
  const larger = "Text answers have no such limit: send a raw or multipart body, without Accept: application/json.";
  return new Problem(413, `JSON results are limited to ${numeral(MAX_JSON_RESULTS)} cases. ${larger}`);
}
