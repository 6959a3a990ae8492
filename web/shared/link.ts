// Work in a URL's fragment, which a browser never sends: "#v1." and then base64url of zlib of JSON.
import { fromUtf8, joinBytes } from "../../worker/core/puzzle/index.ts";
import { isRecord } from "./storage.ts";

const PREFIX = "#v1.";
/** Mail and chat programs cut longer ones. */
export const MAX_SHARED_LENGTH = 32_000;
const MAX_FRAGMENT_LENGTH = 1_000_000;
export const MAX_UNPACKED_BYTES = 4 * 1024 * 1024;
export const DAMAGED_LINK = "This link is damaged, perhaps cut short when it was copied. Ask for it again.";

export const isLink = (fragment: string): boolean => /^#v\d+\./.test(fragment);

/** Undefined if it would be too large to open. */
export async function makeFragment(work: object): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MAX_UNPACKED_BYTES) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return fragment.length <= MAX_FRAGMENT_LENGTH ? fragment : undefined;
}

/** The work, or a message that says why there is none. */
export async function parseFragment(fragment: string): Promise<Record<string, unknown> | string> {
  if (!fragment.startsWith(PREFIX)) return "This link was made by a newer version of slide2048.";
  if (fragment.length > MAX_FRAGMENT_LENGTH) return "This link is too long to open.";
  try {
    // A link in a sentence is often copied with the "." or ")" after it.
    const [base64] = fragment.slice(PREFIX.length).split(/[^\w-]/, 1);
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    // In small pieces, since each is unpacked whole and may grow a thousandfold.
    let sent = 0;
    const pieces = new ReadableStream({
      pull(controller) {
        if (sent >= packed.length) return controller.close();
        controller.enqueue(packed.subarray(sent, sent + 1024));
        sent += 1024;
      },
    });
    const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
    const chunks: Uint8Array[] = [];
    for (let length = 0; length <= MAX_UNPACKED_BYTES; ) {
      const { value } = await reader.read();
      if (!value) {
        const work: unknown = JSON.parse(fromUtf8(joinBytes(chunks)));
        return isRecord(work) ? work : DAMAGED_LINK;
      }
      chunks.push(value);
      length += value.length;
    }
    await reader.cancel();
    return "This link would unpack to more than 4 MiB, so it was not opened.";
  } catch {
    return DAMAGED_LINK;
  }
}
