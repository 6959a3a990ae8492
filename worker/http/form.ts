// The three ways in which a body holds fields: URL-encoded, JSON and multipart.

import { getMultipartBoundary, parseMultipart } from "@remix-run/multipart-parser";
import { decodeText, fromUtf8, joinBytes, quote, SPACE, startsWithDirection, toUtf8 } from "../core/puzzle/index.ts";
import type { RequestBody } from "./body.ts";
import { MAX_BODY_BYTES, MAX_JSON_BRACKETS, MAX_JSON_DEPTH, tooManyBrackets } from "./limits.ts";
import { Problem } from "./problem.ts";

const [AMPERSAND, EQUALS, PLUS, PERCENT] = toUtf8("&=+%");
const MAX_NAME_BYTES = 256;
/** By byte, its value as a hexadecimal digit, or -1. */
const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

/**
 * A form starts with a name and "=". So may the title of a raw file, but then a line of cases follows, while a form is
 * one line. `curl -d "input=$(cat FILE)"` keeps its line ends, and has a board on its first line.
 */
export function isUrlEncoded(start: Uint8Array): boolean {
  if (!/^[\w.-]+=/.test(fromUtf8(start.subarray(0, MAX_NAME_BYTES)))) return false;
  const text = fromUtf8(start);
  return !/[\r\n]/.test(text.trimEnd()) || /^(input|actual|expected|output)=[^\r\n|]*\|/.test(text);
}

/** It overwrites the bytes. A "%" that starts no escape stands for itself. */
function decode(bytes: Uint8Array): Uint8Array {
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    const isEscape = byte === PERCENT && at + 2 < bytes.length && (HEX[bytes[at + 1]] | HEX[bytes[at + 2]]) >= 0;
    bytes[length++] = isEscape ? 16 * HEX[bytes[++at]] + HEX[bytes[++at]] : byte === PLUS ? SPACE : byte;
  }
  return bytes.subarray(0, length);
}

function endOfPart(bytes: Uint8Array, separator: number, start = 0): number {
  const end = bytes.indexOf(separator, start);
  return end < 0 ? bytes.length : end;
}

type Field = [name: string, value: Uint8Array];

/** Decodes in place. URLSearchParams would hold a body several times over, and spoil a file that is not UTF-8. */
export function* urlEncodedFields(body: Uint8Array): Generator<Field> {
  for (let start = 0; start < body.length; start++) {
    if (body[start] === AMPERSAND) continue;
    const field = body.subarray(start, endOfPart(body, AMPERSAND, start));
    const nameEnd = endOfPart(field, EQUALS);
    if (nameEnd > MAX_NAME_BYTES)
      throw new Problem(400, `A field's name is over ${MAX_NAME_BYTES} bytes. In a value, write "&" as %26.`);
    yield [fromUtf8(decode(field.subarray(0, nameEnd))), decode(field.subarray(nameEnd + 1))];
    start += field.length;
  }
}

const MAX_FIELDS = 32;

/** A raw file may have a title such as {"week": 3}, but then a line of cases follows, which JSON cannot hold. */
export const isJsonObject = (start: Uint8Array): boolean =>
  /^\s*\{\s*"/.test(decodeText(start.subarray(0, MAX_NAME_BYTES))) &&
  !decodeText(start)
    .split(/[\r\n]/)
    .some(startsWithDirection);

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
    throw new Problem(400, `The body is not valid JSON: ${(error as Error).message}.`);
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
