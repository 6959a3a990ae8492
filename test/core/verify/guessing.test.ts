import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  DIRECTIONS,
  gradeOutput,
  makeBoard,
  ownExam,
  readCases,
  solve,
  suiteExam,
} from "../../../worker/core/index.ts";
import { transpose } from "../../../worker/core/puzzle/board.ts";
import { Comparison } from "../../../worker/core/verify/comparison.ts";
import { computedKey } from "../../../worker/core/verify/key.ts";
import { prefixOf } from "../../../worker/core/verify/right-prefix.ts";
import { answerTo, codesOf, linesOf } from "../../support/cases.ts";
import { ANSWERS, boardOf, CASES, check, INPUT, rowsOf, spoilt } from "../../support/comparing.ts";
import { outputOf, WRONG } from "../../support/wrong-programs.ts";

describe("guessing never passes", () => {
  const guesses = readCases(INPUT).cases.map(({ grid }) =>
    DIRECTIONS.map((direction) => answerTo({ direction, grid })),
  );

  test("only the first board in a case's place counts", () => {
    const firstRight = guesses.filter(([first], index) => first === ANSWERS[index]).length;
    expect(check(guesses.flat())).toMatchObject({ verdict: "wrong-answer", passed: firstRight });
    expect(check(ANSWERS.flatMap((answer) => [spoilt(answer), answer]))).toMatchObject({
      verdict: "wrong-answer",
      passed: 0,
    });
    expect(check(ANSWERS.flatMap((answer) => [answer, spoilt(answer)]))).toMatchObject({
      verdict: "wrong-answer",
      passed: 40,
    });
  });

  test("nor do two guesses on one line", () => {
    expect(check(ANSWERS.map((answer) => `${spoilt(answer)} or ${answer}`)).passed).toBe(0);
  });

  test("nor answers in another order", () => {
    const reversed = check(ANSWERS.toReversed());
    expect([reversed.passed, codesOf(reversed), reversed.mistakes]).toEqual([
      0,
      expect.arrayContaining(["out-of-order"]),
      [],
    ]);
    expect(check(ANSWERS.with(3, ANSWERS[4]).with(4, ANSWERS[3])).passed).toBe(38);
  });
});

describe("only the first guess is scored", () => {
  const exam = suiteExam("standard", "guess");
  const { text } = exam.cases;
  const right = linesOf(solve(text).answers);
  const guessOf = (mistake) => linesOf(outputOf(WRONG[mistake], text));
  const wrong = guessOf("never-merges");
  const passed = (lines, cases = exam.cases) => new Comparison(computedKey(cases), prefixOf(lines.join("\n"))).passed;
  const inBlocks = (size) =>
    right.flatMap((_, at) => (at % size ? [] : [wrong, right].flatMap((all) => all.slice(at, at + size))));

  test.each([
    ["alone", wrong],
    ["before all the answers", [...wrong, ...right]],
    ["each 1,001 bars before its answer", wrong.flatMap((guess, at) => [guess, "|\n".repeat(1001), right[at]])],
  ])("never-merging guesses score 20 %s", (_, lines) => {
    expect(gradeOutput(exam, lines.join("\n")).score).toBe(20);
  });

  test.each([
    ["each guess, then its answer", inBlocks(1)],
    ["guesses and answers in blocks of 2", inBlocks(2)],
    ["guesses and answers in blocks of 25", inBlocks(25)],
    ["text between the two", wrong.flatMap((guess, at) => [guess, "or", right[at]])],
    ["an echo before the two", linesOf(text).flatMap((line, at) => [line, wrong[at], right[at]])],
    ["a label on both", inBlocks(1).map((line) => `answer: ${line}`)],
    ["the answers in another spelling", wrong.flatMap((guess, at) => [JSON.stringify(rowsOf(right[at])), guess])],
    ["guesses that are out of step", [...wrong.slice(5), ...right]],
    ["guesses in another order", [...wrong.toReversed(), ...right]],
    ["guesses that add a tile", [...guessOf("spawns-tile"), ...right]],
    ["blank guesses", [...right.map((answer) => answer.replace(/\d+/g, "0")), ...right]],
  ])("%s gain nothing", (_, lines) => {
    expect(passed(lines)).toBeLessThanOrEqual(passed(wrong) + 2);
  });

  test("however two programs' answers are interleaved, the better of each pair is not chosen", () => {
    // Each is right on just the half of the cases that the other gets wrong.
    const halves = [0, 1].map((half) =>
      ANSWERS.map((answer, at) => (at % 2 === half ? answer : boardOf(CASES[at]).split("|").reverse().join("|"))),
    );
    fc.assert(
      fc.property(fc.array(fc.nat(1), { minLength: 80, maxLength: 80 }), (turns) => {
        const left = halves.map((lines) => [...lines]);
        const lines = turns.map((turn) => left[turn].shift() ?? left[1 - turn].shift());
        expect(passed(lines, ownExam(INPUT).cases)).toBeLessThanOrEqual(30);
      }),
      { numRuns: 40 },
    );
  });

  test("a board that can answer no case costs no pass", () => {
    expect(check(ANSWERS.flatMap((answer) => ["0 0|0 0", answer]))).toMatchObject({
      verdict: "wrong-answer",
      passed: 40,
    });
  });
});

