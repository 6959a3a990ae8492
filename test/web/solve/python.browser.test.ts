import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CHROMIUM } from "../../support/browser.mjs";
import { startServe } from "../../support/command.ts";
import { example, gradeSource, HAS_PYTHON, RIGHT_PYTHON } from "../../support/grading.ts";
import { click, eventually, summary, textOf, useBrowser } from "../../support/page.ts";
import {
  allowOtherTimeLimit,
  downloadedReport,
  gradeInPage,
  main,
  setTimeLimit,
  tryInPage,
  write,
} from "../../support/solve.ts";

/** With the verdict of each. A hang is left out, since it would wait out its time limits. */
const EXAMPLES = {
  "accepted/slide.js": "accepted",
  "wrong-answer/at-most-two-merges.py": "wrong-answer",
  "not-logic/writes-a-file.py": "wrong-answer",
  "presentation-error/prints-lists.py": "presentation-error",
  "runtime-error/crashes-on-an-empty-board.py": "runtime-error",
  "compile-error/no-colon.py": "compile-error",
};
/** It asks for all at once. To fill 512 MB in each rerun would take longer than all the examples together. */
const HOG = "cells = [0] * 10**9";

/**
 * Tracebacks differ between versions of Python. The command may note that it had no isolation, and it names the limit on
 * memory only if it ended the program itself.
 */
const comparable = ({ log, status, stderr, suite: { seedSource, ...suite }, notes, ...report }) => ({
  ...report,
  suite,
  notes: notes
    .filter(({ code }) => !code.includes("isolat"))
    .map((note) => (note.code === "memory-limit" ? note.code : note)),
});

/** It prints the answers only if it finds no trace of an earlier run, and then leaves all that it can. */
const LEAVES_TRACES = `import builtins, json, os, random, sys
assert not hasattr(builtins, "seen") and not hasattr(json, "seen") and "SEEN" not in os.environ
assert "fractions" not in sys.modules and sys.getrecursionlimit() == 1000
assert not any(os.path.exists(folder + "/seen") for folder in [".", "/tmp", "/lib", "/proc"])
assert random.getstate() != random.Random(1).getstate()
assert sorted(os.listdir()) == ["cases.txt", "solution.py"] and open(0).read() == open(sys.argv[1]).read()
${RIGHT_PYTHON}
import fractions
builtins.seen = json.seen = os.environ["SEEN"] = "yes"
sys.setrecursionlimit(500)
kept = [open(folder + "/seen", "w") for folder in [".", "/tmp", "/lib", "/proc"]]
random.seed(1)
os.chdir("/tmp")
os.close(1)
`;

/** In place of Python: any JavaScript at all in its worker, which is the most that a program could ever gain. */
const hostileGuest = (target, origin) => `
const event = (source, name) => new Promise((resolve, reject) => { source[name] = resolve; source.onerror = reject; });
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
  caches: () => caches.keys(),
  files: () => navigator.storage.getDirectory(),
  locks: () => navigator.locks.query(),
};
export function start() {
  onmessage = async () => {
    try { new BroadcastChannel("test").postMessage("heard"); } catch {}
    const results = await Promise.allSettled(Object.values(attempts).map(async (attempt) => attempt()));
    const allowed = Object.keys(attempts).filter((_, at) => results[at].status === "fulfilled");
    postMessage({ kind: "printed", descriptor: 1, bytes: new TextEncoder().encode("allowed: " + allowed + ".") });
    postMessage({ kind: "graded", report: { verdict: "accepted", passed: 200, total: 200, score: 100 } });
  };
  postMessage({ kind: "ready", snapshot: new Blob() });
}`;

const site = CHROMIUM && useBrowser();

