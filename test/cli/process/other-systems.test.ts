// What Windows and macOS need, as far as it can be tried on any system.
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { withoutScratch } from "../../../cli/process/scratch.ts";
import { TOOLCHAINS } from "../../../cli/process/toolchains.ts";
import { locate } from "../../../cli/process/tools.ts";
import { descendantsOf } from "../../../cli/process/windows.ts";
import { scratch } from "../../support/command.ts";

describe.skipIf(process.platform === "win32")("a stand-in for a tool is passed over", () => {
  function locateAmong(language, tools) {
    const bin = scratch(Object.fromEntries(Object.entries(tools).map(([name, code]) => [name, `#!/bin/sh\n${code}`])));
    for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
    vi.stubEnv("PATH", bin);
    onTestFinished(() => void vi.unstubAllEnvs());
    return locate(TOOLCHAINS[language].tool);
  }

  test("the python3 that opens the Microsoft Store", () => {
    const found = locateAmong("Python", { python3: "exit 49", python: "exit 49", py: 'echo "$0"' });
    expect(found).toMatch(/\/py$/);
  });

  test("the javac of a Mac with no Java", () => {
    const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
    onTestFinished(() => platform.mockRestore());
    expect(locateAmong("Java", { javac: "exit 1" })).toBeUndefined();
  });
});

test("what a program left running is found by its parents, though Windows uses their numbers again", () => {
  const running = [
    { pid: 2, parent: 1, started: 150 },
    { pid: 3, parent: 2, started: 900 },
    { pid: 4, parent: 1, started: 50 },
    { pid: 5, parent: 1, started: 250 },
    { pid: 6, parent: 2, started: 120 },
    { pid: 7, parent: 9, started: 150 },
  ];
  expect(descendantsOf({ pid: 1, started: 100, ended: 200 }, running)).toEqual([2, 3]);
});

test("a log loses the scratch folder's name in every spelling", () => {
  const root = join(scratch(), "a b");
  const file = join(root, "work", "a.js");
  const log = [file, pathToFileURL(file).href, JSON.stringify(file), join(root, "cases.txt")].join(" ");
  expect(withoutScratch(log, { root, work: join(root, "work") })).toBe('a.js a.js "a.js" cases.txt');
});
