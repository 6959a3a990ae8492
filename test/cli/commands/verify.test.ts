import { expect, test } from "vitest";
import { makeSuite, solve } from "../../../worker/core/index.ts";
import { ANSWER, CASE } from "../../support/cases.ts";
import { scratch, slide2048 } from "../../support/command.ts";
import { outputOf, WRONG } from "../../support/wrong-programs.ts";

const input = makeSuite("standard", "a1");
const FILES = {
  input,
  right: solve(input).answers,
  wrong: outputOf(WRONG["sums-run"], input),
  one: CASE,
  thorough: makeSuite("thorough", "a1"),
  bad: "UP; 4",
};
const run = (line, stdin = "") => slide2048(line.split(" "), { cwd: scratch(FILES), input: stdin });

test.each([
  ["verify --input input --actual right", 0, /^Accepted: 200 of 200/],
  ["verify --input input --actual wrong", 1, /whole run of equal tiles/],
  ["verify --expected right --actual wrong --format tap", 1, /not ok 1/],
  ["verify --input input --expected wrong --actual right", 0, /Errors in the expected output/],
  ["grade --seed a1 --output right", 0, /Score: 100 of 100/],
  ["grade --input input --output right --format gradescope --points 7.5", 0, /^\{\s+"score": 7.5,/],
  ["grade --suite sample --output one", 1, /Score: 0 of 100/],
  ["audit one", 0, /stops-at-1024[\s\S]*Add these/],
  ["audit input --format json", 0, /"missed": \[\s*"removes-by-value"/],
  ["audit thorough --format json", 0, /"missed": \[\]/],
  ["suite", 0, /exhaustive +18,848 cases/],
])("%s", (line, status, stdout) => {
  expect(run(line)).toMatchObject({ status, stdout: expect.stringMatching(stdout), stderr: "" });
});

test.each([
  ["verify --actual right", /--input, --expected or both/],
  ["verify --input bad --actual right", /bad:1:6: the line ends/],
  ["verify --input - --actual -", /only one/],
  ["verify --input input --actual absent", /cannot read absent/],
  ["grade --output right", /needs the seed/],
  ["suite hard", /sample, judge, standard, exhaustive/],
  ["audit -", /no case/],
])("%s is refused", (line, stderr) => {
  expect(run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(stderr) });
});

test("--strict turns a trailing space into a presentation error", () => {
  expect(run("verify --input one --actual -", `${ANSWER} `).status).toBe(0);
  expect(run("verify --input one --actual - --strict", `${ANSWER} `).status).toBe(1);
});

test("a suite is its seed's bytes, and a drawn seed is told", () => {
  expect(run("suite standard --seed a1").stdout).toBe(input);
  const { stdout, stderr } = run("suite judge");
  expect(stdout).toBe(makeSuite("judge", /--seed (\w{32})/.exec(stderr)[1]));
});
