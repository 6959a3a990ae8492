import { MissingFeature, partial } from "./host.ts";

const PIECE = 8192;

/** It throws for an encoding that is not here. */
export function isUtf8(encoding = "utf8"): boolean {
  if (!/^(utf-?8|ascii|latin1|binary)$/i.test(encoding)) throw new MissingFeature(`the encoding ${encoding}`);
  return /^u/i.test(encoding);
}

function encode(text: string, encoding?: string): Uint8Array {
  const binary = isUtf8(encoding) ? unescape(encodeURIComponent(text)) : text;
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

type BytesLike = number | string | Uint8Array;

/** `rest` is the call's other arguments. Any of them may be an encoding. */
function bytesOf(value: BytesLike, rest: unknown[]): Uint8Array {
  if (rest.some((one) => typeof one === "string")) throw new MissingFeature("an encoding to search or fill a Buffer");
  return typeof value === "string" ? encode(value) : typeof value === "number" ? Uint8Array.of(value) : value;
}

function decodeUtf8(binary: string): string {
  try {
    return decodeURIComponent(escape(binary));
  } catch {
    throw new MissingFeature("decoding bytes that are not UTF-8");
  }
}

export class Bytes extends Uint8Array {
  override toString(encoding?: string, start = 0, end = this.length): string {
    const bytes = this.subarray(start, end);
    let binary = "";
    for (let at = 0; at < bytes.length; at += PIECE)
      binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE));
    if (isUtf8(encoding || undefined)) return /[\x80-\xff]/.test(binary) ? decodeUtf8(binary) : binary;
    if (/ascii/i.test(encoding ?? "") && /[\x80-\xff]/.test(binary)) throw new MissingFeature("high bytes as ASCII");
    return binary;
  }

  override toLocaleString(): string {
    return this.toString();
  }

  toJSON(): object {
    return { type: "Buffer", data: [...this] };
  }

  override slice(start?: number, end?: number): Bytes {
    return this.subarray(start, end) as Bytes;
  }

  override indexOf(value: BytesLike, from?: number, encoding?: string): number {
    const sought = bytesOf(value, [from, encoding]);
    if (sought.length === 0) throw new MissingFeature("searching a Buffer for nothing");
    let at = super.indexOf(sought[0], from);
    while (at >= 0 && sought.some((byte, step) => this[at + step] !== byte)) at = super.indexOf(sought[0], at + 1);
    return at;
  }

  override lastIndexOf(value: BytesLike, from = this.length, encoding?: string): number {
    const sought = bytesOf(value, [from, encoding]);
    let at = Math.min(from < 0 ? this.length + from : from, this.length - sought.length);
    while (at >= 0 && sought.some((byte, step) => this[at + step] !== byte)) at--;
    return Math.max(at, -1);
  }

  override fill(value: BytesLike, start = 0, end = this.length, encoding?: string): this {
    const pattern = bytesOf(value, [start, end, encoding]);
    if (pattern.length <= 1) return super.fill(pattern[0], start, end);
    for (let at = start; at < end; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  override includes(value: BytesLike, from?: number, encoding?: string): boolean {
    return this.indexOf(value, from, encoding) >= 0;
  }

  copy(target: Uint8Array, at = 0, start = 0, end = this.length): number {
    const bytes = this.subarray(start, Math.min(end, start + target.length - at));
    target.set(bytes, at);
    return bytes.length;
  }

  write(text: string, ...rest: (number | string)[]): number {
    const [offset = 0, length = this.length] = rest.filter((one) => typeof one === "number");
    const encoding = rest.find((one) => typeof one === "string");
    const bytes = encode(text, encoding).subarray(0, Math.min(length, this.length - offset));
    this.set(bytes, offset);
    return bytes.length;
  }
}

partial("Buffer.prototype", Bytes.prototype);

function from(value: string | ArrayLike<number> | ArrayBuffer, how?: string | number, length?: number): Bytes {
  if (value instanceof ArrayBuffer) return new Bytes(value, Number(how ?? 0), length);
  return new Bytes(typeof value === "string" ? encode(value, how as string) : value);
}

const alloc = (size: number, fill?: BytesLike, encoding?: string) =>
  fill ? new Bytes(size).fill(typeof fill === "string" ? encode(fill, encoding) : fill) : new Bytes(size);

function concat(parts: Uint8Array[], length = parts.reduce((size, part) => size + part.length, 0)): Bytes {
  const joined = alloc(length);
  let at = 0;
  for (const part of parts) at += Bytes.prototype.copy.call(part, joined, at);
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
    byteLength: (value: string | ArrayBufferView, encoding?: string) =>
      (typeof value === "string" ? encode(value, encoding) : value).byteLength,
    isBuffer: (value: unknown) => value instanceof Bytes,
  }),
);

export class TextDecoder {
  constructor(encoding?: string) {
    // Only ASCII text is ever read, which is the same in all that are here.
    isUtf8(encoding);
  }

  decode(data: ArrayBufferView<ArrayBuffer> | ArrayBuffer = new ArrayBuffer(0)): string {
    const bytes = ArrayBuffer.isView(data) ? from(data.buffer, data.byteOffset, data.byteLength) : from(data);
    return bytes.toString().replace(/^\uFEFF/, "");
  }
}

export class TextEncoder {
  encode(text = ""): Uint8Array {
    return encode(text);
  }
}
partial("TextDecoder", TextDecoder.prototype);
partial("TextEncoder", TextEncoder.prototype);
