// application/x-www-form-urlencoded, as bytes. URLSearchParams would hold a body several times over, and would spoil
// a file that is not UTF-8.
import { fromUtf8, SPACE, toUtf8 } from "../core/puzzle/index.ts";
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

export type Field = [name: string, value: Uint8Array];

/** Each value is decoded where it lies in the body. */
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
