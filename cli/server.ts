import { readdirSync, readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import { getMimeType } from "hono/utils/mime";
import { createApp, RATE_PERIOD_SECONDS } from "../worker/app.ts";
import { Sandbox } from "../worker/sandbox/sandbox.ts";
import { DIST, loadKernel, loadWasm } from "./assets.ts";
import { print } from "./io.ts";
import { reasonOf, UsageError } from "./usage-error.ts";

const WEB = new URL("web/", DIST);

/** Cloudflare's `_headers` file: a path that may end in "*", then its headers, indented. "! Name" takes one away. */
function headersFor(path: string, rules: string): Headers {
  const headers = new Headers();
  for (const rule of rules.split(/\n(?=\/)/)) {
    const [pattern, ...lines] = rule.trim().split(/\s*\n\s*/);
    const applies = pattern.endsWith("*") ? path.startsWith(pattern.slice(0, -1)) : path === pattern;
    for (const line of applies ? lines : []) {
      const [name, value] = line.split(/: (.*)/, 2);
      if (name.startsWith("! ")) headers.delete(name.slice(2));
      else headers.append(name, value);
    }
  }
  return headers;
}

/** Serves the built page as the Worker's assets do. Only the files found now can ever be served. */
function loadPages(): (request: Request) => Response | undefined {
  const rules = readFileSync(new URL("_headers", WEB), "utf8");
  const files = readdirSync(WEB, { recursive: true, encoding: "utf8" }).filter((file) => file.includes("."));
  const byPath = new Map(files.map((file) => [`/${file.replaceAll("\\", "/").replace(/(index)?\.html$/, "")}`, file]));
  return ({ method, url }) => {
    if (method !== "GET" && method !== "HEAD") return undefined;
    const { pathname: path, search } = new URL(url);
    const file = byPath.get(path);
    if (!file) {
      const page = path.replace(/(\/index)?(\.html)?$|\/$/, "") || "/";
      const isPage = byPath.get(page)?.endsWith(".html");
      return isPage ? new Response(null, { status: 307, headers: { Location: page + search } }) : undefined;
    }
    const headers = headersFor(path, rules);
    headers.set("Content-Type", getMimeType(file) ?? "application/octet-stream");
    return new Response(readFileSync(new URL(file, WEB)), { headers });
  };
}

interface ServeOptions {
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
