// Where QuickJS and Node's engine both keep to the standard, and still differ in ways that solutions depend on.
import { lacks, MissingFeature, refuseOptions } from "./host.ts";

function refuseLocale(method: string, locale: unknown = "en"): void {
  if (!/^(en|en-(US|GB|CA|AU)|)$/i.test(String(locale))) throw new MissingFeature(`${method} in the locale ${locale}`);
}

interface NumberOptions {
  useGrouping?: unknown;
  minimumIntegerDigits?: number;
  maximumFractionDigits?: number;
}

/** Node rounds the digits that a number prints as, so 1.005 gives 1.01. `toFixed` rounds its binary value, to 1.00. */
function rounded(value: number, digits: number): string {
  const shown = String(value);
  const isHalf = !shown.includes("e") && shown.endsWith("5") && shown.split(".")[1]?.length === digits + 1;
  return (isHalf ? Number(`${shown.slice(0, -1)}9`) : value).toFixed(digits);
}

function numberToLocaleString(this: number | bigint, locale?: unknown, options: NumberOptions = {}): string {
  refuseLocale("toLocaleString", locale);
  refuseOptions("toLocaleString", options, ["useGrouping", "minimumIntegerDigits", "maximumFractionDigits"]);
  const { useGrouping = true, minimumIntegerDigits = 1, maximumFractionDigits = 3 } = options;
  if (typeof useGrouping !== "boolean") throw new MissingFeature(`toLocaleString with useGrouping ${useGrouping}`);
  const value = this.valueOf();
  const plain = typeof value === "bigint" ? String(value) : rounded(Math.abs(value), maximumFractionDigits);
  const [, whole, fraction = ""] = /^-?(\d+)(?:(\.\d*[1-9])0*|\.0+)?$/.exec(plain) ?? [];
  if (!whole) throw new MissingFeature(`toLocaleString of ${value}`);
  const digits = whole.padStart(minimumIntegerDigits, "0");
  return (
    (value < 0 || Object.is(value, -0) ? "-" : "") +
    (useGrouping ? digits.replace(/\B(?=(\d{3})+$)/g, ",") : digits) +
    fraction
  );
}

const order = (a: string, b: string) => Number(a > b) - Number(a < b);

/** Letters in alphabetical order, and a small one before its capital. Other characters have orders of their own. */
function localeCompare(this: string, other: unknown, locale?: unknown, options: object = {}): number {
  refuseLocale("localeCompare", locale);
  refuseOptions("localeCompare", options, []);
  const a = String(this);
  const b = String(other);
  if (a !== b && /[^a-z\d ]/i.test(a + b)) throw new MissingFeature("localeCompare beyond letters, digits and spaces");
  return order(a.toLowerCase(), b.toLowerCase()) || order(b, a);
}

function listToLocaleString(this: ArrayLike<unknown>, ...args: unknown[]): string {
  return Array.from(this, (item) => Object(item ?? "").toLocaleString(...args)).join();
}

const changingCase = (method: "toLowerCase" | "toUpperCase") =>
  function (this: string, locale?: unknown): string {
    refuseLocale(method.replace("to", "toLocale"), locale);
    return String(this)[method]();
  };

const lacking = (feature: string) => () => {
  throw new MissingFeature(feature);
};

/** QuickJS has no Intl, and its locale methods ignore their arguments. These do as Node does in English, or say what they lack. */
function addLocaleMethods(): void {
  const methods: [object, string, unknown][] = [
    [Number.prototype, "toLocaleString", numberToLocaleString],
    [BigInt.prototype, "toLocaleString", numberToLocaleString],
    [Array.prototype, "toLocaleString", listToLocaleString],
    [Object.getPrototypeOf(Uint8Array.prototype), "toLocaleString", listToLocaleString],
    [String.prototype, "localeCompare", localeCompare],
    [String.prototype, "toLocaleLowerCase", changingCase("toLowerCase")],
    [String.prototype, "toLocaleUpperCase", changingCase("toUpperCase")],
  ];
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"])
    methods.push([Date.prototype, name, lacking(`Date's ${name}`)]);
  // The zone is always UTC, as on a server.
  for (const name of ["toString", "toTimeString"] as const) {
    const native = Date.prototype[name];
    const withZone = function (this: Date) {
      return native.call(this).replace(/\+0000$/, "$& (Coordinated Universal Time)");
    };
    methods.push([Date.prototype, name, withZone]);
  }
  for (const [owner, name, value] of methods)
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

type Compare = (a: unknown, b: unknown) => number;

/** From this length on, Node merges runs. */
const LONG = 64;

function sortShort(items: unknown[], compare: Compare): void {
  const isBefore = (a: unknown, b: unknown) => compare(a, b) < 0;
  const isFalling = isBefore(items[1], items[0]);
  let sorted = 2;
  while (sorted < items.length && isBefore(items[sorted], items[sorted - 1]) === isFalling) sorted++;
  if (isFalling) items.unshift(...items.splice(0, sorted).reverse());

  for (; sorted < items.length; sorted++) {
    let low = 0;
    let high = sorted;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(items[sorted], items[middle])) high = middle;
      else low = middle + 1;
    }
    items.splice(low, 0, ...items.splice(sorted, 1));
  }
}

/**
 * Programs move blanks aside with comparators that are no true order, such as `(a) => (a ? -1 : 1)`. What they get
 * depends on the algorithm, so short arrays are sorted with the very comparisons that Node makes.
 */
function sortAsV8(): void {
  const native = Array.prototype.sort;
  Object.assign(Array.prototype, {
    sort(this: unknown[], compare?: Compare) {
      if (typeof compare !== "function" || this.length < 2) return native.call(this, compare);
      if (!Array.isArray(this) || this.length >= LONG || this.includes(undefined)) {
        host.miss("Node's own order of comparisons, in a sort of a long or sparse array");
        return native.call(this, compare);
      }
      const items = this.slice();
      sortShort(items, compare);
      this.splice(0, items.length, ...items);
      return this;
    },
    toSorted(this: unknown[], compare?: Compare) {
      return [...this].sort(compare);
    },
  });
}

/** `RegExp.$1` and its kin. */
function rememberMatches(): void {
  const { exec } = RegExp.prototype;
  RegExp.prototype.exec = function (text) {
    const match = exec.call(this, text);
    for (let group = 0; match && group <= 9; group++)
      Reflect.set(RegExp, group ? `$${group}` : "lastMatch", match[group] ?? "");
    return match;
  };
}

export function behaveAsV8(source: string): void {
  sortAsV8();
  // Only on demand, since it takes every regular expression off QuickJS's fast path.
  if (/RegExp\.(\$\d|lastMatch)/.test(source)) rememberMatches();
  lacks("RegExp.", RegExp, "leftContext rightContext lastParen input");
  lacks("Error.", Error, "captureStackTrace");
  if (/\benv\W+TZ\b/.test(source)) host.miss("a time zone other than UTC");
  addLocaleMethods();
}
