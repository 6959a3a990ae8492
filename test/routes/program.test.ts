// POST /grade with a source.
import { describe, expect, onTestFinished, test } from "vitest";
import { useApi } from "../support/api.ts";
import { CASE } from "../support/cases.ts";
import { startServe } from "../support/command.ts";
import { JS_LINE } from "../support/functions.ts";
import { RIGHT_JS } from "../support/grading.ts";
import { form, HOSTS, json } from "../support/http.ts";
import { sandbox } from "../support/sandbox.ts";
import { startWorker } from "../support/worker.mjs";

const post = ({ url }, fields, headers = {}) => {
  const request = json({ language: "javascript", ...fields });
  return fetch(`${url}/api/v1/grade`, { ...request, headers: { ...request.headers, ...headers } });
};

describe.each(HOSTS)("on %s", (_, start) => {
  const host = useApi(start);
  const grade = (source, more) => host.read("/grade", json({ language: "javascript", source, ...more }));

  test("a program is run on a fresh seed, from JSON or a file", async () => {
    const first = await grade(RIGHT_JS);
    const source = Buffer.from(`\ufeff${RIGHT_JS}`, "utf16le");
    const second = await (await fetch(`${host.url}/api/v1/grade`, form({ source, language: "javascript" }))).json();
    for (const report of [first, second]) expect(report).toMatchObject({ score: 100, suite: { seedSource: "drawn" } });
    expect(first.suite.seed).not.toBe(second.suite.seed);
  });

  test("a function is graded when it is asked for, and hinted at when it is not", async () => {
    const suite = "sample";
    expect(await grade(JS_LINE, { suite, function: "auto" })).toMatchObject({
      score: 100,
      function: { name: "merge" },
    });
    expect((await grade(JS_LINE, { suite })).cause.cure).toContain("add function=merge");
    expect(await grade(JS_LINE, { suite, function: "slide" })).toMatchObject({
      status: 422,
      field: "function",
      detail: expect.stringContaining("The file has merge(line)"),
    });
  });

  test("a program that is wrong only on rare lines fails the second check, unless that is turned off", async () => {
    const rare = RIGHT_JS.replace("line.filter(Boolean);", "/512,512,1024/.test(line) ? [] : $&");
    expect(await grade(rare, { suite: "4x4", seed: "a" })).toMatchObject({
      verdict: "wrong-answer",
      score: 80,
      passed: 200,
      secondCheck: { total: 520 },
    });
    expect(await grade(rare, { suite: "4x4", seed: "a", secondCheck: false })).toMatchObject({ score: 100 });
  });

  test.each([
    ["time-limit", "for (;;) try { for (;;); } catch {}"],
    ["time-limit", "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)"],
    ["time-limit", "const bytes = new Uint8Array(8e6); for (;;) bytes.fill(1)"],
    ["time-limit", "/(a+)+$/.test('a'.repeat(60) + 'b')"],
    ["time-limit", "(function again() { Promise.resolve().then(again) })()"],
    ["time-limit", "setInterval(() => {}, 1000)"],
    ["memory-limit", "const all = []; for (;;) try { all.push(new Array(1e5).fill(0)) } catch {}"],
    ["memory-limit", "for (let text = 'x'; ; text += text);"],
    ["runtime-error", "const again = () => again(); again()"],
    ["runtime-error", "JSON.parse('['.repeat(1e6))"],
    ["output-limit", "for (let line = 0; ; line++) console.log(line)"],
    ["output-limit", "for (;;) console.error('x'.repeat(1000))"],
  ])("%s is the verdict on %s, and the next request is served", async (verdict, source) => {
    expect(await grade(source, { suite: "sample" })).toMatchObject({ verdict, score: 0 });
    expect((await grade(RIGHT_JS, { input: CASE })).verdict).toBe("accepted");
  });

  test.each([
    ["require('child_process')", 'the module "child_process"'],
    ["import net from 'node:net'", 'the module "node:net"'],
    ["import { mkdirSync } from 'fs'", "fs.mkdirSync"],
    ["require('fs').readdirSync('/')", "fs.readdirSync"],
    ["fetch('/')", "fetch"],
  ])("%s is told what is missing", async (source, feature) => {
    const { verdict, notes } = await grade(source, { input: CASE });
    expect([verdict, notes[0].message]).toEqual(["runtime-error", expect.stringContaining(`needs ${feature},`)]);
  });

  test("a missing feature is named also if the program catches the error", async () => {
    const { notes } = await grade("try { require('fs').mkdirSync('a') } catch {}", { input: CASE });
    expect(notes).toContainEqual({ code: "missing-feature", message: expect.stringContaining("fs.mkdirSync") });
  });

  test("a program sees nothing of the host, or of the run before", async () => {
    const source = `console.error(typeof left, typeof [].left, typeof host, process.env, new Uint8Array(2e6).some(Boolean));
      globalThis.left = Array.prototype.left = new Uint8Array(2e6).fill(7);`;
    for (const _ of [1, 2])
      expect((await grade(source, { input: CASE })).log).toBe("undefined undefined undefined {} false");
  });

  test("the clock and randomness are the same on every host", async () => {
    const source = "console.error(Math.random(), String(new Date()), Date.now())";
    expect((await grade(source, { input: CASE })).log).toBe(sandbox.run(source, `${CASE}\n`).log);
  });

  test("20 programs at once each get their own verdict", async () => {
    const sources = Array.from({ length: 20 }, (_, at) => (at % 2 ? RIGHT_JS : "console.log(1)"));
    const reports = await Promise.all(sources.map((source) => grade(source, { suite: "judge" })));
    expect(reports.map(({ score }) => score)).toEqual(sources.map((source) => (source === RIGHT_JS ? 100 : 0)));
  });

  test.each([
    [413, /256 KiB/, { source: "é".repeat(128 * 1024 + 1) }],
    [422, /18,848 cases are too much for the sandbox's budget/, { source: RIGHT_JS, suite: "exhaustive" }],
    [400, /javascript/, { source: "print(1)", language: "python" }],
    [400, /one of/, { source: RIGHT_JS, output: "" }],
    [400, /one of/, {}],
  ])("refuses with %i and %s", async (status, detail, fields) => {
    expect(await (await post(host, fields)).json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });
});

describe.each([
  ["workerd", (GRADE_TOKEN) => startWorker({ bindings: GRADE_TOKEN ? { GRADE_TOKEN } : {} })],
  ["serve", (GRADE_TOKEN) => startServe({ env: { GRADE_TOKEN } })],
])("the guards on %s", (_, start) => {
  const request = { suite: "sample", output: "" };

  test("a token is needed once it is set, and for this route alone", async () => {
    const host = await start("sesame");
    onTestFinished(host.stop);
    const refused = await post(host, request);
    expect([refused.status, refused.headers.get("WWW-Authenticate")]).toEqual([401, "Bearer"]);
    expect((await post(host, request, { Authorization: "Bearer sesam" })).status).toBe(401);
    expect((await post(host, request, { Authorization: "bearer sesame" })).status).toBe(200);
    expect((await fetch(`${host.url}/api/v1/suites`)).status).toBe(200);
  });

  test("a client gets 120 grades a minute", async () => {
    const host = await start();
    onTestFinished(host.stop);
    // The requests may straddle two of workerd's minutes.
    let [served, response] = [-1, undefined];
    for (; served <= 240 && response?.status !== 429; served++) response = await post(host, request);
    expect(served).toBeGreaterThanOrEqual(120);
    expect([response.status, response.headers.get("Retry-After")]).toEqual([429, "60"]);
    expect((await fetch(`${host.url}/api/v1/health`)).status).toBe(200);
  });
});

test("the Worker counts an IPv6 client by its /64", async () => {
  const host = await startWorker({ ratelimits: { GRADE_RATE: { simple: { limit: 1, period: 60 } } } });
  onTestFinished(host.stop);
  const statusFrom = async (address) =>
    (await post(host, { suite: "sample", output: "" }, { "CF-Connecting-IP": address })).status;
  const statuses = [];
  for (const last of [1, 2, 3]) statuses.push(await statusFrom(`2001:db8::${last}`));
  expect(statuses).toContain(429);
  expect(await statusFrom("2001:db8:0:1::1")).toBe(200);
});
