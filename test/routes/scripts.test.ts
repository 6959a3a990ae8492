// The API as scripts and forms call it.
import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { exampleOf, operationsIn, SNIPPETS, send } from "../../web/reference/api.ts";
import { makeBoard, makeSuite, readCases, slide } from "../../worker/core/index.ts";
import { PYTHON_WITH_REQUESTS, useApi } from "../support/api.ts";
import { ANSWER, CASE } from "../support/cases.ts";
import { scratch } from "../support/command.ts";
import { form, HOSTS, json, raw } from "../support/http.ts";
import { has } from "../support/tools.mjs";

const run = async (file, ...args) =>
  (await promisify(execFile)(file, args).catch((error) => expect.fail(error.message + error.stdout))).stdout;
const encoded = (fields) => raw(new URLSearchParams(fields));
const asCurl = (body) => raw(body, { "Content-Type": "application/x-www-form-urlencoded" });
const packageOfClient = (name) =>
  dirname(createRequire(resolve("test/routes/client/package.json")).resolve(`${name}/package.json`));

describe.each(HOSTS)("on %s", (name, start) => {
  const api = useApi(start);
  const text = async (path, init) => (await api.call(path, init)).text();

  test("every route takes a URL-encoded form", async () => {
    expect(await text("/slide", encoded({ input: `${CASE}\r\n${CASE}` }))).toBe(`${ANSWER}\n${ANSWER}\n`);
    expect((await api.read("/verify", encoded({ input: CASE, actual: ANSWER, expected: "" }))).verdict).toBe(
      "accepted",
    );
    expect((await api.read("/grade", encoded({ input: CASE, output: "", seed: "", format: "" }))).score).toBe(0);
    expect((await api.read("/audit", encoded({ input: CASE }))).missed).toContain("stops-at-1024");
    expect((await api.read("/slide", encoded({ imput: CASE }))).detail).toMatch(/no field "imput"/);
    expect((await api.read("/slide", asCurl("input=a&input=b"))).detail).toMatch(/"input" is given twice/);
  });

  test("an HTML form may leave a box empty, or a file unchosen, that has another in its place", async () => {
    expect((await api.read("/verify", encoded({ input: "", expected: ANSWER, actual: ANSWER }))).passed).toBe(1);
    expect((await api.read("/grade", encoded({ input: CASE, output: ANSWER, source: "" }))).score).toBe(100);
    const part = (name, text) => `--b\r\nContent-Disposition: form-data; name=${name}\r\n\r\n${text}\r\n`;
    const body = `${part('"input"; filename=""', "")}${part("expected", ANSWER)}${part("actual", ANSWER)}--b--\r\n`;
    expect((await api.read("/verify", raw(body, { "Content-Type": "multipart/form-data; boundary=b" }))).passed).toBe(
      1,
    );
  });

  test("a form may be large, in UTF-16, or left unescaped by curl -d", async () => {
    const [cases, answers] = [CASE, ANSWER].map((line) => `${line}\n`.repeat(9000));
    expect((await text("/slide", encoded({ strict: "on", input: cases }))) === answers).toBe(true);
    const utf16 = Buffer.from(`\ufeff${CASE}`, "utf16le").toString("hex").replace(/../g, "%$&");
    expect(await text("/slide", asCurl(`input=${utf16}`))).toBe(`${ANSWER}\n`);
    expect(await text("/slide", asCurl(`input=${CASE}\n${CASE}`))).toBe(`${ANSWER}\n${ANSWER}\n`);
  });

  test.each([CASE, `seed=a1&input=b\n${CASE}\n`, `input=week 3\r\n${CASE}`, `# 100%25 a+b\n${CASE}`])(
    "a raw file under a form's type is still a file (%#)",
    async (file) => expect(await text("/slide", asCurl(file))).toBe(`${ANSWER}\n`),
  );

  test("a flag is spelt as Python, a checkbox or JSON spells it", async () => {
    const input = CASE.toLowerCase();
    for (const [status, values] of [
      [422, ["True", "true", "on", "1", ""]],
      [200, ["False", "FALSE", "off", "0"]],
    ])
      for (const strict of values) {
        expect((await api.call(`/slide?strict=${strict}`, raw(input))).status).toBe(status);
        expect((await api.call("/slide", form({ input, strict }))).status).toBe(status);
      }
  });

  test("null is an absent field", async () => {
    const nulls = { expected: null, strict: null, format: null };
    expect((await api.read("/verify", json({ input: CASE, actual: ANSWER, ...nulls }))).verdict).toBe("accepted");
    expect((await api.read("/slide", json({ input: CASE, cases: null }))).results).toHaveLength(1);
    expect((await api.read("/verify", json({ input: CASE, actual: null }))).detail).toMatch(/"actual" is missing/);
    expect((await api.read("/slide", json({ input: CASE, imput: null }))).detail).toMatch(/no field "imput"/);
  });

  test.each([
    [[CASE], /"cases.0" is wrong: it must be an object, such as/],
    [[null], /"cases.0" is wrong: it must be an object, such as/],
    [[{ direction: 1, grid: [[2]] }], /"cases.0.direction" is wrong: it must be a word/],
    [[{ direction: "UP" }], /"cases.0.grid" is missing/],
    [[{ direction: "UP", grid: [2] }], /"cases.0.grid" is wrong: it must be an array of rows/],
    [CASE, /"cases" is wrong: it must be an array of cases/],
    [JSON.parse(`${"[".repeat(16)}${"]".repeat(16)}`), /nested more than 16 levels/],
  ])("wrong cases get our own message (%#)", async (cases, detail) => {
    expect(await api.read("/slide", json({ cases }))).toMatchObject({
      status: 400,
      detail: expect.stringMatching(detail),
    });
  });

  test("JSON is read whatever its type says, as curl -d and fetch send it", async () => {
    const body = JSON.stringify(
      {
        cases: [
          {
            direction: "left",
            grid: [
              [2, 2],
              [0, 4],
            ],
          },
        ],
      },
      null,
      2,
    );
    for (const init of [asCurl(body), raw(body), raw(Buffer.from(`\ufeff${body}`, "utf16le"))])
      expect((await api.read("/slide", init)).results[0].answer).toBe("4 0|4 0");
    expect((await api.read("/verify", asCurl(JSON.stringify({ input: CASE, actual: ANSWER })))).passed).toBe(1);
    expect((await api.read("/slide", asCurl('{"cases": ['))).detail).toMatch(/not valid JSON/);
    expect((await api.read("/slide", asCurl(`{"input": "${" ".repeat(5e6)}"}`))).detail).toMatch(/limit of 4 MiB/);
    expect(await text("/slide", asCurl(`{"week": 3}\n${CASE}`))).toBe(`${ANSWER}\n`);
  });

  test.each([
    ["UP", "[[2, 3], [0, 4]]", "cases[1].grid[0][1]"],
    ["UP", "[[2, 2], [-4, 4]]", "cases[1].grid[1][0]"],
    ["UP", "[[2.5, 2], [0, 4]]", "cases[1].grid[0][0]"],
    ["UP", "[[2, 2], [4]]", "cases[1].grid[1]"],
    ["UP", "[]", "cases[1].grid"],
    ["LEFTT", "[[2, 2], [0, 4]]", "cases[1].direction"],
    ["UP; 1; 2", "[[2]]", "cases[1].direction"],
  ])("%s on %s has an error at %s", async (direction, grid, path) => {
    const cases = [
      { direction: "UP", grid: [[2]] },
      { direction, grid: JSON.parse(grid) },
    ];
    const { detail, issues } = await api.read("/slide", json({ cases }));
    expect([detail.split(": ")[0], issues[0].path, issues[0].line]).toEqual([path, path, 2]);
    expect((await api.read("/slide", json({ cases, errors: "inline" }))).results[1].issue.path).toBe(path);
  });

  test("advice names the API's field, and no flag of the command", async () => {
    const input = makeSuite("standard", "a");
    const movesOnlySideFour = (one) => makeBoard(one.grid.length === 4 ? slide(one).grid : one.grid);
    const actual = readCases(input).cases.map(movesOnlySideFour).join("\n");
    for (const [path, fields] of [
      ["/verify", { input, actual }],
      ["/grade", { seed: "a", output: actual }],
    ]) {
      const { notes } = await api.read(path, json(fields));
      expect(notes.find(({ code }) => code === "only-side-four").message).toMatch(/4x4 \(suite=4x4\)\.$/);
    }
  });

  test("brackets in a string are not nesting", async () => {
    const input = `# \\"${"[".repeat(99)}\n${CASE}`;
    expect((await api.read("/slide", json({ input }))).results).toHaveLength(1);
  });

  test.each([
    ["/index.html", "/"],
    ["/index", "/"],
    ["/play/", "/play"],
    ["/play.html?a=1", "/play?a=1"],
    ["/play/index.html", "/play"],
    ["/nothing/", null],
    ["/icon.svg/", null],
  ])("%s redirects to %s", async (path, location) => {
    const { status, headers } = await fetch(api.url + path, { redirect: "manual" });
    expect([status, headers.get("Location")]).toEqual([location ? 307 : 404, location]);
  });

  // The clients are the same whichever host answers.
  if (name !== "workerd") return;

  test.runIf(PYTHON_WITH_REQUESTS && has("curl") && has("sh"))(
    "each route's example prints the response that the reference shows, in each language",
    async () => {
      const examples = operationsIn(api.document).map((operation) => exampleOf(operation, api.url));
      const responses = await Promise.all(examples.map(send));
      expect(responses.map(({ status }) => status)).toEqual(Array(9).fill(200));
      const shown = await Promise.all(responses.map((response) => response.text()));
      const all = (language, wrap = (code) => code) => examples.map((one) => wrap(SNIPPETS[language](one))).join("\n");
      const printed = await Promise.all([
        run(
          "sh",
          "-c",
          all("curl", (code) => `${code}; echo`),
        ),
        run(PYTHON_WITH_REQUESTS, "-c", all("Python")),
        run(
          process.execPath,
          "--input-type=module",
          "-e",
          all("JavaScript", (code) => `{ ${code} }`),
        ),
      ]);
      for (const output of printed) expect(output.replaceAll("\r\n", "\n")).toBe(`${shown.join("\n")}\n`);
    },
  );

  test("the usual calls compile with a typed client, with no narrowing, and reach every route", async () => {
    const folder = scratch({ "package.json": '{ "type": "module" }', "openapi.json": JSON.stringify(api.document) });
    cpSync("test/routes/client/calls.ts", `${folder}/calls.ts`);
    for (const name of ["openapi-fetch", "openapi-typescript-helpers"])
      cpSync(packageOfClient(name), `${folder}/node_modules/${name}`, { recursive: true });
    const generate = `${packageOfClient("openapi-typescript")}/bin/cli.js`;
    await run(process.execPath, generate, `${folder}/openapi.json`, "--output", `${folder}/schema.d.ts`);
    const tsc = [resolve("node_modules/typescript/bin/tsc"), "--ignoreConfig", "--strict", "--skipLibCheck"];
    await run(process.execPath, ...tsc, "--module", "preserve", `${folder}/calls.ts`);
    const { callEveryRoute } = await import(pathToFileURL(`${folder}/calls.js`));
    expect(await callEveryRoute(api.url, CASE, ANSWER)).toEqual({
      grid: [
        [4, 0],
        [4, 0],
      ],
      answer: ANSWER,
      misspelt: "cases[0].direction",
      verdict: "accepted",
      score: 100,
      text: expect.stringContaining("Accepted"),
      missed: expect.arrayContaining(["stops-at-1024"]),
      suite: "sample",
      cases: expect.stringContaining("; 4; "),
      name: "slide2048",
      openapi: "3.1.0",
    });
  });
});
