import { readFileSync } from "node:fs";
import { createKernel } from "../../worker/core/puzzle/solver.ts";

export const kernel = createKernel(new WebAssembly.Module(readFileSync("dist/wasm/kernel.wasm")));
