import { closeSync, openSync, read, statSync } from "node:fs";
import { type ReadOptions, Solver } from "../../worker/core/puzzle/index.ts";
import { loadKernel } from "../assets.ts";
import { EXIT, print, readChunks, warnOfIssues, warnOfNotes } from "../io.ts";
import { attempt, reasonOf, UsageError } from "../usage-error.ts";

const CHUNK_BYTES = 1024 * 1024;
/** Below this, starting another thread costs more than it saves. */
const MIN_FILE_BYTES = 4 * CHUNK_BYTES;

/** As `readChunks`, but another thread reads the next chunk of a large file while this one is used. */
async function* readAhead(file: string): AsyncGenerator<Uint8Array> {
  const action = `read ${file}`;
  if (file === "-" || attempt(action, () => statSync(file)).size < MIN_FILE_BYTES) return yield* readChunks(file);

  const descriptor = attempt(action, () => openSync(file, "r"));
  const buffers = [new Uint8Array(CHUNK_BYTES), new Uint8Array(CHUNK_BYTES)];
  const readInto = (buffer: Uint8Array) =>
    new Promise<Uint8Array | Error>((resolve) =>
      read(descriptor, buffer, 0, buffer.length, null, (error, length) => resolve(error ?? buffer.subarray(0, length))),
    );
  let next = readInto(buffers[0]);
  try {
    for (let turn = 1; ; turn++) {
      const chunk = await next;
      if (chunk instanceof Error) throw new UsageError(`cannot ${action}: ${reasonOf(chunk)}`);
      if (chunk.length === 0) return;
      next = readInto(buffers[turn % 2]);
      yield chunk;
    }
  } finally {
    await next;
    closeSync(descriptor);
  }
}

export async function slideFile(file: string, options: ReadOptions): Promise<number> {
  let isWanted = true;
  const solver = new Solver(
    (answers) => {
      isWanted &&= print(answers);
    },
    { ...options, kernel: loadKernel() },
  );
  for await (const chunk of readAhead(file)) {
    solver.push(chunk);
    if (!isWanted) break;
  }
  const reading = isWanted ? solver.end() : solver.reading;
  warnOfNotes(file, reading.notes);
  warnOfIssues(file, reading);
  return reading.issues.length > 0 ? EXIT.badInput : EXIT.ok;
}