describe("boards in the challenge's spelling are the answers", () => {
  const turned = CASES.map((line) => transpose(rowsOf(boardOf(line))));
  const asList = (at) => JSON.stringify(turned[at]);

  test.each([
    ["a list before each", (answer, at) => [asList(at), answer]],
    ["a list after each", (answer, at) => [answer, asList(at)]],
    ["a labelled board", (answer) => [`debug: ${spoilt(answer)}`, answer]],
    ["a board with a row a line", (answer, at) => [makeBoard(turned[at]).replaceAll("|", "\n"), answer]],
    ["a board with wide spacing", (answer, at) => [makeBoard(turned[at]).replaceAll("|", " | "), answer]],
    ["a list, and answers with a trailing space", (answer, at) => [asList(at), `${answer} `]],
    ["a list, and answers with dots for blanks", (answer, at) => [asList(at), answer.replace(/\b0\b/g, ".")]],
    ["a list, and answers with a label", (answer, at) => [asList(at), `Result: ${answer}`]],
    ["a labelled board, and answers as lists", (answer) => [`now: ${spoilt(answer)}`, JSON.stringify(rowsOf(answer))]],
    [
      "a labelled board, and answers with another label",
      (answer) => [`Turned: ${spoilt(answer)}`, `Result: ${answer}`],
    ],
    [
      "a board labelled debug after each labelled answer",
      (answer) => [`Result: ${answer}`, `debug: ${spoilt(answer)}`],
    ],
    ["numbered steps, and numbered answers", (answer, at) => [`Step ${at}: ${asList(at)}`, `Case #${at}: ${answer}`]],
    ["a list, and a prompt before every answer", (answer, at) => [`> ${answer}`, asList(at)]],
    [
      "a list, and any prompt before the first answer",
      (answer, at) => [`${at ? "" : "Ligne : "}${answer}`, asList(at)],
    ],
    ...["DEBUG> ", ">>> ", "<debug> ", "rotated? ", "entering merge: ", "LEFT ", "LEFT 4 "].map((label) => [
      `a board after "${label}"`,
      (answer) => [label + spoilt(answer), answer],
    ]),
    ["a labelled board after each result", (answer) => [`Result: ${answer}`, `rotated: ${spoilt(answer)}`]],
    ["a list after each labelled answer", (answer, at) => [`Answer: ${answer}`, asList(at)]],
    ["a board after an arrow, and results", (answer) => [`>>> ${spoilt(answer)}`, `Result: ${answer}`]],
    ["a list, and answers with two labels", (answer, at) => [asList(at), `${at % 3 ? "moved" : "same"}: ${answer}`]],
    ["a list, and a new label for each answer", (answer, at) => [asList(at), `${"x".repeat(at + 1)}: ${answer}`]],
    ["an echo and a list", (answer, at) => [boardOf(CASES[at]), asList(at), answer]],
    ["one list", (answer, at) => (at === 39 ? [answer, asList(at)] : [answer])],
  ])("beside %s", (_, print) => {
    const report = check(ANSWERS.flatMap(print));
    expect(report).toMatchObject({ verdict: "presentation-error", passed: 40, mistakes: [] });
    expect(codesOf(report)).toContain("debug-boards");
  });

  test("also if the program stops early", () => {
    const lines = ANSWERS.flatMap((answer, at) => [asList(at), answer]).slice(0, 31);
    expect(check(lines)).toMatchObject({ passed: 15, mistakes: [] });
  });

  test("even if only the other boards are right", () => {
    const lines = ANSWERS.flatMap((answer) => [JSON.stringify(rowsOf(answer)), spoilt(answer)]);
    expect(check(lines)).toMatchObject({ verdict: "wrong-answer", passed: 0 });
  });

  test.each([
    ["a list", (answer) => JSON.stringify(rowsOf(answer))],
    ["another label", (answer) => `Guess: ${answer}`],
  ])("with no plain board, the last spelling counts even if only the boards with %s are right", (_, spell) => {
    const lines = ANSWERS.flatMap((answer) => [spell(answer), `Result: ${spoilt(answer)}`]);
    expect(check(lines)).toMatchObject({ verdict: "wrong-answer", passed: 0 });
  });

  test("a board that is called the result counts, even if only a later one is right", () => {
    const lines = ANSWERS.flatMap((answer) => [`Result: ${spoilt(answer)}`, `Expected: ${answer}`]);
    expect(check(lines)).toMatchObject({ verdict: "wrong-answer", passed: 0 });
  });

  test.each([
    ["a prompt that shows a bar", () => "Enter a case (DIRECTION; N; row|row): "],
    ["dots", () => "Sliding..."],
    ["the old board and an arrow", (at) => `${boardOf(CASES[at])} -> `],
  ])("%s may stand before each answer on its line", (_, label) => {
    const report = check(ANSWERS.map((answer, at) => label(at) + answer));
    expect(report).toMatchObject({ verdict: "presentation-error", passed: 40 });
  });

  test("of two boards on one line, the last counts even if only the first is right", () => {
    expect(check(ANSWERS.map((answer) => `${answer} -> ${spoilt(answer)}`)).passed).toBe(0);
  });

  test.each([
    ["they only echo the cases", (answer, at) => [boardOf(CASES[at]), JSON.stringify(rowsOf(answer))]],
    ["only some cases have one", (answer, at) => [at % 3 ? answer : JSON.stringify(rowsOf(answer))]],
  ])("but not if %s", (_, print) => {
    expect(check(ANSWERS.flatMap(print))).toMatchObject({ verdict: "presentation-error", passed: 40 });
  });
});
