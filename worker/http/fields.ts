import * as v from "valibot";
import {
  type Content,
  cut,
  decodeText,
  type Grid,
  listOf,
  NO_BYTES,
  quote,
  SEED_PATTERN,
  SEED_RULE,
} from "../core/puzzle/index.ts";
import type { RequestBody } from "./body.ts";
import { readForm, readJson } from "./form.ts";
import { Problem } from "./problem.ts";

/** What a route takes. In a query or a form, each is text. */
export type FieldsSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>;

const content = v.custom<Content>(
  (value) => typeof value === "string" || value instanceof Uint8Array,
  "it must be a string, or a form's file",
);

export const file = (description: string) =>
  v.pipe(content, v.description(description), v.metadata({ type: "string", contentMediaType: "text/plain" }));

const isRow = (row: unknown) => Array.isArray(row) && row.every((tile) => typeof tile === "number");

/** Checked in place: valibot's arrays are copies, and a body of grids is large enough once. */
export const grid = v.pipe(
  v.custom<Grid>((rows) => Array.isArray(rows) && rows.every(isRow), "it must be an array of rows of numbers"),
  v.metadata({ type: "array", items: { type: "array", items: { type: "integer" } } }),
);

/** As Python, an HTML checkbox and a bare `?strict` spell them, in any letter case. */
const YES = /^(true|on|1|)$/i;
const NO = /^(false|off|0)$/i;

export const flag = (description: string, otherwise = false) =>
  v.optional(
    v.pipe(
      v.custom<boolean | string | number>(
        (value) =>
          ["boolean", "string", "number"].includes(typeof value) && (YES.test(`${value}`) || NO.test(`${value}`)),
        "it must be true or false",
      ),
      v.description(description),
      v.metadata({ type: "boolean" }),
      v.transform((value) => YES.test(`${value}`)),
    ),
    otherwise,
  );

export const choice = <const Options extends readonly string[]>(options: Options, description: string) =>
  v.pipe(v.picklist(options, `it must be ${listOf(options, "or")}`), v.description(description));

export const strict = flag("Refuse what is outside the challenge or not canonical");

export const seed = v.optional(
  v.pipe(
    v.union([v.string(), v.number()], "it must be a string"),
    v.description("Picks the suite's cases: the same seed gives the same bytes"),
    v.transform(String),
    v.regex(SEED_PATTERN, SEED_RULE),
  ),
);

export const isFile = (schema: v.GenericSchema): boolean => v.is(schema, NO_BYTES);

/** A name that starts with "_" is left alone, for clients that defeat caches with one. */
function queryOf(request: Request): Record<string, string> {
  const { url } = request;
  if (!url.includes("?")) return {};
  const entries = [...new URL(url).searchParams].filter(([name]) => !name.startsWith("_"));
  const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
  if (twice) throw new Problem(400, `The field ${quote(twice[0])} is given twice.`);
  return Object.fromEntries(entries);
}

export const readQuery = <Schema extends FieldsSchema>(request: Request, schema: Schema): v.InferOutput<Schema> =>
  validate(schema, queryOf(request));

const ALTERNATIVES = [
  ["input", "expected"],
  ["input", "suite"],
  ["source", "output"],
  ["output", "source"],
];

/** An HTML form sends a box that was left empty, so an empty option is an absent one. */
function fieldsOfForm(form: Map<string, Uint8Array>, { entries }: FieldsSchema): [string, unknown][] {
  return [...form].flatMap(([name, upload]): [string, unknown][] => {
    if (!Object.hasOwn(entries, name) || isFile(entries[name])) return [[name, upload]];
    const text = decodeText(upload);
    return text === "" && !v.is(entries[name], "") ? [] : [[name, text]];
  });
}

/** The same for a text box that has another in its place, such as a key in place of the cases. */
function dropUnusedBoxes(form: Map<string, Uint8Array>): void {
  for (const [box, other] of ALTERNATIVES) if (form.get(box)?.length === 0 && form.get(other)?.length) form.delete(box);
}

const fieldsOfJson = (json: object, { entries }: FieldsSchema) =>
  Object.entries(json).filter(([name, value]) => value !== null || !Object.hasOwn(entries, name));

/** The fields of the body and of the query. */
export async function readFields<Schema extends FieldsSchema>(
  body: RequestBody,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const kind = await body.kind();
  if (kind === "raw") {
    const fields = listOf(Object.keys(schema.entries));
    throw new Problem(415, `Send JSON, multipart/form-data (curl -F) or a URL-encoded form. The fields are ${fields}.`);
  }
  const query = queryOf(body.request);
  const validateWithQuery = (fields: [string, unknown][]) =>
    validate(schema, { ...query, ...Object.fromEntries(fields) });
  if (kind === "json") return validateWithQuery(fieldsOfJson(await readJson(body), schema));
  const form = await readForm(body, kind);
  // In a multipart body, an empty file is more likely a mistake.
  if (kind === "url-encoded") dropUnusedBoxes(form);
  return validateWithQuery(fieldsOfForm(form, schema));
}

function validate<Schema extends FieldsSchema>(schema: Schema, fields: object): v.InferOutput<Schema> {
  const known = Object.keys(schema.entries);
  const unknown = Object.keys(fields).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Problem(400, `There is no field ${quote(unknown)}; use ${listOf(known, "or")}.`);

  const result = v.safeParse(schema, fields, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue) ?? "";
  const cause = issue.input === undefined ? "is missing" : `is wrong: ${cut(issue.message, 200)}`;
  const path = field.replace(/\.(\d+)/g, "[$1]");
  throw new Problem(400, `The field ${quote(field)} ${cause}.`, { members: { field, path } });
}
