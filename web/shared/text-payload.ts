import { fromUtf8 } from "../../worker/core/puzzle/index.ts";

/** A text on its way to a Web Worker or a database. */
export type TextPayload = string | Blob;

export const readPayload = async (payload: TextPayload): Promise<string> =>
  typeof payload === "string" ? payload : fromUtf8(new Uint8Array(await payload.arrayBuffer()));
