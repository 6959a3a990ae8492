import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const COMMAND = resolve("dist/cli/main.js");

/** Runs the built command to its end. */
export const slide2048 = (args, options = {}) =>
  spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, ...options });

/** A folder with these files, removed after the test. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "slide2048-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function startServe({ command = COMMAND, env = {} } = {}) {
  const server = spawn(process.execPath, [command, "serve", "--port", "0"], { env: { ...process.env, ...env } });
  const [ready] = await once(server.stdout, "data");
  return { url: /http:\S+/.exec(ready)[0], stop: () => server.kill() };
}
