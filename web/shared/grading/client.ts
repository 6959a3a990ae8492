// The page's side of a job. To stop a job is to end its worker.
import pythonFiles from "virtual:python-files";
import sandboxUrl from "../../../dist/wasm/sandbox.wasm?url";
import { DEFAULT_TIME_LIMIT } from "../../../worker/core/grade/index.ts";
import type { Engine, GraderMessage, Job, Language, Result, Task } from "./job.ts";

const CACHE_NAME = "slide2048.python";

export async function download(url: string, signal: AbortSignal, onBytes = (_: number) => {}): Promise<Blob> {
  const { ok, status, body } = await fetch(url, { signal });
  if (!ok || !body) throw new Error(`status ${status}`);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  return new Blob(chunks);
}

/** Cache Storage may be missing, blocked or full. The file is then only downloaded again. */
async function withCache<Value>(use: (cache: Cache) => Promise<Value>): Promise<Value | undefined> {
  try {
    return await use(await caches.open(CACHE_NAME));
  } catch {
    return undefined;
  }
}

/** Keeps these files and no others. The HTTP cache is not enough: in a private window it refuses a file this large. */
async function downloadOnce(
  files: { url: string; bytes: number }[],
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
): Promise<Blob[]> {
  await withCache(async (cache) => {
    for (const kept of await cache.keys())
      if (!files.some(({ url }) => kept.url.endsWith(url))) await cache.delete(kept);
  });
  const blobs = files.map(async ({ url, bytes }) => {
    const kept = await withCache(async (cache) => (await cache.match(url))?.blob());
    if (kept) return kept;
    const blob = await download(url, signal, onBytes);
    // Any other size is not our file, but perhaps a network's sign-in page.
    if (blob.size === bytes) await withCache((cache) => cache.put(url, new Response(blob)));
    return blob;
  });
  return Promise.all(blobs);
}

export type Progress =
  { step: "downloading"; bytes: number; total: number } | { step: "starting" } | { step: "running"; runs: number };

interface Watcher {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

const NOT_LOADED = "Check your connection and try again. If that does not help, reload the page: your program is kept.";
const NO_PROGRAM: Result = { kind: "failed", problem: "Write or paste a program first." };
const engines: Partial<Record<Language, Engine>> = {};
/** The grader that did the last job. It has its engine started. */
let idleGrader: Worker | undefined;

async function downloadEngine(language: Language, { signal, onProgress }: Watcher): Promise<Engine> {
  if (language === "javascript") return { language, wasm: await download(sandboxUrl, signal) };
  const wanted = [pythonFiles.script, pythonFiles.wasm, pythonFiles.library];
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  let bytes = 0;
  const count = (more: number) => {
    bytes += more;
    onProgress({ step: "downloading", bytes, total });
  };
  const [script, wasm, library] = await downloadOnce(wanted, signal, count);
  return { language, files: { script, wasm, library } };
}

/** WebAssembly never gives memory back, so a grader that has run a memory hog is not kept. */
const leavesGraderFit = (result: Result) =>
  result.kind !== "failed" && (result.kind === "graded" ? result.report : result.trial).verdict !== "memory-limit";

async function runInWorker(job: Job, { signal, onProgress }: Watcher): Promise<Result | undefined> {
  const grader = idleGrader ?? new Worker(new URL("./grader.ts", import.meta.url), { type: "module" });
  idleGrader = undefined;
  const result = await new Promise<Result | undefined>((resolve) => {
    signal.addEventListener("abort", () => resolve(undefined));
    grader.onerror = () => resolve({ kind: "failed", problem: `The grader could not be loaded. ${NOT_LOADED}` });
    grader.onmessage = ({ data }: MessageEvent<GraderMessage>) => {
      if (data.kind === "running") onProgress({ step: "running", runs: data.runs });
      else if (data.kind !== "started") resolve(data);
      else if (job.engine.language === "python") job.engine.files.snapshot ??= data.snapshot;
    };
    grader.postMessage(job);
  });
  if (result && leavesGraderFit(result) && !idleGrader) idleGrader = grader;
  else grader.terminate();
  return result;
}

/** Undefined if it was stopped. */
export async function runJob(language: Language, source: string, task: Task, watcher: Watcher) {
  const { signal, onProgress } = watcher;
  if (!source.trim()) return NO_PROGRAM;
  try {
    engines[language] ??= await downloadEngine(language, watcher);
    signal.throwIfAborted();
    onProgress({ step: "starting" });
    const job = { engine: engines[language], source, task, timeLimit: DEFAULT_TIME_LIMIT };
    const result = await runInWorker(job, watcher);
    // What was downloaded may be to blame, such as a network's sign-in page.
    if (result?.kind === "failed") delete engines[language];
    return result;
  } catch {
    const failure: Result = { kind: "failed", problem: `The download failed. ${NOT_LOADED}` };
    return signal.aborted ? undefined : failure;
  }
}
