import { fromUtf8 } from "../../../worker/core/puzzle/bytes.ts";

/** A text on its way to a Web Worker or a database. */
export type Parcel = string | Blob;

export const unwrap = async (parcel: Parcel): Promise<string> =>
  typeof parcel === "string" ? parcel : fromUtf8(new Uint8Array(await parcel.arrayBuffer()));
