import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import Ajv from "ajv/dist/2020.js";
import { afterAll, beforeAll, expect } from "vitest";

export const PYTHON_WITH_REQUESTS = ["python3", "/usr/bin/python3", "python"].find(
  (python) => spawnSync(python, ["-c", "import importlib.util as u; assert u.find_spec('requests')"]).status === 0,
);

/** A member that the document does not name is a fault too. */
const closed = (_, schema) =>
  schema?.type === "object" && schema.properties && !schema.properties.openapi
    ? { additionalProperties: false, ...schema }
    : schema;

function checkerFor(document) {
  const { paths, components } = JSON.parse(JSON.stringify(document), closed);
  const ajv = new Ajv({ strict: false });
  const validators = new Map();
  return async (method, path, request, response) => {
    const pattern = Object.keys(paths).find((one) => new RegExp(`^${one.replace(/{\w+}/, "[^/]+")}$`).test(path));
    const operation = paths[pattern]?.[method.toLowerCase()];
    if (!operation) return;
    const type = response.headers.get("Content-Type").split(";")[0];
    const { content: usual = {}, "x-other-content": other, headers = {} } = operation.responses[response.status] ?? {};
    const content = response.ok && /format\W+gradescope/.test(request) ? other : { ...other, ...usual };
    expect(Object.keys(content), `${method} ${path} gave ${response.status}`).toContain(type);
    for (const [name] of response.headers)
      if (/^(slide2048-|retry-|www-)/.test(name)) expect(Object.keys(headers).join().toLowerCase()).toContain(name);
    if (!type.endsWith("json")) return;
    const { schema } = content[type];
    if (!validators.has(schema)) validators.set(schema, ajv.compile({ ...schema, components }));
    const validate = validators.get(schema);
    expect(validate(await response.clone().json()), ajv.errorsText(validate.errors)).toBe(true);
  };
}

/** A host for one suite. Every response that `call` gets must be what the OpenAPI document says. */
export function useApi(start) {
  const api = {};
  let check;
  beforeAll(async () => {
    Object.assign(api, await start());
    api.document = await (await fetch(`${api.url}/api/v1/openapi.json`)).json();
    check = checkerFor(api.document);
  });
  afterAll(() => api.stop());

  api.call = async (path, init = {}) => {
    const url = new URL(`${api.url}/api/v1${path}`);
    // If this thread was busy for long, the server has closed the idle connection, and fetch must see that first.
    await sleep(1);
    const response = await fetch(url, init);
    await check(
      init.method ?? "GET",
      url.pathname,
      `${path} ${typeof init.body === "string" ? init.body : `format=${init.body?.get?.("format")}`}`,
      response,
    );
    return response;
  };
  api.read = async (path, init) => (await api.call(path, init)).json();
  return api;
}
