import { Gunzip } from "fflate";
import { unpackTar } from "modern-tar";
import { joinBytes, numeral } from "../puzzle/index.ts";
import { isClutter, MAX_ENTRIES, safePath } from "./names.ts";

/** Sees each size before it is unpacked, and throws past a limit. */
type Admit = (size: number, files?: number) => void;

/** It unpacks to at most 16 MiB. */
const PIECE_BYTES = 16 * 1024;

/** By its first bytes, since browsers unpack a .tar.gz and keep its name. */
const isGzip = (content: Uint8Array) => content[0] === 0x1f && content[1] === 0x8b;

/** A compressed tar cannot skip a file, so all of it counts as unpacked. */
function gunzip(content: Uint8Array, admit: Admit): Uint8Array {
  const pieces: Uint8Array[] = [];
  const stream = new Gunzip((piece) => {
    admit(piece.length, 0);
    pieces.push(piece);
  });
  for (let at = 0; at < content.length; at += PIECE_BYTES)
    stream.push(content.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= content.length);
  return joinBytes(pieces);
}

/** A tar's plain files, without clutter; never its links or devices. */
export async function* untar(content: Uint8Array, admit: Admit): AsyncGenerator<[string, Uint8Array]> {
  const tar = isGzip(content) ? gunzip(content, admit) : content;
  const entries = await unpackTar(tar, { strict: true }).catch(() => undefined);
  if (!entries) throw new Error("it is damaged, or is no tar");
  if (entries.length > MAX_ENTRIES) throw new Error(`it has more than ${numeral(MAX_ENTRIES)} entries`);
  for (const { header, data } of entries) {
    const path = safePath(header.name);
    if (header.type !== "file" || !data || path === "" || isClutter(path)) continue;
    admit(0);
    yield [path, data];
  }
}
