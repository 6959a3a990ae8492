// A page's side of grading. Each program gets a fresh worker, so none can touch another's result.
import pythonFiles from "virtual:python-files";
import sandboxUrl from "../../../dist/wasm/sandbox.wasm?url";
import type { Tried } from "../../../worker/core/grade/index.ts";
import type { Engines, GraderMessage, Job, JobFailure, JobResult, NotRun, Progress, TrialJob } from "./job.ts";
import type { WebPlayer } from "./web-game/player.ts";

export interface Watcher {
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  /**
   * For many jobs that are not games. Python runs in a worker of its own, so its grader can serve the next job, and is
   * faster once it is warm. It waits in this list, whose owner ends it.
   */
  idleGraders?: Worker[];
}

const CACHE_NAME = "slide2048.python";
/** A download that brings nothing for so long has failed. */
const STALL_MS = 30_000;

async function download(url: string, signal: AbortSignal, onBytes = (_: number) => {}): Promise<Blob> {
  const stall = new AbortController();
  const abort = () => stall.abort();
  signal.addEventListener("abort", abort);
  let timer = setTimeout(abort, STALL_MS);
  try {
    const { ok, status, body } = await fetch(url, { signal: stall.signal });
    if (!ok || !body) throw new Error(`status ${status}`);
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const reader = body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, STALL_MS);
      chunks.push(read.value);
      onBytes(read.value.length);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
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
async function downloadOnce(files: { url: string; bytes: number }[], { signal, onProgress }: Watcher) {
  await withCache(async (cache) => {
    for (const kept of await cache.keys())
      if (!files.some(({ url }) => kept.url.endsWith(url))) await cache.delete(kept);
  });
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  const count = (more: number) => {
    received += more;
    onProgress?.({ step: "downloading", bytes: received, total });
  };
  const blobs = files.map(async ({ url, bytes }) => {
    const kept = await withCache(async (cache) => (await cache.match(url))?.blob());
    if (kept) return kept;
    const blob = await download(url, signal, count);
    // Any other size is not our file, but perhaps a network's sign-in page.
    if (blob.size === bytes) await withCache((cache) => cache.put(url, new Response(blob)));
    return blob;
  });
  return Promise.all(blobs);
}

const compile = async (wasm: Blob) => WebAssembly.compile(await wasm.arrayBuffer());

const LOADERS: { [Name in keyof Engines]: (watcher: Watcher) => Promise<Engines[Name]> } = {
  javascript: async ({ signal }) => compile(await download(sandboxUrl, signal)),
  async python(watcher) {
    const { script, wasm, library } = pythonFiles;
    const blobs = await downloadOnce([script, wasm, library], watcher);
    watcher.onProgress?.({ step: "starting" });
    return { script: await blobs[0].text(), wasm: await compile(blobs[1]), library: await blobs[2].arrayBuffer() };
  },
};

/** Fetched and compiled once, for all jobs. */
let engines: { [Name in keyof Engines]?: Promise<Engines[Name]> } = {};

function engineCalled<Name extends keyof Engines>(name: Name, watcher: Watcher): Promise<Engines[Name]> {
  const engine: Promise<Engines[Name]> = engines[name] ?? LOADERS[name](watcher);
  engines = { ...engines, [name]: engine };
  engine.catch(() => delete engines[name]);
  return engine;
}

const notLoaded = (what: string): JobFailure => ({
  failure: `${what}. Check your connection and try again. If that does not help, reload the page: your work is kept.`,
});

/** Undefined if it was stopped. */
async function inGrader(job: Job | TrialJob, watcher: Watcher): Promise<JobResult | Tried | undefined> {
  const { signal, onProgress, idleGraders } = watcher;
  if (signal.aborted) return undefined;
  if (typeof WebAssembly === "undefined")
    return { failure: "WebAssembly is switched off in this browser, as it is in Lockdown Mode. Try another browser." };
  let resolve = (_: JobResult | Tried | undefined) => {};
  const promise = new Promise<JobResult | Tried | undefined>((settle) => {
    resolve = settle;
  });
  const stop = () => resolve(undefined);
  signal.addEventListener("abort", stop);
  const grader = idleGraders?.pop() ?? new Worker(new URL("./grader.ts", import.meta.url), { type: "module" });
  const used = new Set<keyof Engines>();
  const playing = new AbortController();
  let player: Promise<WebPlayer> | undefined;
  grader.onerror = () => resolve(notLoaded("The grader could not be loaded"));
  grader.onmessage = async ({ data }: MessageEvent<GraderMessage>) => {
    switch (data.kind) {
      case "progress":
        return onProgress?.(data.progress);
      case "needs":
        used.add(data.engine);
        return engineCalled(data.engine, watcher)
          .then((engine) => grader.postMessage(engine))
          .catch(() => resolve(notLoaded("The download failed")));
      case "order":
        player ??= import("./web-game/player.ts").then(({ WebPlayer }) =>
          WebPlayer.open({ files: job.files, page: data.page }, playing.signal),
        );
        return player
          .then((opened) => opened.play(data.order))
          .then((sight) => grader.postMessage(sight))
          .catch(() => resolve(notLoaded("The player of web games could not be loaded")));
      case "snapshot":
        return engines.python?.then((engine) => Object.assign(engine, { snapshot: data.snapshot }));
      case "done":
        return resolve(data.result);
    }
  };
  grader.postMessage(job);
  const result = await promise;
  const isClean = result && "report" in result && !used.has("javascript") && !signal.aborted;
  if (idleGraders && isClean) idleGraders.push(grader);
  else grader.terminate();
  playing.abort();
  signal.removeEventListener("abort", stop);
  // What was downloaded may be to blame.
  if (result && "failure" in result) engines = {};
  return result;
}

export const runJob = inGrader as (job: Job, watcher: Watcher) => Promise<JobResult | undefined>;
export const runTrial = inGrader as (job: TrialJob, watcher: Watcher) => Promise<Tried | NotRun | undefined>;
