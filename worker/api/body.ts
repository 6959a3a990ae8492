import { getMultipartBoundary, MultipartParser, type MultipartPart } from "@remix-run/multipart-parser";
import { decodeText } from "../core/puzzle/decode.ts";
import { quote } from "../core/puzzle/text.ts";
import { MAX_BODY_BYTES, MAX_JSON_BYTES } from "./limits.ts";
import { Problem } from "./problem.ts";
import { streamBody } from "./stream.ts";

const MAX_PARTS = 32;

/** A multipart field's bytes. They can be read once: each chunk is let go as it is handed over. */
export class Upload implements Iterable<Uint8Array> {
  private readonly chunks: Uint8Array[];

  constructor(chunks: Uint8Array[]) {
    this.chunks = chunks;
  }

  *[Symbol.iterator](): Iterator<Uint8Array> {
    this.chunks.reverse();
    for (let chunk = this.chunks.pop(); chunk; chunk = this.chunks.pop()) yield chunk;
  }
}

export function bodyKind(request: Request): "json" | "multipart" | "raw" {
  const type = request.headers.get("Content-Type") ?? "";
  if (/^application\/([\w.-]+\+)?json\s*(;|$)/i.test(type)) return "json";
  return /^multipart\/form-data\s*(;|$)/i.test(type) ? "multipart" : "raw";
}

export async function readJson(request: Request): Promise<object> {
  const body = await readRaw(request, MAX_JSON_BYTES);
  let value: unknown;
  try {
    value = JSON.parse(decodeText(body));
  } catch (error) {
    throw new Problem(400, `The Content-Type says JSON, and the body is not: ${(error as Error).message}.`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new Problem(400, "A JSON body must be an object that holds the fields.");
}

export async function readMultipart(request: Request): Promise<Map<string, Upload>> {
  const fields = new Map<string, Upload>();
  const keep = ({ name = "", content }: MultipartPart) => {
    if (fields.has(name)) throw new Problem(400, `The field ${quote(name)} is given twice.`);
    fields.set(name, new Upload(content));
  };
  try {
    const boundary = getMultipartBoundary(request.headers.get("Content-Type") ?? "");
    if (!boundary) throw new Error("its Content-Type names no boundary");
    const parser = new MultipartParser(boundary, { maxFileSize: MAX_BODY_BYTES, maxParts: MAX_PARTS });
    await streamBody(request, MAX_BODY_BYTES, (chunk) => {
      for (const part of parser.write(chunk)) keep(part);
    });
    parser.finish();
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(400, `The multipart body cannot be read: ${(error as Error).message}.`);
  }
  return fields;
}

export async function readRaw(request: Request, limit = MAX_BODY_BYTES): Promise<Upload> {
  const chunks: Uint8Array[] = [];
  await streamBody(request, limit, (chunk) => chunks.push(chunk));
  return new Upload(chunks);
}
