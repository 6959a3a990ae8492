// Streams, and readline on top of them.
import { Buffer, type Bytes, isUtf8 } from "./buffer.ts";
import { afterReading, type Callback, EventEmitter, iterate, nextTick } from "./events.ts";
import { MissingFeature, partial } from "./host.ts";

/** As in Node, so that a program which takes a chunk for whole lines fails here too. */
export const CHUNK_BYTES = 64 * 1024;

/** A program that waits for an event that never comes here would end with no word. */
class Stream extends EventEmitter {
  override on(event: string, callback: Callback, isOnce?: boolean): this {
    if (/^(open|ready|finish|pause|resume)$/.test(event)) host.miss(`the event "${event}"`);
    return super.on(event, callback, isOnce);
  }
}

export class Readable extends Stream {
  fd?: number;
  /** Gives the next chunk, or an empty one at the end. */
  #pull: (encoding?: string) => Bytes | string;
  #encoding?: string;
  #unread: Bytes | string | null = null;
  #state: "idle" | "reading" | "ended" = "idle";
  #isPaused = false;

  constructor(pull: (encoding?: string) => Bytes | string, encoding?: string) {
    super();
    this.#pull = pull;
    this.#encoding = encoding;
  }

  override on(event: string, callback: Callback, isOnce?: boolean): this {
    if (event === "data" || event === "readable") this.#readOn();
    return super.on(event, callback, isOnce);
  }

  setEncoding(encoding = "utf8"): this {
    this.#encoding = encoding;
    return this;
  }

  pause(): this {
    this.#isPaused = true;
    return this;
  }

  resume(): this {
    this.#isPaused = false;
    this.#readOn();
    return this;
  }

  destroy(): this {
    this.#state = "ended";
    return this;
  }

  close(): this {
    return this.destroy();
  }

  read(size?: number): Bytes | string | null {
    if (size !== undefined) throw new MissingFeature("reading a stream by size");
    const chunk = this.#unread;
    this.#unread = null;
    return chunk;
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return iterate(this, "data", "end");
  }

  #readOn(): void {
    if (this.#state !== "idle") return;
    this.#state = "reading";
    afterReading(() => {
      if (this.#state === "ended") return;
      this.#state = "idle";
      if (!this.#isPaused) this.#deliver();
    });
  }

  #deliver(): void {
    let chunk: Bytes | string;
    try {
      chunk = this.#pull(this.#encoding);
    } catch (error) {
      this.destroy().emit("error", error);
      return;
    }
    if (chunk.length === 0) {
      for (const event of ["readable", "end", "close"]) this.destroy().emit(event);
      return;
    }
    this.#readOn();
    this.#unread = chunk;
    this.emit("readable");
    this.emit("data", chunk);
  }
}
partial("stream.Readable", Readable.prototype);

const { stringify } = JSON;

export function write(descriptor: number, data: unknown): void {
  if (typeof data !== "string" && !(data instanceof Uint8Array))
    throw new TypeError(`What is written must be a string or a Buffer, not ${data === null ? data : typeof data}`);
  host.write(descriptor, stringify(typeof data === "string" ? data : Buffer.from(data).toString()));
}

export class Writable extends Stream {
  readonly fd: number;

  constructor(descriptor: number) {
    super();
    this.fd = descriptor;
  }

  write(data: unknown, ...rest: unknown[]): boolean {
    if (typeof data === "string" && typeof rest[0] === "string") isUtf8(rest[0] || undefined);
    write(this.fd, data);
    const done = rest.at(-1);
    if (typeof done === "function") nextTick(() => done());
    return true;
  }

  end(...args: unknown[]): this {
    const hasData = args[0] !== undefined && typeof args[0] !== "function";
    this.write(hasData ? args.shift() : "", ...args);
    return this;
  }
}
partial("stream.Writable", Writable.prototype);

interface ReadlineOptions {
  input: Readable;
  output?: Writable;
  prompt?: string;
  terminal?: boolean;
}

class Interface extends Stream {
  readonly input: Readable;
  readonly output?: Writable;
  #prompt: string;
  #unended = "";
  #onAnswer?: Callback;
  closed = false;

  constructor({ input, output, prompt = "> ", terminal }: ReadlineOptions) {
    super();
    if (terminal && output) host.miss("readline's echo to a terminal");
    this.input = input;
    this.output = output;
    this.#prompt = prompt;
    input.on("error", (error) => this.emit("error", error));
    input.setEncoding().on("data", (chunk) => {
      const lines = (this.#unended + chunk).split("\n");
      this.#unended = lines.pop() ?? "";
      for (const line of lines) this.#deliver(line);
    });
    input.on("end", () => {
      if (this.#unended) this.emit("line", this.#unended);
      this.close();
    });
    input.resume();
  }

  /** With no callback it gives a promise, as readline/promises does. */
  question(query: string, callback?: Callback): Promise<unknown> | undefined {
    if (this.closed) throw new Error("readline was closed");
    if (!callback) return new Promise((resolve) => this.question(query, resolve));
    this.output?.write(query);
    this.#onAnswer ??= callback;
    return undefined;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  prompt(): void {
    this.output?.write(this.#prompt);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.pause().emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return iterate(this, "line", "close");
  }

  #deliver(line: string): void {
    const onAnswer = this.#onAnswer;
    this.#onAnswer = undefined;
    if (onAnswer) onAnswer(line);
    else this.emit("line", line);
  }
}
partial("readline.Interface", Interface.prototype);

export const readline = partial("readline", {
  createInterface: (first: ReadlineOptions | Readable, output?: Writable) =>
    new Interface(first instanceof Readable ? { input: first, output } : first),
});
