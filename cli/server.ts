import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import { createApp, RATE_PERIOD_SECONDS } from "../worker/app.ts";
import { Sandbox } from "../worker/sandbox/sandbox.ts";
import { loadKernel, loadWasm } from "./assets.ts";
import { print } from "./io.ts";
import { loadPages } from "./pages.ts";
import { reasonOf, UsageError } from "./usage-error.ts";

export interface ServeOptions {
  port: number;
  host: string;
  rateLimit: number;
}

/** Counts each client's requests, and forgets them all when the period is over. */
function limitRate(most: number): (client: string) => boolean {
  const counts = new Map<string, number>();
  return (client) => {
    if (counts.size === 0) setTimeout(() => counts.clear(), 1000 * RATE_PERIOD_SECONDS);
    const count = (counts.get(client) ?? 0) + 1;
    counts.set(client, count);
    return count <= most;
  };
}

/** Resolves once the server listens; it then runs until the process is stopped. */
export function startServer({ port, host, rateLimit }: ServeOptions): Promise<void> {
  const isWithinRate = limitRate(rateLimit);
  const app = createApp({
    kernel: loadKernel(),
    sandbox: new Sandbox(() => loadWasm("sandbox")),
    guardOf: (context) => ({
      token: process.env.GRADE_TOKEN,
      address: getConnInfo(context).remote.address ?? "",
      isWithinRate,
    }),
  });
  const pageFor = loadPages();
  const fetch = (request: Request, bindings: object) => pageFor(request) ?? app.fetch(request, bindings);
  return new Promise((resolve, reject) => {
    const announce = (address: AddressInfo) => {
      print(`Ready on http://${host.includes(":") ? `[${host}]` : host}:${address.port}\n`);
      resolve();
    };
    serve({ fetch, port, hostname: host }, announce).on("error", (error) =>
      reject(new UsageError(`cannot listen on ${host}:${port}: ${reasonOf(error)}`)),
    );
  });
}
