import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Validator } from "@seriousme/openapi-schema-validator";
import { describe, expect, test } from "vitest";
import { parseCase, solve } from "../../worker/core/index.ts";
import { useApi } from "../support/api.ts";
import { ACCEPTED, ACCEPTED_ANSWERS, ANSWER, CASE, REFUSED, randomCases } from "../support/cases.ts";
import { scratch } from "../support/command.ts";
import { form, HOSTS, json, raw } from "../support/http.ts";
import { has } from "../support/tools.mjs";

const MIB = 2 ** 20;
const SOME = randomCases(2020);
const [LARGE, LARGE_ANSWERS] = [SOME, solve(SOME).answers].map((text) => text.repeat(100));

describe.each(HOSTS)("on %s", (_, start) => {
  const host = useApi(start);
  const { call } = host;

  async function refusal(path, init) {
    const response = await call(path, init);
    expect(response.headers.get("Content-Type")).toBe("application/problem+json");
    expect(response.headers.get("Access-Control-Allow-Origin")).toBe("*");
    expect(response.headers.get("X-Content-Type-Options")).toBe("nosniff");
    const body = await response.json();
    expect(body).toMatchObject({ type: "about:blank", title: expect.any(String), detail: expect.any(String) });
    expect(body.status).toBe(response.status);
    return body;
  }

  test.each(ACCEPTED)("solves %s, raw and as a form", async (file) => {
    const input = readFileSync(file);
    expect(await (await call("/slide", raw(input))).text()).toBe(ACCEPTED_ANSWERS);
    expect(await (await call("/slide", form({ input }))).text()).toBe(ACCEPTED_ANSWERS);
  });

  test.each(REFUSED)("refuses $file", async ({ file, line, column, cause }) => {
    const issues = [{ line, column, message: expect.stringMatching(cause) }];
    expect(await refusal("/slide", raw(readFileSync(file)))).toMatchObject({ status: 422, issues });
  });

  test("explains curl -d", async () => {
    expect((await refusal("/slide", raw(CASE + CASE))).issues[0].message).toMatch(/curl -d.*--data-binary/);
  });

  test.each([json({ input: CASE }), json({ cases: [parseCase(CASE)] }), raw(CASE, { Accept: "application/json" })])(
    "gives JSON results %#",
    async (init) => {
      const grid = parseCase(`UP; 4; ${ANSWER}`).grid;
      expect(await host.read("/slide", init)).toEqual({
        results: [{ line: 1, answer: ANSWER, grid, moved: true, points: 4 }],
        notes: [],
      });
    },
  );

  test("errors=inline keeps every line's place", async () => {
    const response = await call("/slide?errors=inline", raw(`Title\nUP; 4\n${CASE}`));
    expect(await response.text()).toBe(`ERROR line 2: the line ends before its board\n${ANSWER}\n`);
    expect(response.headers.get("Slide2048-Notes")).toBe("title-skipped");

    const cases = [{ direction: "#\nsideways", grid: [[2]] }, parseCase(CASE), { direction: "up", grid: [[3]] }];
    expect((await (await call("/slide", json({ cases, errors: "inline" }))).json()).results).toMatchObject([
      { line: 1, issue: { code: "unknown-direction" } },
      { line: 2, answer: ANSWER },
      { line: 3, issue: { code: "bad-tile" } },
    ]);
    expect((await call("/slide?errors=inline", raw("UP\n".repeat(1000)))).status).toBe(200);
  });

  test("GET solves one case, cacheably", async () => {
    const response = await call(`/slide?case=${encodeURIComponent(CASE)}`);
    expect(await response.text()).toBe(`${ANSWER}\n`);
    expect(response.headers.get("Cache-Control")).toMatch(/public/);
    expect(response.headers.get("Vary")).toMatch(/Accept/);
  });

  test.each([
    ["/nothing", {}, 404, /openapi/],
    ["/health", raw("x"), 405, /takes GET/],
    ["/slide", {}, 400, /"case" is missing/],
    ["/slide?strict=maybe", raw(CASE), 400, /true or false/],
    ["/slide", json({ imput: CASE }), 400, /no field "imput"/],
    ["/slide", json({ input: [CASE] }), 400, /must be a string/],
    ["/slide", json({}), 400, /either/],
    ["/slide", raw("{", { "Content-Type": "application/json" }), 400, /JSON/],
    ["/slide", raw("x", { "Content-Type": "multipart/form-data; boundary=b" }), 400, /multipart/],
    ["/slide?errors=inline", raw(""), 422, /no case/],
    ["/slide?errors=inline", raw("UP\n".repeat(1001)), 422, /over 1,000/],
    ["/slide", form({ input: CASE.toLowerCase(), strict: "true" }), 422, /strict/],
    ["/slide", json({ input: `${CASE}\n`.repeat(10_001) }), 413, /10,000 cases.*raw or multipart/],
    ["/slide", json({ cases: Array(400_000).fill({}) }), 413, /400,000 arrays and objects/],
    ["/slide", json({ input: " ".repeat(4 * MIB) }), 413, /4 MiB.*raw or multipart body takes 32/],
    ["/slide", raw(Buffer.alloc(32 * MIB + 1)), 413, /32 MiB.*command/],
  ])("problem %#: %s", async (path, init, status, detail) => {
    expect(await refusal(path, init)).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  test("refuses an oversized body that has no length", async () => {
    const body = new Blob([Buffer.alloc(33 * MIB, "# comment\n")]).stream();
    expect((await refusal("/slide", raw(body))).status).toBe(413);
  });

  test("answers preflights, and names the allowed methods", async () => {
    const headers = { Origin: "https://example.org", "Access-Control-Request-Method": "POST" };
    const preflight = await call("/slide", { method: "OPTIONS", headers });
    expect([preflight.status, preflight.headers.get("Access-Control-Allow-Origin")]).toEqual([204, "*"]);
    expect((await call("/health")).headers.get("Access-Control-Expose-Headers")).toBe("*");
    expect((await call("/slide", { method: "PUT" })).headers.get("Allow")).toBe("POST, GET, HEAD, OPTIONS");
  });

  describe("solves 24 MB", () => {
    const send = (client, args) => async () => {
      const cwd = scratch({ cases: LARGE });
      const { stdout } = await promisify(execFile)(client, [...args, `${host.url}/api/v1/slide`], {
        cwd,
        maxBuffer: 32 * MIB,
      });
      expect(stdout === LARGE_ANSWERS).toBe(true);
    };
    const urllib =
      "import sys, urllib.request as r; sys.stdout.buffer.write(r.urlopen(sys.argv[1], open('cases', 'rb').read()).read())";

    test("from fetch", async () =>
      expect((await (await call("/slide", raw(LARGE))).text()) === LARGE_ANSWERS).toBe(true));
    test.runIf(has("curl"))("from curl", send("curl", ["-sS", "--data-binary", "@cases"]));
    test.runIf(has("python3"))("from urllib", send("python3", ["-c", urllib]));
  });

  test("describes itself in valid OpenAPI 3.1", async () => {
    const document = await (await call("/openapi.json")).json();
    const validator = new Validator();
    expect(document.paths["/api/v1/grade"].post.security).toEqual([{ token: [] }, {}]);
    expect(await validator.validate(document)).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    const { schema } = document.paths["/api/v1/slide"].post.requestBody.content["application/json"];
    expect(Object.keys(schema.properties)).toEqual(["input", "cases", "strict", "errors"]);
    expect(await (await call("/health")).json()).toEqual({ name: "slide2048", version: document.info.version });
  });
});
