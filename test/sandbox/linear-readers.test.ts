// The core's readers, run in the sandbox: it counts every step, also those that a regular expression takes back.
import { buildSync } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SPACES_IN_A_LABEL, shape, TABS_IN_A_TITLE, textOf } from "../support/hostile-text.ts";
import { sandbox } from "../support/sandbox.ts";

const IMPORTS = `
  import { holdsNothing, parseAnswer, parseCase, reveal } from "./worker/core/puzzle/index.ts";
  import { parseRows, parseText, readingsOf } from "./worker/core/verify/formatting.ts";`;
const LENGTH = 1000;

/** How many times the steps grow when a line's length doubles: 2 if the time is linear, and 4 if it is quadratic. */
function growthOf(reading) {
  const contents = `${IMPORTS} const line = require("fs").readFileSync(0, "utf8"); console.log([${reading}].length);`;
  const [{ text: source }] = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    external: ["fs"],
    write: false,
  }).outputFiles;
  const stepsFor = (line) => {
    const { fault, log, cost } = sandbox.run(source, line);
    expect(fault, log).toBeUndefined();
    return cost;
  };
  return (one) => {
    // Differences leave out what it costs to start.
    const [short, middle, long] = [1, 2, 4].map((times) => stepsFor(textOf(one, times * LENGTH)));
    return (long - middle) / (middle - short);
  };
}

test("the count shows a pattern that is quadratic", () => {
  expect(growthOf(String.raw`/\s+$/.test(line)`)(TABS_IN_A_TITLE)).toBeGreaterThan(3.5);
});

test.each([
  ["a case", "holdsNothing(line), parseCase(line)"],
  ["a key", "parseAnswer(line, 1)"],
  ["an output", "readingsOf(line), parseRows(line)"],
  ["a text", "parseText(line), reveal(line)"],
])("a line of %s is read in linear time", (_, reading) => {
  const growth = growthOf(reading);
  fc.assert(
    fc.property(shape, (one) => void expect(growth(one)).toBeLessThan(2.6)),
    { numRuns: 20, examples: [[SPACES_IN_A_LABEL], [TABS_IN_A_TITLE]] },
  );
});
