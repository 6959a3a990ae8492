import type { Context } from "hono";
import type * as v from "valibot";
import type { Kernel, Note } from "../core/puzzle/index.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { RequestBody } from "./body.ts";
import type { FieldsSchema } from "./fields.ts";
import type { Guard } from "./guard.ts";
import type { Share } from "./memory.ts";
import type { ProblemStatus } from "./problem.ts";

/** What the host, a Worker or Node, hands to the app. */
export interface Services {
  kernel?: Kernel;
  sandbox: Sandbox;
  guardOf(context: Context): Guard;
}

/** What a route works with: the services, and this request's body and share of the memory. */
export interface Call extends Services {
  body: RequestBody;
  share: Share;
}

/** One entry drives both the router and the OpenAPI document. */
export interface Route {
  method: "GET" | "POST";
  /** Below /api/v1, with {braces} around a parameter. */
  path: string;
  id: string;
  summary: string;
  description?: string;
  /** Those in the path. */
  parameters?: Record<string, v.GenericSchema>;
  fields?: FieldsSchema;
  /** Values for the parameters and fields. The reference page makes its examples from them, and the tests run those. */
  example?: Record<string, string>;
  takesRawBody?: boolean;
  /** The one schema of a 200, by its media type. A typed client would have to tell several apart on every call. */
  gives: Record<string, v.GenericSchema>;
  /** What a 200 holds instead, if `format` or `Accept` asks for it. */
  givesOtherwise?: Record<string, v.GenericSchema>;
  /** The headers of a 200, each with what it holds. */
  headers?: Record<string, string>;
  /** Beside those that come with having fields or a body. */
  problems?: ProblemStatus[];
  handle(context: Context, call: Call): Response | Promise<Response>;
}

export const API_ROOT = "/api/v1";
export const TEXT = "text/plain; charset=utf-8";

export const GIVES_NOTES = { "Slide2048-Notes": "The codes of any notes, with commas between them" };

export const notesHeader = (notes: Note[]): Record<string, string> =>
  notes.length > 0 ? { "Slide2048-Notes": notes.map((note) => note.code).join(", ") } : {};

// The texts in the routes' examples.
export const CASE = "RIGHT; 4; 4 0 2 0|0 0 0 8|4 0 2 4|2 4 2 2";
export const CASES = `${CASE}\nUP; 4; 2 0 2 0|0 2 0 4|2 8 0 8|0 8 0 16`;
export const ANSWERS = "0 0 4 2|0 0 0 8|0 4 2 4|0 2 4 4\n4 2 2 4|0 16 0 8|0 0 0 16|0 0 0 0";
/** Its last row has merged twice. */
export const WRONG_ANSWER = "0 0 4 2|0 0 0 8|0 4 2 4|0 0 2 8";
