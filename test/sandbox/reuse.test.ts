// One engine serves every run, so a run must leave no trace in it.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { verdictOf } from "../../worker/core/report/messages/faults.ts";
import { Sandbox } from "../../worker/sandbox/sandbox.ts";
import { sandbox } from "../support/sandbox.ts";

const WITNESS = `
  const depth = (n) => { try { return depth(n + 1) } catch { return n } };
  console.log(typeof left, [].left, depth(0), Math.random(), Date.now(), new Uint8Array(9e6).includes(7));`;

const first = new Sandbox(() => new WebAssembly.Module(readFileSync("dist/wasm/sandbox.wasm"))).run(WITNESS, "");

test.each([
  ["changes globals", "globalThis.left = Array.prototype.left = new Uint8Array(2e7).fill(7)", undefined],
  ["is stopped deep in calls", "(function down(n) { if (n) down(n - 1); for (;;); })(900)", "time-limit"],
  ["fills the memory", "for (const all = []; ; ) all.push(new Uint8Array(1e6).fill(7))", "memory-limit"],
  ["overflows the stack", "(function down() { down() })()", "runtime-error"],
  ["overflows the parser's stack", 'JSON.parse("[".repeat(1e6))', "runtime-error"],
])("after a program that %s, a run prints and costs what it does in a new engine", (_, source, verdict) => {
  expect(verdictOf(sandbox.run(source, "", 20e6).fault)).toBe(verdict);
  expect(first.fault).toBeUndefined();
  expect(sandbox.run(WITNESS, "")).toEqual(first);
});
