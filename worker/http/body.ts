import { joinBytes, NO_BYTES } from "../core/puzzle/index.ts";
import { isJsonObject, isUrlEncoded } from "./form.ts";
import { bodyTooLarge, MAX_BODY_BYTES, MAX_JSON_BYTES, MEMORY_FOR } from "./limits.ts";
import type { Share } from "./memory.ts";
import { Problem } from "./problem.ts";

/** A body of one chunk is small: it is read at once, and needs no share of the memory. */
const CHUNK_BYTES = 128 * 1024;
const MAX_DISCARDED_BYTES = 2 * MAX_BODY_BYTES;
const DISCARD_MS = 1000;
const DISCARD_IDLE_MS = 200;

type BodyKind = "json" | "multipart" | "url-encoded" | "raw";

/** Gives undefined at the end. */
type ChunkReader = () => Promise<Uint8Array | undefined>;

/** workerd's own reader hands over 4 kB at a time, which costs more than solving it; `readAtLeast` gathers them. */
function readerOf(stream: ReadableStream<Uint8Array>): ChunkReader {
  if (!("readAtLeast" in ReadableStreamBYOBReader.prototype)) {
    const reader = stream.getReader();
    return async () => (await reader.read()).value;
  }
  const reader = stream.getReader({ mode: "byob" }) as unknown as {
    readAtLeast(length: number, into: Uint8Array): Promise<{ value?: Uint8Array }>;
  };
  let buffer: ArrayBufferLike = new ArrayBuffer(CHUNK_BYTES);
  return async () => {
    const { value } = await reader.readAtLeast(CHUNK_BYTES, new Uint8Array(buffer));
    buffer = value?.buffer ?? new ArrayBuffer(CHUNK_BYTES);
    return value?.length ? value : undefined;
  };
}

/** Not `slice`, which on Node's buffers gives a view. */
const copyOf = (chunk: Uint8Array): Uint8Array => new Uint8Array(chunk);

const brokenOff = () => new Problem(400, "The body broke off before its end.");

/** A request's body, read as it arrives, within its size limit and its share of the memory. */
export class RequestBody {
  readonly request: Request;
  /** By its type, or by its first bytes once `kind` has seen them. */
  isJson: boolean;
  private readonly share: Share;
  private readonly declaredLength: number;
  private reader?: ChunkReader;
  /** The whole of a small body, or the first chunk or so of a large one. */
  private start?: Uint8Array;
  private hasEnded = false;
  private kept?: Uint8Array;

  constructor(request: Request, share: Share) {
    this.request = request;
    this.share = share;
    this.isJson = /^application\/([\w.-]+\+)?json\s*(;|$)/i.test(this.type);
    this.declaredLength = Number(request.headers.get("Content-Length") ?? Number.NaN);
  }

  get type(): string {
    return this.request.headers.get("Content-Type") ?? "";
  }

  async kind(): Promise<BodyKind> {
    if (this.isJson) return "json";
    if (/^multipart\/form-data\s*(;|$)/i.test(this.type)) return "multipart";
    // `curl -d` calls anything a form, and `fetch` calls anything text. So the bytes must tell the rest.
    const start = await this.readStart();
    this.isJson = isJsonObject(start);
    if (this.isJson) return "json";
    const mayBeForm = /^application\/x-www-form-urlencoded\s*(;|$)/i.test(this.type);
    return mayBeForm && isUrlEncoded(start) ? "url-encoded" : "raw";
  }

  /** Each chunk is overwritten by the next. The body is refused as soon as it is known to pass the limit. */
  async stream(take: (chunk: Uint8Array) => void): Promise<void> {
    const start = await this.readStart();
    if (this.hasEnded) return take(start);
    const memoryAByte = this.isJson ? MEMORY_FOR.jsonByte : MEMORY_FOR.byte;
    await this.share.grow(memoryAByte * (this.declaredLength || this.limit));
    let length = 0;
    for (let chunk: Uint8Array | undefined = start; chunk; chunk = await this.read()) {
      length += chunk.length;
      if (length > this.limit) throw bodyTooLarge(this.limit);
      take(chunk);
      this.share.moved(chunk.length);
    }
  }

  /** All of it, in one buffer that lasts until `free`. Its fields are views of that, so a large body is held only once. */
  async whole(): Promise<Uint8Array> {
    const start = await this.readStart();
    if (this.hasEnded) return start;
    let length = 0;
    await this.stream((chunk) => {
      this.kept ??= new Uint8Array(this.declaredLength || this.limit);
      this.kept.set(chunk, length);
      length += chunk.length;
    });
    return (this.kept ?? start).subarray(0, length);
  }

  /** The garbage collector may come only after the next large request has begun. Node 20 has no `transfer`. */
  free(): void {
    (this.kept?.buffer as { transfer?(length: number): void } | undefined)?.transfer?.(0);
  }

  /**
   * A client that sends everything before it reads, such as Python's urllib, sees a refusal only if it may finish.
   * So what is left is read and dropped, for as long as it flows and no longer than a refusal may take.
   */
  async discard(): Promise<void> {
    if (this.declaredLength > MAX_DISCARDED_BYTES) return;
    const deadline = Date.now() + DISCARD_MS;
    for (let length = 0; !this.hasEnded && length < MAX_DISCARDED_BYTES && Date.now() < deadline; ) {
      const chunk = await new Promise<Uint8Array | undefined>((resolve) => {
        const idle = setTimeout(() => resolve(undefined), DISCARD_IDLE_MS);
        this.read()
          .then(resolve, () => resolve(undefined))
          .finally(() => clearTimeout(idle));
      });
      if (!chunk) return;
      length += chunk.length;
    }
  }

  private get limit(): number {
    return this.isJson ? MAX_JSON_BYTES : MAX_BODY_BYTES;
  }

  private async readStart(): Promise<Uint8Array> {
    if (this.declaredLength > this.limit) throw bodyTooLarge(this.limit);
    if (this.start) return this.start;
    if (this.declaredLength <= CHUNK_BYTES) {
      this.hasEnded = true;
      const whole: ArrayBuffer = await this.request.arrayBuffer().catch(() => Promise.reject(brokenOff()));
      this.start = new Uint8Array(whole);
      return this.start;
    }
    const chunks: Uint8Array[] = [];
    for (let length = 0; length < CHUNK_BYTES && !this.hasEnded; length += chunks[chunks.length - 1].length)
      chunks.push(copyOf((await this.read()) ?? NO_BYTES));
    this.start = joinBytes(chunks);
    return this.start;
  }

  private async read(): Promise<Uint8Array | undefined> {
    const { body } = this.request;
    this.reader ??= body ? readerOf(body) : async () => undefined;
    const next = this.reader();
    const chunk = await new Promise<Uint8Array | undefined>((resolve, reject) => {
      next.then(resolve, () => reject(brokenOff()));
      this.share.whenLost(reject);
    });
    this.hasEnded = chunk === undefined;
    return chunk;
  }
}
