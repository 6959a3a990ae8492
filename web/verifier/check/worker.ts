import { check } from "./check.ts";
import type { Reply, Request, Texts } from "./result.ts";

let texts: Texts = { cases: "", actual: "", expected: "" };
const reply = (message: Reply, transfer: Transferable[] = []) => postMessage(message, { transfer });

addEventListener("message", async ({ data: { strict, practice, ...changed } }: MessageEvent<Request>) => {
  texts = { ...texts, ...changed };
  try {
    const result = await check(texts, { strict, practice }, (progress) => reply({ progress }));
    reply({ result }, [result.rows.buffer, result.failures.buffer]);
  } catch (error) {
    // Reaches the page as the worker's error event, which a rejected promise would not.
    reportError(error);
  }
});
