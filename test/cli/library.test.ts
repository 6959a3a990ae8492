// A name that a release had is promised for ever. So a line is added to public-names.txt, and never taken out.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Solver, suiteExam } from "../../dist/library/index.js";
import { ANSWER, CASE } from "../support/cases.ts";
import { kernel } from "../support/kernel.ts";
import { publicNames } from "../support/public-names.mjs";

test("the declarations have every promised name, and every name that they have is promised", () => {
  const promised = readFileSync("test/cli/public-names.txt", "utf8").trim().split(/\r?\n/);
  const declared = publicNames("dist/types");
  expect({
    lost: promised.filter((name) => !declared.includes(name)),
    unlisted: declared.filter((name) => !promised.includes(name)),
  }).toEqual({ lost: [], unlisted: [] });
});

test("the first release's takeRun and addRun still work", () => {
  const bytes = Buffer.from(`${CASE}\n`);
  let answers = "";
  const solver = new Solver((page) => (answers += Buffer.from(page)), { kernel });
  const solved = solver.takeRun(bytes, 0, bytes.length);
  const { cases } = suiteExam("sample", "");
  cases.addRun(solved);
  solver.end();
  expect([answers, cases.text.split("\n").at(-2)]).toEqual([`${ANSWER}\n`, CASE]);
});
