// The API as scripts and forms call it.
import { execFile } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { generateSource } from "oazapfts";
import { describe, expect, test } from "vitest";
import { exampleOf, operationsIn, SNIPPETS, send } from "../../web/reference/api.ts";
import { PYTHON_WITH_REQUESTS, useApi } from "../support/api.ts";
import { ANSWER, CASE } from "../support/cases.ts";
import { scratch } from "../support/command.ts";
import { form, HOSTS, json, raw } from "../support/http.ts";
import { has } from "../support/tools.mjs";

const run = async (file, ...args) =>
  (await promisify(execFile)(file, args).catch((error) => expect.fail(error.message + error.stdout))).stdout;
const encoded = (fields) => raw(new URLSearchParams(fields));
const asCurl = (body) => raw(body, { "Content-Type": "application/x-www-form-urlencoded" });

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

  test("a client that is generated from the document compiles, and can call every route", async () => {
    const program = `import * as api from "./client.js";
      api.defaults.baseUrl = "${api.url}";
      const [input, actual] = ["${CASE}", "${ANSWER}"];
      const report = await api.verify({ input, actual });
      const graded = await api.grade({ input, output: actual, format: "gradescope" });
      const slid = await api.slideFile({ cases: [{ direction: "LEFT", grid: [[2, 2], [0, 4]] }] });
      const others = [api.slideCase(input), api.audit({ input }), api.listSuites(), api.getSuite("judge"), api.health(), api.openApi()];
      export const seen = [
        report.status === 200 && "verdict" in report.data && report.data.verdict,
        graded.status === 200 && "tests" in graded.data && graded.data.score,
        slid.status === 200 && slid.data.results[0],
        (await Promise.all(others)).map(({ status }) => status),
      ];`;
    const folder = scratch({ "package.json": '{ "type": "module" }', "program.ts": program });
    writeFileSync(`${folder}/client.ts`, await generateSource(structuredClone(api.document)));
    cpSync("node_modules/@oazapfts/runtime", `${folder}/node_modules/@oazapfts/runtime`, { recursive: true });
    const tsc = [resolve("node_modules/typescript/bin/tsc"), "--ignoreConfig", "--strict", "--skipLibCheck"];
    await run(process.execPath, ...tsc, "--module", "preserve", `${folder}/program.ts`);
    const { seen } = await import(pathToFileURL(`${folder}/program.js`));
    expect(seen).toMatchObject(["accepted", 100, { answer: "4 0|4 0" }, Array(6).fill(200)]);
  });
});
