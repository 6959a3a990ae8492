import { describe, expect, test } from "vitest";
import { audit, DIRECTIONS, makeSuite, solve } from "../../../worker/core/index.ts";
import { STUDENTS } from "../../support/student-boards.ts";
import { only, outputOf, WRONG } from "../../support/wrong-programs.ts";

const passes = (program, input) => outputOf(program, input) === solve(input).answers;
const confinedTo = (direction, program) => only((one) => one.direction === direction, program);
const ONE_STEP = STUDENTS.find(([style]) => style === "one step, before and after")[2];

describe.each([
  ["the sample", makeSuite("sample", "")],
  ["one blank cell", "LEFT; 1; 0"],
  ["random cases", makeSuite("judge", "audit")],
])("an audit of %s", (_, input) => {
  const { missed, gaps, suggestedCases, notes } = audit(input);
  const mended = [input.trimEnd(), ...suggestedCases].join("\n");
  const escapes = (program, cases) => DIRECTIONS.filter((direction) => passes(confinedTo(direction, program), cases));

  test("lists each wrong program that passes, with its directions", () => {
    expect(missed).toContain("stops-at-1024");
    for (const [id, program] of Object.entries(WRONG)) {
      expect(gaps.find((gap) => gap.id === id)?.directions ?? []).toEqual(
        expect.arrayContaining(escapes(program, input)),
      );
    }
    expect(gaps.find(({ id }) => id === "stops-at-1024").directions).toEqual(escapes(WRONG["stops-at-1024"], input));
  });

  test("suggests a few cases that catch them all, in every direction", () => {
    expect(suggestedCases.length).toBeLessThanOrEqual(4 * DIRECTIONS.length);
    expect([...Object.values(WRONG), ONE_STEP].flatMap((program) => escapes(program, mended))).toEqual([]);
    expect(audit(mended)).toMatchObject({ missed: [], suggestedCases: [] });
  });

  test("says what it cannot promise", () => expect(notes.at(-1).code).toBe("audit-limits"));
});

test("a mistake that shows only on a larger side gets a case of that side", () => {
  const { missed, suggestedCases } = audit(makeSuite("4x4", "audit"));
  expect(missed).toContain("size-four-only");
  expect(passes(WRONG["size-four-only"], suggestedCases.join("\n"))).toBe(false);
});

test("thorough catches every known mistake", () => expect(audit(makeSuite("thorough", "audit")).missed).toEqual([]));

test("broken cases are refused", () => expect(audit("UP; 4").issues).toMatchObject([{ code: "cut-off" }]));
