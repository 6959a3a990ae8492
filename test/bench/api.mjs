import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { promisify } from "node:util";
import { readCases } from "../../dist/library/index.js";
import { assertSameFile, baseline, casesFile, inScratch, MIB, median, report } from "./measure.mjs";
import { expectOk, firstLines, form, PLAIN, peakGrowth, withWorker } from "./workerd.mjs";

async function timeCurl(url, file, answers) {
  const output = inScratch("answers");
  const start = performance.now();
  // Local workerd never answers "Expect: 100-continue", for which curl would wait a second.
  await promisify(execFile)("curl", ["-sS", "-H", "Expect:", "--data-binary", `@${file}`, "-o", output, url]);
  const elapsed = performance.now() - start;
  assertSameFile(output, answers);
  return elapsed;
}

async function requestsPerSecond(url, body) {
  const [connections, each] = [8, 125];
  const agent = new Agent({ keepAlive: true });
  const send = () =>
    new Promise((resolve, reject) => {
      const settle = (response) => response.resume().on("end", response.statusCode === 200 ? resolve : reject);
      request(url, { agent, method: body ? "POST" : "GET" }, settle)
        .on("error", reject)
        .end(body);
    });
  const start = performance.now();
  const sendInTurn = async () => {
    for (let sent = 0; sent < each; sent++) await send();
  };
  await Promise.all(Array.from({ length: connections }, sendInTurn));
  agent.destroy();
  return (connections * each * 1000) / (performance.now() - start);
}

export default async function benchApi() {
  const file = casesFile(200_000);
  const crlf = inScratch("crlf.in");
  writeFileSync(crlf, readFileSync(file, "utf8").replaceAll("\n", "\r\n"));
  const { time, answers } = await baseline(200_000);

  await withWorker(async ({ api }) => {
    for (const [name, input] of Object.entries({ LF: file, CRLF: crlf })) {
      const ours = await median(5, () => timeCurl(`${api}/slide`, input, answers));
      report(`API, 200,000 ${name} cases from curl, against the baseline`, time / ours, "x", { atLeast: 10 });
    }
    const small = readFileSync(casesFile(40));
    const share = await median(
      9,
      async () => (await requestsPerSecond(`${api}/slide`, small)) / (await requestsPerSecond(`${api}/health`)),
    );
    report("40-case requests a second, against health's", 100 * share, "%", { atLeast: 70 });
  });

  const input = firstLines(casesFile(1_000_000), 32 * MIB - 1024);
  const json = (fields) => ({
    method: "POST",
    body: JSON.stringify(fields),
    headers: { "Content-Type": "application/json" },
  });
  const row = Array(32).fill(2).join(" ");
  const widest = `UP; 32; ${Array(32).fill(row).join("|")}\n`;
  const cases = readCases(readFileSync(casesFile(10_000))).cases.map(({ direction, grid }) => ({ direction, grid }));
  const wideCases = readCases(widest.repeat(1950)).cases.map(({ direction, grid }) => ({ direction, grid }));
  for (const [name, init] of [
    ["32 MiB raw", { method: "POST", body: input }],
    ["32 MiB multipart", form({ input })],
    ["10,000 JSON cases", json({ cases })],
    ["4 MiB of JSON grids", json({ cases: wideCases })],
    [
      "10,000 JSON results of side 32",
      { method: "POST", body: widest.repeat(10_000), headers: { Accept: "application/json" } },
    ],
  ]) {
    report(
      `peak memory, ${name}`,
      await peakGrowth((api) => expectOk(fetch(`${api}/slide`, { ...init, headers: { ...init.headers, ...PLAIN } }))),
      "MB",
      {
        atMost: 128,
      },
    );
  }
}
