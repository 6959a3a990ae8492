// Helpers for values: `util`, `structuredClone` and `assert`.
import { type Callback, PROMISIFIED } from "./events.ts";
import { MissingFeature, partial } from "./host.ts";
import { CUSTOM, inspect } from "./inspect.ts";

const plainly = (value: unknown) => (typeof value === "string" ? value : inspect(value));

const hasOwnText = (value: unknown) =>
  value instanceof Object && !(value instanceof Uint8Array) && !/\[native code]/.test(String(value.toString));

const SPECIFIERS: Record<string, (value: unknown) => string> = {
  s: (value) => (typeof value === "string" || hasOwnText(value) ? String(value) : inspect(value, { depth: 0 })),
  d: (value) => inspect(typeof value === "bigint" ? value : Number(value)),
  i: (value) => inspect(Number.parseInt(String(value), 10)),
  f: (value) => inspect(Number.parseFloat(String(value))),
  j: (value) => JSON.stringify(value),
  o: (value) => inspect(value, { showHidden: true } as object),
  O: (value) => inspect(value),
  c: () => "",
};

export function format(...values: unknown[]): string {
  const [first, ...rest] = values;
  if (typeof first !== "string") return values.map(plainly).join(" ");
  if (rest.length === 0) return first;
  const filled = first.replace(/%([%sdifjoOc])/g, (whole, letter) =>
    letter === "%" ? "%" : rest.length > 0 ? SPECIFIERS[letter](rest.shift()) : whole,
  );
  return [filled, ...rest.map(plainly)].join(" ");
}

export const promisify = (work: Callback): unknown =>
  Reflect.get(work, PROMISIFIED) ??
  ((...args: unknown[]) =>
    new Promise((resolve, reject) =>
      work(...args, (error: unknown, result: unknown) => (error ? reject(error) : resolve(result))),
    ));

/** Copies the value, but not yet what it holds. */
function shellOf(value: object): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Set) return new Set();
  if (value instanceof Map) return new Map();
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object") throw new MissingFeature(`structuredClone of a ${kind}`);
  return {};
}

/** Shared parts stay shared: the rows of `Array(4).fill(row)` are still one row in the copy. */
function clone(value: unknown, copies: Map<object, object>): unknown {
  if (typeof value === "function" || typeof value === "symbol")
    throw Object.assign(new Error(`${String(value)} could not be cloned.`), { name: "DataCloneError" });
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const isBinary = value instanceof ArrayBuffer || (ArrayBuffer.isView(value) && !(value instanceof DataView));
  const copy = isBinary ? copyBinary(value) : shellOf(value);
  copies.set(value, copy);
  if (copy instanceof Set) for (const item of value as Set<unknown>) copy.add(clone(item, copies));
  else if (copy instanceof Map)
    for (const [key, item] of value as Map<unknown, unknown>) copy.set(clone(key, copies), clone(item, copies));
  else if (!isBinary) {
    const from = value as Record<string, unknown>;
    const to = copy as Record<string, unknown>;
    for (const key of Object.keys(from)) to[key] = typeof from[key] === "number" ? from[key] : clone(from[key], copies);
  }
  return copy;
}

/** A Buffer's own `slice` gives a view. */
const copyBinary = (value: object): object =>
  value instanceof Uint8Array ? new Uint8Array(value) : (value as ArrayBuffer).slice(0);

export const structuredClone = (value: unknown): unknown => clone(value, new Map());

export const util = partial("util", {
  format,
  inspect: Object.assign(inspect, { custom: CUSTOM }),
  promisify,
  inherits: (child: { prototype: object }, parent: { prototype: object }) =>
    Object.setPrototypeOf(child.prototype, parent.prototype),
  isArray: Array.isArray,
});

type Same = (a: unknown, b: unknown) => boolean;

// biome-ignore lint/suspicious/noDoubleEquals: it is what assert.equal means.
const isLooselySame: Same = (a, b) => a == b || Object.is(a, b);

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const partsOf = (value: object) => (value instanceof Map || value instanceof Set ? [...value].sort() : value.valueOf());

const deeply =
  (isSame: Same): Same =>
  (a, b) => {
    if (!isObject(a) || !isObject(b)) return isObject(a) === isObject(b) && isSame(a, b);
    if (Object.prototype.toString.call(a) !== Object.prototype.toString.call(b)) return false;
    if (isSame === Object.is && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if ((a instanceof RegExp || a instanceof Error) && String(a) !== String(b)) return false;
    if (partsOf(a) !== a) return deeply(isSame)(partsOf(a), partsOf(b));
    const keys = Object.keys(a);
    const isSameShape = keys.length === Object.keys(b).length && a.length === b.length;
    return isSameShape && keys.every((key) => key in b && deeply(isSame)(a[key], b[key]));
  };

function ok(holds: unknown, message: string | Error = "The assertion failed"): void {
  if (holds) return;
  if (message instanceof Error) throw message;
  throw Object.assign(new Error(message), { name: "AssertionError", code: "ERR_ASSERTION" });
}

const asserting = (isSame: Same) => (a: unknown, b: unknown, message?: string) => ok(isSame(a, b), message);

export const assert = partial(
  "assert",
  Object.assign(ok, {
    ok,
    equal: asserting(isLooselySame),
    strictEqual: asserting(Object.is),
    deepEqual: asserting(deeply(isLooselySame)),
    deepStrictEqual: asserting(deeply(Object.is)),
  }),
);
