// The parts of the OpenAPI document that the page draws, and each route's example as code.

export interface Schema {
  $ref?: string;
  type?: string;
  enum?: string[];
  anyOf?: Schema[];
  description?: string;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Parameter {
  name: string;
  in?: "path" | "query";
  required: boolean;
  schema: Schema;
  example?: string;
}

interface DocumentedResponse {
  description: string;
  headers?: Record<string, { description: string }>;
  content: Record<string, { schema: Schema }>;
}

export interface Operation {
  method: string;
  path: string;
  operationId: string;
  summary: string;
  description?: string;
  security?: object[];
  parameters: Parameter[];
  requestBody?: {
    content: {
      "application/json": { schema: Schema; example: Record<string, string> };
      "text/plain"?: { example: string };
    };
  };
  responses: Record<string, DocumentedResponse>;
}

export interface ApiDocument {
  "x-limits": Record<string, string>;
  paths: Record<string, Record<string, Omit<Operation, "method" | "path">>>;
  components: { schemas: Record<string, Schema> };
}

export const operationsIn = ({ paths }: ApiDocument): Operation[] =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );

/** Of several choices, the first is the usual one. */
export function resolve(schema: Schema, document: ApiDocument): Schema {
  const named = schema.$ref && document.components.schemas[schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1)];
  return named || (schema.anyOf ? resolve(schema.anyOf[0], document) : schema);
}

export function fieldsOf({ parameters, requestBody }: Operation): Parameter[] {
  const body = requestBody?.content["application/json"].schema;
  if (!body) return parameters;
  return Object.entries(body.properties ?? {}).map(([name, schema]) => ({
    name,
    schema,
    required: body.required?.includes(name) ?? false,
  }));
}

export interface ExampleCall {
  url: string;
  /** The query of a GET, or the form of a POST. */
  fields: Record<string, string>;
  /** In place of a form. */
  file?: string;
  isPost: boolean;
}

export function exampleOf({ method, path, parameters, requestBody }: Operation, origin: string): ExampleCall {
  const given = parameters.flatMap(({ name, example, in: place }) => (example ? { name, example, place } : []));
  const url = origin + path.replace(/{(\w+)}/g, (_, name) => given.find((one) => one.name === name)?.example ?? "");
  const query = given.filter(({ place }) => place === "query").map(({ name, example }) => [name, example]);
  const file = requestBody?.content["text/plain"]?.example;
  const form = file ? {} : requestBody?.content["application/json"].example;
  return { url, fields: form ?? Object.fromEntries(query), file, isPost: method === "POST" };
}

export function send({ url, fields, file, isPost }: ExampleCall): Promise<Response> {
  const form = new URLSearchParams(fields);
  return isPost ? fetch(url, { method: "POST", body: file ?? form }) : fetch(`${url}?${form}`);
}

const literal = (text: string) => JSON.stringify(text);
const shellWord = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** An object in JavaScript, and a dictionary in Python. Empty if there are no fields. */
function objectOf(fields: ExampleCall["fields"], indent: string): string {
  const lines = Object.entries(fields).map(([name, value]) => `${indent}${literal(name)}: ${literal(value)},\n`);
  return lines.length > 0 ? `{\n${lines.join("")}}` : "";
}

function curl({ url, fields, file, isPost }: ExampleCall): string {
  const data = Object.entries(fields).map(([name, value]) => `--data-urlencode ${shellWord(`${name}=${value}`)}`);
  const start = `curl ${!isPost && data.length > 0 ? "--get " : ""}${url}`;
  return [start, ...(file ? [`--data-binary ${shellWord(file)}`] : data)].join(" \\\n  ");
}

function python({ url, fields, file, isPost }: ExampleCall): string {
  const data = file ? literal(file) : objectOf(fields, "    ");
  const argument = data && `, ${isPost ? "data" : "params"}=data`;
  const call = `response = requests.${isPost ? "post" : "get"}(${literal(url)}${argument})`;
  return `import requests\n\n${data && `data = ${data}\n`}${call}\nprint(response.text)`;
}

function javaScript({ url, fields, file, isPost }: ExampleCall): string {
  const object = objectOf(fields, "  ");
  const data = file ? literal(file) : object && `new URLSearchParams(${object})`;
  const target = isPost
    ? `${literal(url)}, { method: "POST", body: data }`
    : `${data ? `${literal(`${url}?`)} + data` : literal(url)}`;
  return `${data && `const data = ${data};\n`}const response = await fetch(${target});\nconsole.log(await response.text());`;
}

export const SNIPPETS = { curl, Python: python, JavaScript: javaScript };
export type SnippetLanguage = keyof typeof SNIPPETS;
