import { makeJson } from "../puzzle/index.ts";
import { makeGradescope } from "./gradescope.ts";
import { makeJunit } from "./junit.ts";
import { makeTap } from "./tap.ts";
import { makeText } from "./text.ts";
import type { Report } from "./types.ts";

export interface FormatOptions {
  colour?: boolean;
  /** What the assignment is worth. */
  points?: number;
}

export const FORMAT_NAMES = ["json", "text", "junit", "tap", "gradescope"] as const;
export type Format = (typeof FORMAT_NAMES)[number];

export const FORMATS: Record<Format, { mediaType: string; make(report: Report, options: FormatOptions): string }> = {
  json: { mediaType: "application/json", make: makeJson },
  text: { mediaType: "text/plain; charset=utf-8", make: makeText },
  junit: { mediaType: "application/xml; charset=utf-8", make: makeJunit },
  tap: { mediaType: "text/plain; charset=utf-8", make: makeTap },
  gradescope: { mediaType: "application/json", make: makeGradescope },
};

export const formatReport = (report: Report, format: Format, options: FormatOptions = {}): string =>
  FORMATS[format].make(report, options);
