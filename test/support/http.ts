import { startServe } from "./command.ts";
import { startWorker } from "./worker.mjs";

/** The same app on both of its hosts. */
export const HOSTS = [
  ["workerd", startWorker],
  ["serve", startServe],
];

export const json = (fields) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(fields),
});

/** Strings go as text fields, and bytes as files. */
export function form(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    body.append(name, typeof value === "string" ? value : new Blob([value]));
  }
  return { method: "POST", body };
}

export const raw = (body, headers = {}) => ({ method: "POST", body, headers, duplex: "half" });
