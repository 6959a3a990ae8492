import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.mjs";
import { example, gradeSource, HAS_PYTHON, RIGHT_PYTHON } from "../../support/grading.ts";
import { box, click, summary, textOf, useBrowser } from "../../support/page.ts";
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
      [example("accepted/python2-with-no-shebang.py"), /Not graded.*Python 2/s],
      ["import threading\nthreading.Thread(target=print).start()", /cannot start threads/],
      ["import asyncio\nasyncio.run(asyncio.sleep(0))", /cannot start .* asyncio/],
      ["import sys\nout = open('/dev/stdout', 'w')\nout.write('late')\nsys.exit(3)", /stopped with an error.*late/s],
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

  test("does not count the time for which the computer leaves it waiting", async () => {
    const session = await site.browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const signal = (name) => processInfo.map(({ type, id }) => type === "renderer" && process.kill(id, name));
    await write(page, `import time\nend = time.time() + 2\nwhile time.time() < end: pass\n${RIGHT_PYTHON}`);
    if (await box(page, "Your own case").isHidden()) await click(page, "Try one case");
    await click(page, "Run");
    await main(page).toMatch(/Running/);
    await setTimeout(300);
    signal("SIGSTOP");
    await setTimeout(7000).finally(() => signal("SIGCONT"));
    await textOf(page.getByRole("region", { name: "Try one case" })).toMatch(/Right/);
  });

  test("shows the line of an endless loop while the grading still goes on", async () => {
    await setTimeLimit(page, 1);
    await write(page, "import sys\nat = 0\nwhile at < 4: sys.argv\n");
    await click(page, "Grade");
    await summary(page).toMatch(/Running.*time ran out at line 3/s);
    await textOf(page.locator(".cm-lintRange-error")).toBe("while at < 4: sys.argv");
    await click(page, "Stop");
    await setTimeLimit(page, 5);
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
    expect(await tryInPage(page, "print('again')")).toMatch(/again/);
    expect(pythonFiles).toHaveLength(3);
  });
});
