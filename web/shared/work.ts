import type { SuiteName } from "../../worker/core/judge/suites/suites.ts";
import { isRecord } from "./storage.ts";

export const FIELDS = ["cases", "actual", "expected", "program"] as const;
export type Field = (typeof FIELDS)[number];

export interface Practice {
  suite: SuiteName;
  seed: string;
}

export interface Settings {
  strict: boolean;
  practice?: Practice;
}

/** All that the verifier holds. Links and drafts store it as version 1; a field may be added, but none changed. */
export type Work<Content = string> = Record<Field, Content> & Settings;

export const NO_WORK: Work = { cases: "", actual: "", expected: "", program: "", strict: false };

export function mapFields<From, To>(work: Work<From>, change: (content: From, field: Field) => To): Work<To> {
  const changed = Object.fromEntries(FIELDS.map((field) => [field, change(work[field], field)])) as Record<Field, To>;
  return { ...work, ...changed };
}

/** Undefined if it is not stored work. */
export function parseWork(value: unknown): Work | undefined {
  if (!isRecord(value) || !FIELDS.every((field) => typeof (value[field] ?? "") === "string")) return undefined;
  const { strict, practice } = value;
  const isPractice = isRecord(practice) && typeof practice.suite === "string" && typeof practice.seed === "string";
  const texts = mapFields(NO_WORK, (_, field) => String(value[field] ?? ""));
  return { ...texts, strict: strict === true, practice: isPractice ? (practice as unknown as Practice) : undefined };
}
