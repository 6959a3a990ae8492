import { readFileSync } from "node:fs";
import { Sandbox } from "../../worker/sandbox/sandbox.ts";
import { RIGHT_JS } from "./grading.ts";

export const sandbox = new Sandbox(() => new WebAssembly.Module(readFileSync("dist/wasm/sandbox.wasm")));

/** The right program's `solve`, without its reading and printing. */
export const SOLVE = RIGHT_JS.slice(RIGHT_JS.indexOf("function slide"), RIGHT_JS.lastIndexOf("for ("));
