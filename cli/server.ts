import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { createApp } from "../worker/api/app.ts";
import { loadKernel } from "./assets.ts";
import { print } from "./io.ts";
import { loadPages } from "./pages.ts";
import { reasonOf, UsageError } from "./usage-error.ts";

export interface ServeOptions {
  port: number;
  host: string;
}

/** Resolves once the server listens; it then runs until the process is stopped. */
export function startServer({ port, host }: ServeOptions): Promise<void> {
  const app = createApp({ kernel: loadKernel() });
  const pageFor = loadPages();
  const fetch = (request: Request) => pageFor(request) ?? app.fetch(request);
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
