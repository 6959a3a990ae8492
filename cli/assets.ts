import { readFileSync } from "node:fs";
import { createKernel, type Kernel } from "../worker/core/puzzle/index.ts";

/** The build's output. Every bundled piece of the command lies one folder below it. */
export const DIST = new URL("../", import.meta.url);

export const loadWasm = (name: string): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(new URL(`wasm/${name}.wasm`, DIST)));

/** Undefined where Node has no WebAssembly or the processor no SIMD; the solver then does without. */
export function loadKernel(): Kernel | undefined {
  if (typeof WebAssembly === "undefined") return undefined;
  try {
    return createKernel(loadWasm("kernel"));
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return undefined;
    throw error;
  }
}
