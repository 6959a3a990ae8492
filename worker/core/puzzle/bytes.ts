/** A file's content: text, bytes, or bytes in pieces. */
export type Content = string | Uint8Array | Iterable<Uint8Array>;

export const LF = 0x0a;
export const CR = 0x0d;
/** Old Windows tools end a file with it. */
export const CTRL_Z = 0x1a;
export const SPACE = 0x20;
export const ZERO = 0x30;
export const BAR = 0x7c;

const NO_BREAK_SPACE = 0xa0;

export const NO_BYTES = new Uint8Array();

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: false, ignoreBOM: true });

export const toUtf8 = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text) as Uint8Array<ArrayBuffer>;

/** A no-break space in Windows-1252 is read too: it is the only byte of that encoding that a case can hold. */
export function fromUtf8(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  return text.includes("\ufffd") && bytes.includes(NO_BREAK_SPACE) ? decoder.decode(withUtf8Spaces(bytes)) : text;
}

function withUtf8Spaces(bytes: Uint8Array): Uint8Array {
  const fixed = new Uint8Array(2 * bytes.length);
  let length = 0;
  let isInCharacter = false;
  for (const byte of bytes) {
    // In UTF-8 the same byte can end a longer character, but it never starts one.
    if (byte === NO_BREAK_SPACE && !isInCharacter) fixed[length++] = 0xc2;
    else isInCharacter = byte >= 0x80;
    fixed[length++] = byte;
  }
  return fixed.subarray(0, length);
}

/** The length that UTF-8 would have as a string. */
export function lengthAsText(bytes: Uint8Array): number {
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const continuesCharacter = bytes[at] >> 6 === 0b10;
    // A character of four bytes, such as an emoji, has a length of 2.
    if (!continuesCharacter) length += bytes[at] >= 0xf0 ? 2 : 1;
  }
  return length;
}

export const isLineEnd = (byte: number): boolean => byte === LF || byte === CR;

/** Where the line that holds `from` ends: at its CR or LF, or at the end of the bytes. */
export function findLineEnd(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && !isLineEnd(bytes[at])) at++;
  return at;
}

/** Where the next line starts, given where this one ends. */
export const skipLineEnd = (bytes: Uint8Array, end: number): number =>
  end + 1 < bytes.length && bytes[end] === CR && bytes[end + 1] === LF ? end + 2 : end + 1;

export function chunksOf(content: Content): Iterable<Uint8Array> {
  if (typeof content === "string") return [toUtf8(content)];
  return content instanceof Uint8Array ? [content] : content;
}

/** Chunks short enough that a reader can give up between them without having done much. */
export function* slicesOf(content: Content): Generator<Uint8Array> {
  const length = 256 * 1024;
  for (const chunk of chunksOf(content)) {
    for (let at = 0; at < chunk.length; at += length) yield chunk.subarray(at, at + length);
  }
}

export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

interface Encoding {
  /** In words, for a message. */
  name: string;
  /** How a file starts; "." is any byte but 0. */
  start: (number | ".")[];
  /** The byte order mark's length. */
  mark?: number;
  label?: "utf-16le" | "utf-16be";
  /** Set for a file that is no text that we read. */
  advice?: string;
}

const PLAIN: Encoding = { name: "UTF-8", start: [] };
const SAVE_AS_TEXT = "save it as plain text or CSV";
const ENCODINGS: Encoding[] = [
  { name: "UTF-8 with a byte order mark", start: [0xef, 0xbb, 0xbf], mark: 3 },
  { name: "UTF-32", start: [0xff, 0xfe, 0, 0], advice: "save it as UTF-8" },
  { name: "UTF-32", start: [0, 0, 0xfe, 0xff], advice: "save it as UTF-8" },
  { name: "UTF-16", start: [0xff, 0xfe], mark: 2, label: "utf-16le" },
  { name: "UTF-16", start: [0xfe, 0xff], mark: 2, label: "utf-16be" },
  { name: "a zip archive, perhaps a workbook or a document", start: [0x50, 0x4b, 3, 4], advice: SAVE_AS_TEXT },
  { name: "an Office document", start: [0xd0, 0xcf, 0x11, 0xe0], advice: SAVE_AS_TEXT },
  { name: "a PDF", start: [...toUtf8("%PDF")], advice: SAVE_AS_TEXT },
  { name: "rich text (RTF)", start: [...toUtf8("{\\rt")], advice: SAVE_AS_TEXT },
  { name: "compressed with gzip", start: [0x1f, 0x8b], advice: "unpack it first" },
  { name: "UTF-16", start: [".", 0, ".", 0], label: "utf-16le" },
  { name: "UTF-16", start: [0, ".", 0, "."], label: "utf-16be" },
];
const SNIFF_LENGTH = 4;

export const sniff = (head: Uint8Array): Encoding =>
  ENCODINGS.find(({ start }) => start.every((byte, at) => (byte === "." ? head[at] > 0 : head[at] === byte))) ?? PLAIN;

/** Turns a file, arriving in chunks cut anywhere, into UTF-8 with no byte order mark. */
export class Decoder {
  encoding = PLAIN;
  /** The first bytes, until there are enough to tell the encoding. */
  private head: Uint8Array | undefined = NO_BYTES;
  private utf16: InstanceType<typeof TextDecoder> | undefined;

  get isPlain(): boolean {
    return this.encoding === PLAIN;
  }

  decode(chunk: Uint8Array, isLast = false): Uint8Array {
    let bytes = chunk;
    if (this.head) {
      if (this.head.length > 0) bytes = joinBytes([this.head, chunk]);
      if (bytes.length < SNIFF_LENGTH && !isLast) {
        this.head = new Uint8Array(bytes);
        return NO_BYTES;
      }
      this.head = undefined;
      this.encoding = sniff(bytes);
      if (this.encoding.label) this.utf16 = new TextDecoder(this.encoding.label, { fatal: false, ignoreBOM: true });
      bytes = bytes.subarray(this.encoding.mark ?? 0);
    }
    return this.utf16 ? toUtf8(this.utf16.decode(bytes, { stream: !isLast })) : bytes;
  }

  end(): Uint8Array {
    return this.decode(NO_BYTES, true);
  }
}

/** A whole file as UTF-8 with no byte order mark. */
export function decodeBytes(content: Content): Uint8Array {
  const chunks = [...chunksOf(content)].filter((chunk) => chunk.length > 0);
  const head = joinBytes(chunks.slice(0, SNIFF_LENGTH).map((chunk) => chunk.subarray(0, SNIFF_LENGTH)));
  const { label, mark } = sniff(head);
  if (!label) return joinBytes(chunks).subarray(mark);

  // Two bytes of UTF-16 become at most three. Each piece goes straight into place, so the pieces never pile up.
  const bytes = new Uint8Array(chunks.reduce((room, chunk) => room + 3 * Math.ceil(chunk.length / 2), 0));
  const decoder = new Decoder();
  let length = 0;
  const append = (piece: Uint8Array) => {
    bytes.set(piece, length);
    length += piece.length;
  };
  for (const slice of slicesOf(chunks)) append(decoder.decode(slice));
  append(decoder.end());
  return bytes.subarray(0, length);
}

/** A file's text, in any encoding that the reader takes. */
export const decodeText = (content: Content): string => fromUtf8(decodeBytes(content));

/** Why a file cannot be read as text at all, if it cannot. */
export const whyNotText = ({ name, advice }: Encoding): string | undefined =>
  advice && `the file is ${name}: ${advice}`;
