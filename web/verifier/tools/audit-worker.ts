import { audit } from "../../../worker/core/judge/audit.ts";

addEventListener("message", ({ data }: MessageEvent<{ cases: string }>) => postMessage(audit(data.cases)));
