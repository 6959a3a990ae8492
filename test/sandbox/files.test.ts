import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";

const FILES = {
  "lib/line.js":
    'exports.side = require("../side.json").side;\nexports.isMain = require.main === module;\nexports.fail = () => null.tile;',
  "side.json": '{ "side": 4 }',
  "lib/double.mjs": 'import line from "./line.js";\nexport const double = 2 * line.side;',
};

function run(source) {
  const { output, ...rest } = sandbox.run(source, "", undefined, (path) => FILES[path]);
  return { printed: Buffer.from(output).toString(), ...rest };
}

test.each([
  [
    'const { side, isMain } = require("./lib/line"); console.log(side, isMain, require.main === module)',
    "4 false true",
  ],
  ['console.log(require("./lib/line.js") === require("./lib/../lib/line"))', "true"],
  ['import { double } from "./lib/double.mjs"; console.log(double)', "8"],
])("a program can use its other files: %s", (source, printed) =>
  expect(run(source)).toMatchObject({ printed: `${printed}\n`, fault: undefined }),
);

test("an error names the file that it is in, and a file that is not there is named", () => {
  expect(run('require("./lib/line").fail()').log).toMatch(/^lib\/line\.js:3\nexports\.fail/);
  expect(run('require("./other")').fault).toEqual({ kind: "missing-feature", feature: 'the module "./other"' });
});

test.each([
  ["a loop after one that ends", "let at = 0;\nfor (const one of [1]) at *= one;\nwhile (at < 4) at * 2;"],
  ["a loop that catches", "let at = 0;\n\nfor (;;) try { at++; } catch {}"],
  ["a timer", "let at = 0;\n\nsetTimeout(() => { while (at < 4) at * 2; });"],
  ["an async function", "(async () => {\n  await 0;\n  for (let at = 0; at < 4; ) at * 2;\n})();"],
])("when the time runs out in %s, the log has its line", (_, source) => {
  const { fault, log } = run(source);
  expect(fault.kind).toBe("steps");
  expect(log).toMatch(/^When the time ran out.*\n.*solution\.js:3:/);
});
