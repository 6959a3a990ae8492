import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { COMMAND, scratch } from "../../support/command.ts";

/** More than a pipe holds, so once it is written the command has begun to read. */
const COMMENTS = `# ${"x".repeat(1000)}\n`.repeat(2000);

test.skipIf(process.platform === "win32").each([
  ["SIGTERM", "grade --seed a --output -"],
  ["SIGINT", "grade --input - -- cat"],
  ["SIGINT", "class students --out results --input - --no-isolation"],
  ["SIGTERM", "verify --expected students/a.py --actual -"],
  ["SIGINT", "-"],
])("%s ends `%s` while it waits on stdin", async (signal, words) => {
  const cwd = scratch({ "students/a.py": "print()" });
  const child = spawn(process.execPath, [COMMAND, ...words.split(" ")], { cwd, stdio: ["pipe", "ignore", "inherit"] });
  await new Promise((resolve) => child.stdin.write(COMMENTS, resolve));
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
});
