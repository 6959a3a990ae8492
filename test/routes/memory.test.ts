// Large requests share one budget. How much memory they really take is in the benchmark.
import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import { ANSWER, CASE } from "../support/cases.ts";
import { RIGHT_JS } from "../support/grading.ts";
import { HOSTS, json, raw } from "../support/http.ts";

const MIB = 2 ** 20;
const PIECE = Buffer.alloc(MIB / 4, "# comment\n").fill("\n", MIB / 4 - 1);
/** Too large to fit beside an upload of 32 MiB. */
const LARGE = raw(Buffer.concat([...Array(40).fill(PIECE), Buffer.from(CASE)]));

/** Announces 32 MiB, and sends enough of it that the server must be reading. */
async function beginUpload(url) {
  const upload = request(`${url}/api/v1/slide`, { method: "POST", headers: { "Content-Length": 32 * MIB } });
  upload.on("error", () => {});
  await new Promise((resolve) => upload.write(Buffer.concat(Array(64).fill(PIECE)), resolve));
  return upload;
}

describe.concurrent.each(HOSTS)("on %s", (_, start) => {
  const started = async ({ onTestFinished }) => {
    const { url, stop } = await start();
    onTestFinished(stop);
    return { url, slide: (init) => fetch(`${url}/api/v1/slide`, init) };
  };

  test("past the budget, a large request and a program wait and get a 503, while small ones go on", async (context) => {
    const { url, slide } = await started(context);
    const upload = await beginUpload(url);
    const steady = setInterval(() => upload.write(PIECE), 250);
    const waiting = Promise.all([slide(LARGE), fetch(`${url}/api/v1/grade`, json({ source: RIGHT_JS, input: CASE }))]);
    context.expect(await Promise.race([waiting, slide(raw(CASE)).then((one) => one.text())])).toBe(`${ANSWER}\n`);
    for (const { status, headers } of await waiting.finally(() => clearInterval(steady)))
      context.expect([status, headers.get("Retry-After")]).toEqual([503, "5"]);

    upload.destroy();
    context.expect(await (await slide(LARGE)).text()).toBe(`${ANSWER}\n`);
  });

  test("an upload that trickles gives its share to a program", async (context) => {
    const { url } = await started(context);
    const upload = await beginUpload(url);
    const trickle = setInterval(() => upload.write("\n"), 10);
    const graded = await fetch(`${url}/api/v1/grade`, json({ source: RIGHT_JS, input: CASE }));
    clearInterval(trickle);
    upload.destroy();
    context.expect((await graded.json()).score).toBe(100);
  });

  test("a request that stops sending, or never reads, gives its share to the next", async (context) => {
    const { url, slide } = await started(context);
    const upload = await beginUpload(url);
    const [[refusal], next] = await Promise.all([once(upload, "response"), slide(LARGE)]);
    context.expect([refusal.statusCode, await next.text()]).toEqual([503, `${ANSWER}\n`]);
    upload.destroy();

    const unread = await slide(raw(Buffer.from(`${CASE}\n`.repeat(780_000)), { "Accept-Encoding": "identity" }));
    await sleep(100);
    context.expect([unread.status, (await slide(LARGE)).status]).toEqual([200, 200]);
  });
});
