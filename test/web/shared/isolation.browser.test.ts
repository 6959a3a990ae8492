// What keeps a Python program in, and what happens when Python does not start. Each test serves a changed site.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { startServe } from "../../support/command.ts";
import { inEveryBrowser } from "../../support/other-browsers.ts";

/** In place of Python: any JavaScript at all in its worker, which is the most that a program could ever gain. */
const hostileGuest = (target, origin) => `
const event = (source, name) => new Promise((resolve, reject) => {
  source[name] = resolve;
  // An inner worker's error would otherwise go on to the grader, and end this one before it has told its results.
  source.onerror = (error) => { error.preventDefault(); reject(error); };
});
const attempts = {
  control: () => Promise.resolve(),
  fetch: () => fetch("${target}/fetch", { mode: "no-cors" }),
  ownSite: () => fetch("${origin}/api/v1/health", { mode: "no-cors" }),
  xhr: () => { const request = new XMLHttpRequest(); request.open("GET", "${target}/xhr", false); request.send(); },
  socket: () => event(new WebSocket("${target.replace("http", "ws")}/socket"), "onopen"),
  events: () => event(new EventSource("${target}/events"), "onopen"),
  import: () => import("${target}/import.js"),
  font: () => new FontFace("a", "url(${target}/font)").load(),
  worker: () => event(new Worker("${origin}/icon.svg"), "onmessage"),
  nested: () => event(new Worker("data:text/javascript,fetch('${target}/nested',{mode:'no-cors'}).then(()=>postMessage(1),e=>setTimeout(()=>{throw e}))"), "onmessage"),
  localStorage: () => localStorage.length,
  indexedDB: () => event(indexedDB.open("slide2048.solve"), "onsuccess"),
  // WebKit offers the worker a Cache Storage, but it must not be the site's.
  caches: async () => (await (await caches.open("slide2048.python")).keys())[0].url,
  files: () => navigator.storage.getDirectory(),
  locks: () => navigator.locks.query(),
};
export function start() {
  onmessage = async () => {
    try { new BroadcastChannel("test").postMessage("heard"); } catch {}
    const results = await Promise.allSettled(Object.values(attempts).map(async (attempt) => attempt()));
    const allowed = Object.keys(attempts).filter((_, at) => results[at].status === "fulfilled");
    postMessage({ kind: "printed", descriptor: 1, bytes: new TextEncoder().encode("allowed: " + allowed + ".") });
    postMessage({ kind: "done", result: { verdict: "accepted", remarks: [] } });
  };
  postMessage({ kind: "ready" });
}`;

async function serve(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** The site with its own headers, but with another text in the files whose path matches. */
async function changedSite(site, path, textFor) {
  const asked = [];
  const { url } = await serve(async (request, response) => {
    asked.push(request.url);
    const original = await fetch(site + request.url);
    for (const [name, value] of original.headers)
      if (!/^(content-(length|encoding)|transfer-encoding)$/.test(name)) response.setHeader(name, value);
    const body = Buffer.from(await original.arrayBuffer());
    response.writeHead(original.status).end(path.test(request.url) ? textFor(url) : body);
  });
  return { url, asked };
}

const PYTHON_SCRIPT = /python-\w+\.js$/;

inEveryBrowser("Python's worker", (tab, browser) => {
  const hosts = browser === "Chromium" ? ["the Worker", "serve"] : ["the Worker"];

  test.each(hosts)("reaches no network and nothing stored, even if taken over, from %s", async (host) => {
    const reached = [];
    const target = await serve((_, response) => response.end());
    target.server.on("connection", () => reached.push("the target"));
    const served = host === "serve" ? await startServe() : undefined;
    onTestFinished(() => served?.stop());
    const site = await changedSite(served?.url ?? tab.url, PYTHON_SCRIPT, (url) => hostileGuest(target.url, url));
    await tab.open("/solve", site.url);
    await tab.evaluate(() => {
      window.heard = [];
      window.channel = Object.assign(new BroadcastChannel("test"), {
        onmessage: ({ data }) => window.heard.push(data),
      });
    });

    await tab.click("Try one case");
    await tab.click("Run");
    await tab.text("[aria-label='Try one case']").toMatch(/allowed: /);
    await tab.text("[aria-label='Try one case']").toMatch(/Runtime error.*crashed.*allowed: control\./s);
    expect(reached).toEqual([]);
    expect(site.asked.filter((path) => path.includes("health"))).toEqual([]);

    expect(await tab.evaluate(async () => (await (await caches.open("slide2048.python")).keys()).length)).toBe(2);

    // The same watchers do notice the page itself.
    await tab.evaluate(() => new BroadcastChannel("test").postMessage("the page"));
    await fetch(target.url);
    await expect.poll(() => tab.evaluate(() => window.heard), { timeout: 20_000 }).toEqual(["the page"]);
    expect(reached).toEqual(["the target"]);
  });

  const badFiles = [
    ["a script that is a sign-in page", PYTHON_SCRIPT, "<html>Sign in</html>"],
    ["a start that throws later", PYTHON_SCRIPT, "export const start = () => void Promise.reject(new Error('no'))"],
    ["WebAssembly that is cut off", /python-\w+\.wasm$/, "\0asm"],
    ["WebAssembly that is not Python", /python-\w+\.wasm$/, "\0asm\x01\0\0\0"],
    ["a grader that does not load", /grader-/, "<html>"],
  ];
  test.each(browser === "Chromium" ? badFiles : badFiles.slice(0, 1))(
    "ends with a message after %s",
    async (_, path, text) => {
      await tab.open("/solve", (await changedSite(tab.url, path, () => text)).url);
      await tab.click("Grade");
      await tab.text("[role=status]").toMatch(/^It was not run .*(did not start|failed|could not be loaded)/);
    },
  );
});
