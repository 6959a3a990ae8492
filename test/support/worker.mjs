import { execFileSync } from "node:child_process";
import { Miniflare } from "miniflare";
import { unstable_getMiniflareWorkerOptions } from "wrangler";

export const MODULE_RULES = [
  { type: "CompiledWasm", include: ["**/*.wasm"] },
  { type: "Text", include: ["**/*-harness.*", "**/*.py"] },
];

/** Bundles the Worker exactly as a deploy would. */
export function bundleWorker() {
  execFileSync(process.execPath, [".scripts/wrangler.mjs", "deploy", "--dry-run", "--outdir", "dist/worker"]);
}

/** The bundled Worker in real workerd, configured by wrangler.toml. */
export async function startWorker(overrides = {}) {
  const { workerOptions } = unstable_getMiniflareWorkerOptions("wrangler.toml");
  const miniflare = new Miniflare({
    ...workerOptions,
    modules: true,
    scriptPath: "dist/worker/index.js",
    modulesRules: MODULE_RULES,
    cf: false,
    ...overrides,
  });
  return { miniflare, url: (await miniflare.ready).origin, stop: () => miniflare.dispose() };
}
