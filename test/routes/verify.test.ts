import { describe, expect, test } from "vitest";
import { listSuites, makeSuite, solve } from "../../worker/core/index.ts";
import { useApi } from "../support/api.ts";
import { ANSWER, CASE } from "../support/cases.ts";
import { form, HOSTS, json, raw } from "../support/http.ts";
import { outputOf, WRONG } from "../support/wrong-programs.ts";

const SUITES = Object.fromEntries(listSuites().map(({ name }) => [name, makeSuite(name, "a1")]));
const INPUT = SUITES.standard;

describe.each(HOSTS)("on %s", (_, start) => {
  const { call, read } = useApi(start);

  test.each([json, form])("verifies, and names the mistake (%#)", async (encode) => {
    const actual = outputOf(WRONG["merges-again"], INPUT);
    const report = await read("/verify", encode({ input: INPUT, actual, expected: actual }));
    expect(report).toMatchObject({ verdict: "wrong-answer", total: 200, mistakes: [{ id: "merges-again" }] });
    expect(report.keyErrors.length).toBe(200 - report.passed);
  });

  test("gives any bytes a verdict", async () => {
    const actual = Uint8Array.from({ length: 5000 }, (_, at) => (at * at) % 256);
    expect(await read("/verify", form({ input: CASE, actual }))).toMatchObject({
      verdict: "wrong-answer",
    });
  });

  test.each([
    ["text", "text/plain", /^Presentation error: 1 of 1/],
    ["junit", "application/xml", /<testsuites/],
    ["tap", "text/plain", /^TAP version 13/],
    ["gradescope", "application/json", /"score": 95/],
  ])("writes %s", async (format, type, body) => {
    const response = await call(`/verify?format=${format}&strict=true`, form({ input: CASE, actual: `${ANSWER} ` }));
    expect(response.headers.get("Content-Type")).toContain(type);
    expect(response.headers.get("Slide2048-Notes")).toBe("trailing-space");
    expect(await response.text()).toMatch(body);
  });

  test("serves each suite with the same bytes as the library", async () => {
    const { suites } = await read("/suites");
    expect(suites.map(({ name }) => name)).toEqual(["sample", "judge", "standard", "exhaustive", "thorough", "4x4"]);
    for (const { name } of suites)
      expect((await (await call(`/suites/${name}?seed=a1`)).text()) === SUITES[name]).toBe(true);
  });

  test("draws a seed, says which, and grades the output", async () => {
    const response = await call("/suites/standard");
    const seed = response.headers.get("Slide2048-Seed");
    expect([seed, response.headers.get("Cache-Control")]).toEqual([
      expect.stringMatching(/^[0-9a-f]{32}$/),
      "no-store",
    ]);
    const output = solve(await response.text()).answers;
    const suite = { name: "standard", version: 1, seed, seedSource: "given" };
    expect(await read("/grade", json({ seed, output }))).toMatchObject({ score: 100, suite });
  });

  test("grades on a teacher's own cases", async () => {
    expect(await read("/grade", form({ input: `${CASE}\n${CASE}`, output: ANSWER }))).toMatchObject({
      score: 40,
    });
  });

  test.each([json({ input: CASE }), form({ input: CASE }), raw(CASE)])("audits (%#)", async (init) => {
    expect((await read("/audit", init)).missed).toContain("stops-at-1024");
  });

  test.each([
    ["/verify", json({ actual: "" }), 400, /"input", "expected" or both/],
    ["/verify", json({ input: CASE }), 400, /"actual" is missing/],
    ["/verify", json({ input: "", actual: "" }), 422, /no case/],
    ["/verify", json({ input: `${CASE}\nUP; 4`, actual: ANSWER }), 422, /Line 2/],
    ["/verify", json({ input: CASE, actual: "", format: "pdf" }), 400, /json, text, junit, tap or gradescope/],
    ["/verify", raw(CASE), 415, /multipart/],
    ["/verify", form({ expected: "0\n".repeat(1_000_001), actual: "" }), 413, /1,000,000 cases.*command/],
    ["/grade", json({ output: "" }), 400, /needs the seed/],
    ["/grade", json({ output: "", input: CASE, suite: "judge" }), 400, /one or the other/],
    ["/suites/constructor", {}, 404, /sample, judge/],
    ["/suites/judge?seed=%0A", {}, 400, /printable/],
    ["/audit", raw(""), 422, /no case/],
  ])("problem %#: %s", async (path, init, status, detail) => {
    expect(await read(path, init)).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });
});
