// Paths, and a file system with one file in it: the cases.

import { Buffer, Bytes } from "./buffer.ts";
import { afterReading, type Callback } from "./events.ts";
import { MissingFeature, PROGRAM_FILE, partial, refuseOptions, WRITING_TO_FILES } from "./host.ts";
import { CHUNK_BYTES, Readable, Writable, write } from "./streams.ts";
import { promisify } from "./util.ts";

export const FOLDER = "/submission";

function normalize(path: string): string {
  const root = path.startsWith("/") ? "/" : "";
  const kept: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part && part !== "." && !(part === ".." && root)) kept.push(part);
  }
  const normal = root + kept.join("/") || ".";
  return path.endsWith("/") && normal !== "/" ? `${normal}/` : normal;
}

export const resolve = (...parts: string[]): string =>
  normalize(parts.reduce((base, part) => (part.startsWith("/") ? part : `${base}/${part}`), FOLDER)).replace(
    /(?<=.)\/$/,
    "",
  );

export const path = partial("path", {
  sep: "/",
  normalize,
  resolve,
  join: (...parts: string[]) => normalize(parts.filter(Boolean).join("/")),
  isAbsolute: (one: string) => one.startsWith("/"),
  basename(one: string, extension = "") {
    const name = one.split("/").findLast(Boolean) ?? "";
    return extension && name.endsWith(extension) ? name.slice(0, -extension.length) : name;
  },
  dirname: (one: string) => /^(.+)\/[^/]+\/*$/.exec(one)?.[1] ?? (one.startsWith("/") ? "/" : "."),
  extname: (one: string) => /(?<=[^/])\.[^./]*$/.exec(one)?.[0] ?? "",
});

export const CASES_FILE = resolve("cases.txt");
const NAMES_OF_CASES = [CASES_FILE, "/dev/stdin", "/dev/fd/0"];
const STREAMS: Record<string, number> = { 1: 1, 2: 2, "/dev/stdout": 1, "/dev/stderr": 2 };

type File = string | number;
type ReadFileOptions = string | { encoding?: string; fd?: number; highWaterMark?: number } | null;

/** They are ASCII, so a character is a byte. */
const text = host.inputText();
const bytes = new Bytes(host.inputBytes());
/** By descriptor, how far each has been read. */
const positions = [0, Number.NaN, Number.NaN];

const failure = (code: string, message: string) => Object.assign(new Error(`${code}: ${message}`), { code });
const encodingOf = (options?: ReadFileOptions) => (typeof options === "string" ? options : options?.encoding);

function existsSync(path: unknown): boolean {
  if (typeof path !== "string") return false;
  if ([FOLDER, resolve(PROGRAM_FILE)].includes(resolve(path))) host.miss("the program's own file or folder");
  return NAMES_OF_CASES.includes(resolve(path));
}

function openSync(file: File, flags = "r"): number {
  if (typeof file === "number") {
    if (positions[file] >= 0) return file;
    throw failure("EBADF", "bad file descriptor, read");
  }
  if (typeof file !== "string") throw new TypeError(`The "path" argument must be a string. Received ${file}`);
  if (/[wa]/.test(flags)) return streamOf(file);
  if (!existsSync(file)) throw failure("ENOENT", `no such file or directory, open '${file}'`);
  return positions.push(0) - 1;
}

function streamOf(file: File): number {
  if (Object.hasOwn(STREAMS, file)) return STREAMS[file];
  throw new MissingFeature(WRITING_TO_FILES);
}

function take(descriptor: number, most: number, encoding?: string): Bytes | string {
  const start = positions[descriptor];
  const end = Math.min(text.length, start + most);
  positions[descriptor] = end;
  if (!encoding) return new Bytes(bytes.subarray(start, end));
  return /^utf-?8$/i.test(encoding) ? text.slice(start, end) : bytes.toString(encoding, start, end);
}

const readFileSync = (file: File, options?: ReadFileOptions) => take(openSync(file), text.length, encodingOf(options));

interface Span {
  offset?: number;
  length?: number;
  position?: number | null;
}

function readSync(descriptor: number, into: Uint8Array, first?: number | Span, most?: number, at?: number | null) {
  const span = typeof first === "object" ? first : { offset: first, length: most, position: at };
  const { offset = 0, length = into.length - offset, position } = span;
  const isPlaced = typeof position === "number" && position >= 0;
  const read = isPlaced ? bytes.subarray(position, position + length) : (take(openSync(descriptor), length) as Bytes);
  into.set(read, offset);
  return read.length;
}

function statSync(file: File, options: { throwIfNoEntry?: boolean } = {}) {
  refuseOptions("stat", options, ["throwIfNoEntry"]);
  if (options.throwIfNoEntry === false && typeof file === "string" && !existsSync(file)) return undefined;
  openSync(file);
  return partial("fs.Stats", { size: text.length, isFile: () => true, isDirectory: () => false });
}

function writeFileSync(file: File, data: string | Uint8Array): void {
  write(streamOf(file), data);
}

function writeSync(file: File, data: string | Uint8Array, first?: number | Span | null, most?: number): number {
  const { offset = 0, length } = typeof first === "number" ? { offset: first, length: most } : (first ?? {});
  const part = typeof data === "string" ? data : data.subarray(offset).subarray(0, length);
  writeFileSync(file, part);
  return typeof part === "string" && /\P{ASCII}/u.test(part) ? Buffer.from(part).length : part.length;
}

export function createReadStream(file: File, options?: ReadFileOptions): Readable {
  const given = (typeof options === "object" && options) || {};
  refuseOptions("createReadStream", given, ["encoding", "fd", "highWaterMark", "flags", "autoClose", "bufferSize"]);
  let descriptor = given.fd;
  const pull = (encoding?: string) => {
    descriptor ??= openSync(file);
    return take(descriptor, given.highWaterMark ?? CHUNK_BYTES, encoding);
  };
  return new Readable(pull, encodingOf(options));
}

const withCallback =
  (work: (...args: never[]) => unknown) =>
  (...args: unknown[]) => {
    const done = args.pop() as Callback;
    if (typeof done !== "function") throw new TypeError('The "cb" argument must be a function');
    afterReading(() => {
      let result: unknown;
      try {
        result = work(...(args as never[]));
      } catch (error) {
        return done(error);
      }
      return done(null, result, ...args.filter((arg) => arg instanceof Uint8Array));
    });
  };

const accessSync = (file: File) => void openSync(file);
const closeSync = () => {};
const readFile = withCallback(readFileSync);
const stat = withCallback(statSync);
const access = withCallback(accessSync);

export const fs = partial("fs", {
  existsSync,
  accessSync,
  access,
  constants: { F_OK: 0, R_OK: 4 },
  openSync,
  open: withCallback(openSync),
  closeSync,
  close: withCallback(closeSync),
  readSync,
  read: withCallback(readSync),
  readFileSync,
  readFile,
  createReadStream,
  statSync,
  fstatSync: statSync,
  lstatSync: statSync,
  stat,
  writeSync,
  writeFileSync,
  appendFileSync: writeFileSync,
  createWriteStream: (file: File) => new Writable(streamOf(file)),
  promises: partial("fs.promises", { readFile: promisify(readFile), stat: promisify(stat), access: promisify(access) }),
});
