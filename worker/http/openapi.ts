import { type ConversionConfig, toJsonSchema, toJsonSchemaDefs } from "@valibot/to-json-schema";
import * as v from "valibot";
import { description, license, name, version } from "../../package.json";
import { type FieldsSchema, isFile } from "./fields.ts";
import { LIMITS_IN_WORDS } from "./limits.ts";
import type { ProblemStatus } from "./problem.ts";
import { NAMED_SCHEMAS, problem } from "./responses.ts";
import { API_ROOT, type Route } from "./route.ts";

const MEANINGS: Partial<Record<ProblemStatus, string>> = {
  400: "A field is unknown, missing or wrong",
  401: "The operator's bearer token is missing or wrong",
  404: "There is no such thing",
  413: "Over a limit; `detail` names the form that takes more",
  415: "The body is a raw file, and this route needs fields",
  422: "The cases cannot be used, or the code gets no score; `detail` says why, and `issues` where",
  429: "Too many requests; see `Retry-After`",
  503: "Busy with other large requests, or this one was too slow; see `Retry-After`",
};
const RETRY_AFTER = { "Retry-After": "The seconds to wait" };
const HEADERS_OF: Partial<Record<ProblemStatus, Record<string, string>>> = {
  401: { "WWW-Authenticate": "Asks for a bearer token" },
  429: RETRY_AFTER,
  503: RETRY_AFTER,
};

const CONVERSION: ConversionConfig = {
  target: "draft-2020-12",
  typeMode: "input",
  // A custom check cannot be converted, so it describes itself in its metadata.
  overrideSchema: ({ valibotSchema }) => (valibotSchema.type === "custom" ? {} : undefined),
  overrideAction: ({ valibotAction, jsonSchema }) =>
    "metadata" in valibotAction ? { ...jsonSchema, ...(valibotAction.metadata as object) } : undefined,
  overrideRef: ({ referenceId }) => `#/components/schemas/${referenceId}`,
};

function schemaOf(schema: v.GenericSchema): object {
  const { $schema, $defs, ...converted } = toJsonSchema(schema, { ...CONVERSION, definitions: NAMED_SCHEMAS });
  return converted;
}

const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** Data, such as a list of cases, can come only in JSON. */
const isText = (schema: v.GenericSchema) => !v.is(schema, []);

function parametersOf({ method, parameters = {}, fields, example }: Route): object[] {
  const inPath = Object.entries(parameters).map(([name, schema]) => ({
    name,
    in: "path",
    required: true,
    schema: schemaOf(schema),
    example: example?.[name],
  }));
  const inQuery = Object.entries(fields?.entries ?? {})
    .filter(([, schema]) => isText(schema) && !isFile(schema))
    .map(([name, schema]) => ({
      name,
      in: "query",
      required: method === "GET" && schema.type !== "optional",
      schema: schemaOf(schema),
      example: method === "GET" ? example?.[name] : undefined,
    }));
  return [...inPath, ...inQuery];
}

function requestBodyOf(fields: FieldsSchema, { takesRawBody, example }: Route): object {
  // `cases: false` says that a form has none. Otherwise a typed client would accept wrong `cases`, as a form.
  const properties = mapValues(fields.entries, (schema) => isText(schema) && schemaOf(schema));
  const form = { schema: { ...schemaOf(fields), properties }, example };
  const content = {
    "application/json": { schema: schemaOf(fields), example },
    "multipart/form-data": form,
    "application/x-www-form-urlencoded": form,
    "text/plain": takesRawBody ? { schema: { type: "string" }, example: example?.input } : undefined,
  };
  return { required: true, content };
}

const contentOf = (gives: Route["gives"]) => mapValues(gives, (schema) => ({ schema: schemaOf(schema) }));

const responseOf = (meaning: string | undefined, gives: Route["gives"], headers?: Route["headers"]) => ({
  description: meaning,
  headers: headers && mapValues(headers, (text) => ({ description: text, schema: { type: "string" } })),
  content: contentOf(gives),
});

function operationOf(route: Route): object {
  const { id, summary, description, method, fields, gives, givesOtherwise, headers, problems = [] } = route;
  const statuses: ProblemStatus[] = [...problems];
  if (fields) statuses.push(400);
  if (method === "POST") statuses.push(413, 503);
  const refusals = statuses.map((status) => [
    status,
    responseOf(MEANINGS[status], { "application/problem+json": problem }, HEADERS_OF[status]),
  ]);
  return {
    operationId: id,
    summary,
    description,
    // The empty choice stands for a deployment with no token.
    security: statuses.includes(401) ? [{ token: [] }, {}] : undefined,
    parameters: parametersOf(route),
    requestBody: method === "POST" && fields ? requestBodyOf(fields, route) : undefined,
    responses: {
      200: { ...responseOf(summary, gives, headers), "x-other-content": givesOtherwise && contentOf(givesOtherwise) },
      ...Object.fromEntries(refusals),
    },
  };
}

function describe(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = API_ROOT + route.path;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const token = { type: "http", scheme: "bearer", description: "Needed only if the operator has set GRADE_TOKEN" };
  return {
    openapi: "3.1.0",
    info: { title: name, version, description, license: { name: license, identifier: license } },
    "x-limits": LIMITS_IN_WORDS,
    paths,
    components: { schemas: toJsonSchemaDefs(NAMED_SCHEMAS, CONVERSION), securitySchemes: { token } },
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
