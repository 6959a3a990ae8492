import kernelModule from "../dist/wasm/kernel.wasm";
import { createApp } from "./api/app.ts";
import { createKernel } from "./core/puzzle/kernel/kernel.ts";

export default createApp({ kernel: createKernel(kernelModule) });
