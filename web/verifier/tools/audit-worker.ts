import { audit } from "../../../worker/core/verify/index.ts";

addEventListener("message", ({ data }: MessageEvent<{ cases: string; strict: boolean }>) =>
  postMessage(audit(data.cases, { strict: data.strict })),
);
