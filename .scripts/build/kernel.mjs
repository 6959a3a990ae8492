import { readFileSync } from "node:fs";
import { cached } from "./dist.mjs";

const SOURCE = "worker/core/puzzle/kernel.as.ts";
const FLAGS = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--use", "abort="];

/** The SIMD solver, as WebAssembly. */
export const compileKernel = () =>
  cached([readFileSync(SOURCE), FLAGS.join(), readFileSync("node_modules/assemblyscript/package.json")], async () => {
    const { default: asc } = await import("assemblyscript/asc");
    let binary;
    const writeFile = (_, content) => {
      binary = content;
    };
    const { error } = await asc.main([SOURCE, "--outFile", "kernel.wasm", ...FLAGS], {
      stderr: process.stderr,
      writeFile,
    });
    if (error) throw error;
    return binary;
  });
