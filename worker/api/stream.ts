import { bodyTooLarge, MAX_BODY_BYTES } from "./limits.ts";
import { Problem } from "./problem.ts";

const CHUNK_BYTES = 128 * 1024;
const MAX_DISCARDED_BYTES = 2 * MAX_BODY_BYTES;
const DISCARD_MS = 1000;
const DISCARD_IDLE_MS = 200;

interface ChunkReader {
  read(): Promise<{ done: boolean; value?: Uint8Array }>;
  release(): void;
}

/** workerd's own reader hands over 4 kB at a time, which costs more than solving it; `readAtLeast` gathers them. */
function openBody(body: ReadableStream<Uint8Array>): ChunkReader {
  if ("readAtLeast" in ReadableStreamBYOBReader.prototype) {
    const reader = body.getReader({ mode: "byob" }) as ReadableStreamBYOBReader & {
      readAtLeast(length: number, into: Uint8Array): ReturnType<ChunkReader["read"]>;
    };
    return {
      read: () => reader.readAtLeast(CHUNK_BYTES, new Uint8Array(CHUNK_BYTES)),
      release: () => reader.releaseLock(),
    };
  }
  const reader = body.getReader();
  return { read: () => reader.read(), release: () => reader.releaseLock() };
}

const brokenOff = () => Promise.reject(new Problem(400, "The body broke off before its end."));
const declaredLength = (request: Request) => Number(request.headers.get("Content-Length") ?? Number.NaN);

/** Hands over the body as it arrives, and refuses it as soon as it is known to pass the limit. */
export async function streamBody(request: Request, limit: number, take: (chunk: Uint8Array) => void): Promise<void> {
  const declared = declaredLength(request);
  if (declared > limit) throw bodyTooLarge(limit);
  if (declared <= CHUNK_BYTES) return take(new Uint8Array(await request.arrayBuffer().catch(brokenOff)));
  if (!request.body) return;
  const reader = openBody(request.body);
  try {
    for (let length = 0; ; ) {
      const { done, value = new Uint8Array() } = await reader.read().catch(brokenOff);
      length += value.length;
      if (length > limit) throw bodyTooLarge(limit);
      take(value);
      if (done) return;
    }
  } finally {
    reader.release();
  }
}

/**
 * A client that sends everything before it reads, such as Python's urllib, sees a refusal only if it may finish.
 * So what is left is read and dropped, for as long as it flows and no longer than a refusal may take.
 */
export async function discardBody(request: Request): Promise<void> {
  if (!request.body || request.body.locked || declaredLength(request) > MAX_DISCARDED_BYTES) return;
  const reader = openBody(request.body);
  const deadline = Date.now() + DISCARD_MS;
  for (let length = 0; length < MAX_DISCARDED_BYTES && Date.now() < deadline; ) {
    const { done, value } = await new Promise<Awaited<ReturnType<ChunkReader["read"]>>>((resolve) => {
      const stop = () => resolve({ done: true });
      const idle = setTimeout(stop, DISCARD_IDLE_MS);
      reader
        .read()
        .then(resolve, stop)
        .finally(() => clearTimeout(idle));
    });
    if (done) return;
    length += value?.length ?? 0;
  }
}
