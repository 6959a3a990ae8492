// However a program prints, none of its answers is lost.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { scratch } from "../../support/command.ts";
import { grade, RIGHT_JS } from "../../support/grading.ts";
import { has } from "../../support/tools.mjs";

describe("answers printed before a hang count", () => {
  const cases = "LEFT; 2; 0 2|0 0\n";
  // Each prints the answer and never ends, so no rerun can find what a buffer kept.
  const C = '#include <stdio.h>\n#include <unistd.h>\nint main(void) { puts("2 0|0 0"); sleep(600); }';
  const expectOnePassed = (cwd, program) => {
    const report = grade(["--input", "cases", "--time-limit", "0.5", ...program], { cwd });
    expect(report).toMatchObject({ verdict: "time-limit", passed: 1 });
  };

  for (const [tool, name, source] of [
    ["python3", "a.py", 'print("2 0|0 0")\nimport time\ntime.sleep(600)'],
    ["ruby", "a.rb", 'puts "2 0|0 0"\nsleep'],
    ["perl", "a.pl", 'print "2 0|0 0\\n"; sleep;'],
  ]) {
    test.skipIf(!has(tool))(`in ${name}, as a source and as a command`, () => {
      const cwd = scratch({ cases, [name]: source });
      expectOnePassed(cwd, [name]);
      expectOnePassed(cwd, ["--", tool, name]);
    });
  }

  test.skipIf(!has("gcc") || !has("stdbuf"))("in a.c, as a source and as a command", () => {
    const cwd = scratch({ cases, "a.c": C });
    expectOnePassed(cwd, ["a.c"]);
    expect(spawnSync("gcc", ["a.c"], { cwd }).status).toBe(0);
    expectOnePassed(cwd, ["--", "./a.out"]);
  });
});

describe.skipIf(process.platform !== "linux")("a helper file may open /dev/stdout for each line", () => {
  const files = {
    "out.js": 'console.log = (line) => require("fs").writeFileSync("/dev/stdout", line + "\\n");',
    "main.js": `require("./out.js");\n${RIGHT_JS}`,
  };

  test.each([[["."]], [["--expose", "out.js", "--", "node", "main.js"]]])("graded as %j", (program) => {
    expect(grade(["--no-second-check", ...program], { cwd: scratch(files) })).toMatchObject({
      verdict: "accepted",
      passed: 200,
    });
  });
});
