import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { guard, STEP } from "../../../web/shared/grading/web-game/scripts.ts";

const guarded = (source) => guard({ source, name: "game.js" });

test.each([
  "let n = 0; outer: for (const a of [1, 2]) for (;;) { n += a; continue outer; } n",
  "let n = 0; do n++\nwhile (n < 3)\nn",
  "let f; for (let i = 0; i < 2; i++) f = (a) => (b) => ({ a, b })\nJSON.stringify(f(1)(2))",
  '(function () { "use strict"\nreturn typeof this })()',
  "let n = 0; if (n) while (n) n--; else n = 5; for (; n > 1; n--); n // the end",
])("counting steps does not change the result of %j", (source) => {
  let steps = 0;
  expect(runInNewContext(guarded(source), { [STEP]: () => steps++ })).toBe(runInNewContext(source));
  expect(steps).toBeGreaterThan(0);
});

test("a script that cannot be read throws its error, and none of it runs", () => {
  expect(() => runInNewContext(guarded("for (;;);\nlet 2"))).toThrow(/^SyntaxError: .*\(game\.js, line 2\)/);
});
