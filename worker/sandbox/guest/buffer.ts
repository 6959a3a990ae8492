import { MissingFeature, partial } from "./missing.ts";

const PIECE = 8192;

function isUtf8(encoding = "utf8"): boolean {
  if (!/^(utf-?8|ascii|latin1|binary)$/i.test(encoding)) throw new MissingFeature(`the encoding ${encoding}`);
  return /^u/i.test(encoding);
}

function encode(text: string, encoding?: string): Uint8Array {
  const binary = isUtf8(encoding) ? unescape(encodeURIComponent(text)) : text;
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

export class Bytes extends Uint8Array {
  override toString(encoding?: string, start = 0, end = this.length): string {
    const bytes = this.subarray(start, end);
    let binary = "";
    for (let at = 0; at < bytes.length; at += PIECE)
      binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE));
    return isUtf8(encoding || undefined) && /[\x80-\xff]/.test(binary) ? decodeURIComponent(escape(binary)) : binary;
  }

  override slice(start?: number, end?: number): Bytes {
    return this.subarray(start, end) as Bytes;
  }

  override indexOf(value: number | string, from?: number): number {
    const sought = typeof value === "number" ? [value] : encode(value);
    let at = super.indexOf(sought[0], from);
    while (at >= 0 && sought.some((byte, step) => this[at + step] !== byte)) at = super.indexOf(sought[0], at + 1);
    return at;
  }

  override includes(value: number | string, from?: number): boolean {
    return this.indexOf(value, from) >= 0;
  }

  copy(target: Uint8Array, at = 0, start = 0, end = this.length): number {
    const bytes = this.subarray(start, Math.min(end, start + target.length - at));
    target.set(bytes, at);
    return bytes.length;
  }

  write(text: string, offset = 0): number {
    const bytes = encode(text).subarray(0, this.length - offset);
    this.set(bytes, offset);
    return bytes.length;
  }
}

partial("Buffer.prototype", Bytes.prototype);

const from = (value: string | ArrayLike<number>, encoding?: string) =>
  new Bytes(typeof value === "string" ? encode(value, encoding) : value);
const alloc = (size: number) => new Bytes(size);

function concat(parts: Uint8Array[]): Bytes {
  const joined = alloc(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Old programs call it, with or without `new`. */
function construct(value: string | number | ArrayLike<number>, encoding?: string): Bytes {
  return typeof value === "number" ? alloc(value) : from(value, encoding);
}

export const Buffer = partial(
  "Buffer",
  Object.assign(construct, {
    prototype: Bytes.prototype,
    from,
    alloc,
    allocUnsafe: alloc,
    concat,
    byteLength: (text: string) => from(text).length,
    isBuffer: (value: unknown) => value instanceof Bytes,
  }),
);

export class TextDecoder {
  decode(bytes: ArrayLike<number> = []): string {
    return from(bytes).toString();
  }
}

export class TextEncoder {
  encode(text = ""): Uint8Array {
    return encode(text);
  }
}
