import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { description, license, name, version } from "../../package.json";
import { type FieldsSchema, isFile } from "./fields.ts";
import type { ProblemStatus } from "./problem.ts";
import { problem } from "./responses.ts";
import { API_ROOT, type Route } from "./route.ts";

const MEANINGS: Partial<Record<ProblemStatus, string>> = {
  400: "A field is unknown, missing or wrong",
  401: "The operator's bearer token is missing or wrong",
  404: "There is no such thing",
  413: "Over a limit; `detail` names the form that takes more",
  415: "The body is neither JSON nor multipart",
  422: "The cases cannot be used; `detail` says why, and `issues` where",
  429: "Too many requests; see Retry-After",
};

function schemaOf(schema: v.GenericSchema): object {
  const { $schema, ...converted } = toJsonSchema(schema, {
    target: "draft-2020-12",
    typeMode: "input",
    // A custom check cannot be converted, so it describes itself in its metadata.
    overrideSchema: ({ valibotSchema }) => (valibotSchema.type === "custom" ? {} : undefined),
    overrideAction: ({ valibotAction, jsonSchema }) =>
      "metadata" in valibotAction ? { ...jsonSchema, ...(valibotAction.metadata as object) } : undefined,
  });
  return converted;
}

function parametersOf({ method, path, fields }: Route): object[] {
  const inPath = Array.from(path.matchAll(/{(\w+)}/g), ([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(fields?.entries ?? {})
    .filter(([name, schema]) => method === "GET" || !(isFile(schema) || name === "cases"))
    .map(([name, schema]) => ({
      name,
      in: "query",
      required: method === "GET" && schema.type !== "optional",
      schema: schemaOf(schema),
    }));
  return [...inPath, ...inQuery];
}

function requestBodyOf(fields: FieldsSchema, takesRawBody = false): object {
  const schema = schemaOf(fields);
  const raw = takesRawBody ? { "text/plain": { schema: { type: "string" } } } : {};
  return { required: true, content: { ...raw, "application/json": { schema }, "multipart/form-data": { schema } } };
}

function operationOf(route: Route): object {
  const { id, summary, description, method, fields, gives, problems = [] } = route;
  const content = Object.entries(gives).map(([type, schema]) => [type, { schema: schemaOf(schema) }]);
  const refusals = [...(fields ? [400 as const] : []), ...problems].map((status) => [
    status,
    {
      description: MEANINGS[status],
      content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
    },
  ]);
  return {
    operationId: id,
    summary,
    description,
    parameters: parametersOf(route),
    requestBody: method === "POST" && fields ? requestBodyOf(fields, route.takesRawBody) : undefined,
    responses: { 200: { description: summary, content: Object.fromEntries(content) }, ...Object.fromEntries(refusals) },
  };
}

function describe(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = API_ROOT + route.path;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: name, version, description, license: { name: license, identifier: license } },
    paths,
    components: { schemas: { Problem: schemaOf(problem) } },
  };
}

/** The given routes, and one more that describes them all. */
export function withOpenApi(routes: Route[]): Route[] {
  let document: object | undefined;
  const all: Route[] = [
    ...routes,
    {
      method: "GET",
      path: "/openapi.json",
      id: "openApi",
      summary: "This description of the API",
      gives: { "application/json": v.looseObject({ openapi: v.string() }) },
      handle(context) {
        document ??= describe(all);
        return context.json(document);
      },
    },
  ];
  return all;
}
