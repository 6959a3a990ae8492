// A Worker's memory under requests that come together, and under bodies that are made to be costly.
import { readFileSync } from "node:fs";
import { peakLiveMemory } from "./live-memory.mjs";
import { casesFile, MIB, report } from "./measure.mjs";
import { firstLines, form, PLAIN, peakGrowth } from "./workerd.mjs";

const typed = (type, text) => ({ method: "POST", body: Buffer.from(text), headers: { "Content-Type": type } });
const json = (text) => typed("application/json", text);
const times = (count, request) => Array(count).fill(request);

/** Waits as it is told to when the Worker is busy, and fails on any other status than the one expected. */
async function send(api, [route, init, expected = 200]) {
  const response = await fetch(`${api}/${route}`, { ...init, headers: { ...init?.headers, ...PLAIN } });
  const body = await response.arrayBuffer();
  if (response.status === 503) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * response.headers.get("Retry-After")));
    return send(api, [route, init, expected]);
  }
  if (response.status !== expected) throw new Error(`${route}: ${response.status}: ${Buffer.from(body.slice(0, 200))}`);
}

export default async function benchLoad() {
  const input = firstLines(casesFile(1_000_000), 32 * MIB - 1024);
  const slide = ["slide", { method: "POST", body: input }];
  const escaped = String(firstLines(casesFile(1_000_000), 27 * MIB)).replace(/[|;\n]/g, encodeURIComponent);
  const urlEncoded = typed("application/x-www-form-urlencoded", `input=${escaped.replaceAll(" ", "+")}`);
  const junk = ["verify", form({ input: readFileSync(casesFile(40)), actual: "|\n".repeat(16 * MIB - 4096) })];
  const hoarder = ["grade", form({ source: "for (const all = []; ; ) all.push(new Array(1e5).fill(0))" })];
  const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
  const arrays = (depth) => `{"cases":[${times(Math.floor(4e6 / (2 * depth + 1)), nested(depth))}]}`;
  const objects = `{"cases":[${Array.from({ length: 340_000 }, (_, at) => `{"${at.toString(36)}":0}`)}]}`;

  for (const [name, requests] of [
    ["32 MiB to /slide", [slide]],
    ["four of those at once", times(4, slide)],
    ["eight of those at once", times(8, slide)],
    ["32 MiB, URL-encoded", [["slide", urlEncoded]]],
    ["4 MB of JSON arrays, nested 2,000,000 deep", [["slide", json(nested(2e6)), 400]]],
    ["4 MB of JSON arrays, nested to the limit", [["slide", json(arrays(14)), 413]]],
    ["4 MB of JSON objects, no two alike", [["slide", json(objects), 400]]],
    ["eight exhaustive suites at once", times(8, ["suites/exhaustive"])],
    ["eight of 32 MiB to /verify at once", times(8, junk)],
  ]) {
    const peak = await peakGrowth((api) => Promise.all(requests.map((request) => send(api, request))));
    report(`peak memory, ${name}`, peak, "MB", { atMost: 128 });
  }

  // Here the process keeps what earlier requests have freed, so its growth says little about the isolate.
  const mixed = (api) => Promise.all([hoarder, slide, junk, hoarder, slide, junk].map((request) => send(api, request)));
  report("live memory, two each of /slide, /verify and a memory hog", await peakLiveMemory(mixed), "MB", {
    atMost: 128,
  });
  report("  the process's growth", await peakGrowth(mixed), "MB");
}
