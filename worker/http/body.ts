import { getMultipartBoundary, parseMultipart } from "@remix-run/multipart-parser";
import { decodeText, joinBytes, quote } from "../core/puzzle/index.ts";
import { MAX_BODY_BYTES, MAX_JSON_BRACKETS, MAX_JSON_DEPTH, tooManyBrackets } from "./limits.ts";
import { Problem } from "./problem.ts";
import type { RequestBody } from "./request-body.ts";
import { type Field, urlEncodedFields } from "./url-encoded.ts";

const MAX_FIELDS = 32;

/** JSON.parse takes up to 100 bytes for each bracket, so they are counted first. */
function refuseCostlyNesting(json: string): void {
  for (let at = 0, depth = 0, brackets = 0, isInString = false; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (++depth > MAX_JSON_DEPTH)
        throw new Problem(400, `The JSON is nested more than ${MAX_JSON_DEPTH} levels deep.`);
      if (++brackets > MAX_JSON_BRACKETS) throw tooManyBrackets();
    }
  }
}

export async function readJson(body: RequestBody): Promise<object> {
  const json = decodeText(await body.whole());
  refuseCostlyNesting(json);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new Problem(400, `The Content-Type says JSON, and the body is not: ${(error as Error).message}.`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new Problem(400, "A JSON body must be an object that holds the fields.");
}

function* multipartFields(bytes: Uint8Array, type: string): Generator<Field> {
  try {
    const boundary = getMultipartBoundary(type);
    if (!boundary) throw new Error("its Content-Type names no boundary");
    for (const { name = "", filename, size, content } of parseMultipart(bytes, {
      boundary,
      maxFileSize: MAX_BODY_BYTES,
    })) {
      const isNoFileChosen = filename === "" && size === 0;
      if (!isNoFileChosen) yield [name, joinBytes(content)];
    }
  } catch (error) {
    throw new Problem(400, `The multipart body cannot be read: ${(error as Error).message}.`);
  }
}

export async function readForm(body: RequestBody, kind: "multipart" | "url-encoded"): Promise<Map<string, Uint8Array>> {
  const bytes = await body.whole();
  const fields = new Map<string, Uint8Array>();
  for (const [name, value] of kind === "multipart" ? multipartFields(bytes, body.type) : urlEncodedFields(bytes)) {
    if (fields.has(name)) throw new Problem(400, `The field ${quote(name)} is given twice.`);
    if (fields.size === MAX_FIELDS) throw new Problem(400, `The form has more than ${MAX_FIELDS} fields.`);
    fields.set(name, value);
  }
  return fields;
}