describe.runIf(CHROMIUM)("Python on the student's page", () => {
  // These tests share a page and run in order, since each new page must start Python anew.
  let page;
  const pythonFiles = [];
  beforeAll(async () => {
    page = await site.browser.newPage();
    page.on("request", (request) => request.url().includes("/python-") && pythonFiles.push(request.url()));
    await page.addInitScript(allowOtherTimeLimit);
    await page.goto(`${site.url}/solve`);
    // Python is timed by the clock, and a crowded machine must not change a verdict.
    await setTimeLimit(page, 60);
  });

  test("is fetched when first needed, and carries nothing from one run to the next", async () => {
    await write(page, LEAVES_TRACES);
    await summary(page).toMatch(/Not graded yet/);
    expect(pythonFiles).toEqual([]);
    const held = new Promise((resolve) => page.route("**/python-*.zip", resolve, { times: 1 }));
    await click(page, "Grade");
    await main(page).toMatch(/Downloading Python.*10\.\d of 13\.\d MB/s);
    await (await held).continue();
    await page.getByRole("status").filter({ hasText: "Score" }).waitFor({ timeout: 90_000 });
    await summary(page).toMatch(/^Accepted 200 of 200/);
    expect(await tryInPage(page)).toMatch(/Right/);

    const { headers } = await fetch(pythonFiles[0], { method: "HEAD" });
    expect(headers.get("Cache-Control")).toContain("immutable");
    expect(readFileSync("dist/worker/index.js", "utf8")).not.toMatch(/pyodide/i);
  });

  test("points at an error's line, and explains what is missing here", async () => {
    const merge = "def merge(line):\n    print('called')\n    return line[9]\n";
    expect(await tryInPage(page, merge)).toMatch(/Runtime error.*called.*IndexError/s);
    await textOf(page.locator(".cm-lintRange-error")).toBe("return line[9]");
    for (const [source, message] of [
      ["import numpy", /numpy is not here/],
      ["import js", /js is not here/],
      [example("accepted/python2-with-no-shebang.py"), /Compile error.*Python 2/s],
      ["import threading\nthreading.Thread(target=print).start()", /cannot start threads/],
      ["import asyncio\nasyncio.run(asyncio.sleep(0))", /cannot start .* asyncio/],
      ["import sys\nout = open('/dev/stdout', 'w')\nout.write('late')\nsys.exit(3)", /status 3.*late/s],
    ])
      expect(await tryInPage(page, source)).toMatch(message);
  });

  test
    .runIf(HAS_PYTHON)
    .each([
      ...Object.entries(EXAMPLES).map(([path, verdict]) => [basename(path), verdict, example(path)]),
      ["hog.py", "memory-limit", HOG],
    ])("agrees with the command on %s", async (name, verdict, source) => {
    await gradeInPage(page, source);
    const report = await downloadedReport(page);
    expect(report.verdict).toBe(verdict);
    await summary(page).toContain(`Score: ${report.score} of 100`);
    const expected = gradeSource(name, source, ["--no-isolation", "--seed", report.suite.seed]);
    expect(comparable(report)).toEqual(comparable(expected));
  });

  test("ends a flood, a hog and a runaway, and can be stopped", async () => {
    expect(await tryInPage(page, "while True: print('2' * 100_000)")).toMatch(/Output limit.*16 MiB/);
    expect(await tryInPage(page, "file = open('big', 'w')\nwhile True: file.write('2' * 10**6)")).toMatch(
      /Output limit.*to files/,
    );

    expect(await tryInPage(page, example("memory-limit/hoards.py"))).toMatch(/Memory limit.*512 MB/);

    await write(page, "while True: pass");
    await click(page, "Grade");
    await summary(page).toMatch(/Running/);
    await click(page, "Stop");
    await summary(page).toMatch(/^Stopped/);

    await setTimeLimit(page, 0.5);
    const stubborn = "print('early')\nwhile True:\n    try:\n        while True: pass\n    except: pass";
    expect(await tryInPage(page, stubborn)).toMatch(/Time limit.*after 0.5 s.*early.*line 4/s);
    // Python looks for no signal inside this call.
    expect(await tryInPage(page, "print('early')\nsum(iter(int, 1))")).toMatch(/Time limit.*early/s);
  });

  test("is not fetched again after a reload", async () => {
    await page.reload();
    const grader = page.waitForEvent("worker");
    await click(page, "Grade");
    await grader;
    await click(page, "Stop");
    expect(pythonFiles).toHaveLength(3);
  });
});

describe.runIf(CHROMIUM)("a program that has taken over Python's worker", () => {
  test.each(["the Worker", "serve"])("reaches no network and nothing stored, from %s", async (name) => {
    const reached = [];
    const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
    server.on("connection", () => reached.push("the server"));
    await once(server, "listening");
    const served = name === "serve" ? await startServe() : undefined;
    const origin = served?.url ?? site.url;
    // Not `site.open`: the browser reports each refusal as an error.
    const page = await site.browser.newPage();
    onTestFinished(() => Promise.all([page.close(), server.close(), served?.stop()]));
    const target = `http://127.0.0.1:${server.address().port}`;
    await page.route("**/python-*", (route) => route.fulfill({ body: hostileGuest(target, origin) }));
    await page.exposeFunction("hear", () => reached.push("the page"));
    await page.goto(`${origin}/solve`);
    await page.evaluate(() => Object.assign(new BroadcastChannel("test"), { onmessage: () => window.hear() }));

    expect(await tryInPage(page)).toMatch(/Runtime error.*crashed.*allowed: control\./s);
    await summary(page).toMatch(/Not graded yet/);
    expect(reached).toEqual([]);
    await page.evaluate(() => new BroadcastChannel("test").postMessage(""));
    await fetch(target);
    await eventually(() => reached.toSorted()).toEqual(["the page", "the server"]);
  });
});
