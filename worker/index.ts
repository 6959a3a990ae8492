import kernelModule from "../dist/wasm/kernel.wasm";
import sandboxModule from "../dist/wasm/sandbox.wasm";
import { createApp } from "./app.ts";
import { createKernel } from "./core/puzzle/index.ts";
import { Sandbox } from "./sandbox/sandbox.ts";

interface Bindings {
  GRADE_RATE?: RateLimit;
  GRADE_TOKEN?: string;
}

export default createApp({
  kernel: createKernel(kernelModule),
  sandbox: new Sandbox(() => sandboxModule),
  guardOf({ env, req }) {
    const { GRADE_RATE, GRADE_TOKEN }: Bindings = env;
    return {
      address: req.header("CF-Connecting-IP") ?? "",
      token: GRADE_TOKEN,
      isWithinRate: async (key) => !GRADE_RATE || (await GRADE_RATE.limit({ key })).success,
    };
  },
});
