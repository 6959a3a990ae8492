// Measures the workerd process through /proc, so on Linux only.
import { readFileSync, writeFileSync } from "node:fs";
import { startWorker } from "../support/worker.mjs";

const read = (pid, name) => readFileSync(`/proc/${pid}/${name}`, "utf8");
const kilobytes = (pid, field) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(read(pid, "status"))[1]);

/** Miniflare compresses responses inside workerd; Cloudflare does that outside the Worker's budget. */
export const PLAIN = { "Accept-Encoding": "identity" };

/** Runs `use` against a fresh Worker. */
export async function withWorker(use, overrides) {
  const { miniflare, url, stop } = await startWorker(overrides);
  try {
    const children = read(process.pid, `task/${process.pid}/children`).trim().split(" ");
    const pid = children.findLast((child) => read(child, "comm").startsWith("workerd"));
    const cpuMs = () => Number(read(pid, "schedstat").split(" ")[0]) / 1e6;
    return await use({ miniflare, url, api: `${url}/api/v1`, pid, cpuMs });
  } finally {
    await stop();
  }
}

export async function expectOk(pending) {
  const response = await pending;
  const body = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`${response.status}: ${body}`);
  return body;
}

/** How far `work` raises a fresh workerd's resident memory, in MB. Garbage and socket buffers count too. */
export const peakGrowth = (work, overrides) =>
  withWorker(async ({ api, pid }) => {
    await expectOk(fetch(`${api}/health`));
    writeFileSync(`/proc/${pid}/clear_refs`, "5");
    const idle = kilobytes(pid, "VmRSS");
    await work(api);
    return ((kilobytes(pid, "VmHWM") - idle) * 1024) / 1e6;
  }, overrides);

/** The whole lines among a file's first bytes. */
export function firstLines(file, length) {
  const bytes = readFileSync(file).subarray(0, length);
  return bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
}

export function form(fields) {
  const body = new FormData();
  for (const [name, bytes] of Object.entries(fields)) body.append(name, new Blob([bytes]));
  return { method: "POST", body };
}
