import type { Fault } from "../../../worker/core/judge/run/runner.ts";
import type { Doc } from "./doc.ts";

/** For an output that came from a program which did not end well, why. An edit makes a new text, and so forgets it. */
export const stoppedBy = new WeakMap<Doc, Fault>();
