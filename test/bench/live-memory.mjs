// What a Worker's isolate holds when it has no garbage. Local workerd has no limit that would make it collect any.
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fetch as fetchSocket } from "miniflare";
import { MODULE_RULES } from "../support/worker.mjs";
import { MIB } from "./measure.mjs";
import { expectOk, withWorker } from "./workerd.mjs";

/** The Worker with one more route. V8 collects all that it can before it gives up on an allocation. */
const COLLECTING_WORKER = `import worker from "./index.js";
export default {
  fetch(request, ...rest) {
    if (!request.url.endsWith("/collect")) return worker.fetch(request, ...rest);
    try {
      new ArrayBuffer(2 ** 50);
    } catch {}
    return new Response();
  },
};`;

/** The inspector does not count WebAssembly's memory. This is all that the sandbox and the kernel can have. */
const WASM_BYTES = 33 * MIB;

async function heapReader(miniflare) {
  const { host } = await miniflare.getInspectorURL();
  const [{ webSocketDebuggerUrl }] = await (await fetch(`http://${host}/json`)).json();
  const upgrade = { headers: { Upgrade: "websocket" } };
  const { webSocket } = await fetchSocket(webSocketDebuggerUrl.replace("ws:", "http:"), upgrade);
  let onReply;
  webSocket.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(data);
    if (id) onReply(result.usedSize + result.embedderHeapUsedSize + result.backingStorageSize);
  });
  webSocket.accept();
  return () =>
    new Promise((resolve) => {
      onReply = resolve;
      webSocket.send(JSON.stringify({ id: 1, method: "Runtime.getHeapUsage" }));
    });
}

/** The most that is seen after a forced collection while `work` runs, in MB. */
export function peakLiveMemory(work) {
  const scriptPath = "dist/worker/collecting.js";
  writeFileSync(scriptPath, COLLECTING_WORKER);
  const modulesRules = [...MODULE_RULES, { type: "ESModule", include: ["**/index.js"] }];
  const measure = async ({ miniflare, api }) => {
    const heapBytes = await heapReader(miniflare);
    const done = work(api).then(() => true);
    let peak = 0;
    do {
      await expectOk(fetch(`${api}/collect`));
      peak = Math.max(peak, await heapBytes());
    } while (!(await Promise.race([done, sleep(5)])));
    return (peak + WASM_BYTES) / 1e6;
  };
  return withWorker(measure, { scriptPath, modulesRules, inspectorPort: 0 });
}
