// Prints values much as Node does. Where it breaks lines matters, because that decides how an answer is read.
import { Bytes } from "./buffer.ts";
import { noteOptions } from "./host.ts";

const WIDTH = 80;
const MAX_ITEMS = 100;
/** The method by which an object says how it is printed. */
export const CUSTOM = Symbol.for("nodejs.util.inspect.custom");

interface InspectOptions {
  depth?: number | null;
}

function quoted(text: string): string {
  const mark = [..."'\"`"].find((one) => !text.includes(one)) ?? "'";
  const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

function scalar(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "function" && /^class\b/.test(String(value))) host.miss("the exact layout of a class");
  if (typeof value === "function") return value.name ? `[Function: ${value.name}]` : "[Function (anonymous)]";
  return Object.is(value, -0) ? "-0" : `${String(value)}${typeof value === "bigint" ? "n" : ""}`;
}

const widest = (texts: string[]) => Math.max(...texts.map(({ length }) => length));

/** More than six short items are set out as a table that is roughly square. */
function inColumns(items: string[], extra: number, indent: number, areNumbers: boolean): string[] | undefined {
  const count = items.length + extra;
  const cell = widest(items) + 2;
  const total = items.join("").length + 2 * items.length;
  if (count <= 6 || 3 * cell + indent >= WIDTH || (total / cell <= 5 && cell > 8)) return undefined;
  const slim = Math.max(cell - 3 - Math.sqrt(cell - total / count), 1);
  const columns = Math.min(
    Math.round(Math.sqrt(2.5 * slim * items.length) / slim),
    Math.floor((WIDTH - indent) / cell),
    12,
  );
  if (columns <= 1) return undefined;
  const widths = items.slice(0, columns).map((_, column) => widest(items.filter((_, at) => at % columns === column)));
  return Array.from({ length: Math.ceil(items.length / columns) }, (_, row) =>
    items
      .slice(row * columns, (row + 1) * columns)
      .map((item, at) => (areNumbers ? `${item.padStart(widths[at])}, ` : `${item}, `.padEnd(widths[at] + 2)))
      .join("")
      .replace(/, +$/, ""),
  );
}

function itemsOf(list: ArrayLike<unknown>, show: (item: unknown) => string): string[] {
  // A row of tiles, the usual thing, costs far less fuel this way.
  const isRow =
    Array.isArray(list) && list.length <= MAX_ITEMS && !list.includes(undefined) && list.every(Number.isInteger);
  // String() would drop the sign of -0.
  if (isRow && 1 / Math.min(...list) > 0) return list.map(String);
  const items: string[] = [];
  for (let at = 0; at < Math.min(list.length, MAX_ITEMS); ) {
    let holes = 0;
    while (at + holes < list.length && !(at + holes in list)) holes++;
    items.push(holes > 0 ? `<${holes} empty item${holes > 1 ? "s" : ""}>` : show(list[at]));
    at += holes || 1;
  }
  return items;
}

function enclose(open: string, entries: string[], close: string, indent: number, mayBeOneLine = true): string {
  if (entries.length === 0) return open + close;
  const joined = entries.join(", ");
  if (mayBeOneLine && joined.length + 2 + indent + open.length + 10 <= WIDTH && !joined.includes("\n"))
    return `${open} ${joined} ${close}`;
  const margin = `\n${" ".repeat(indent)}`;
  return `${open}${margin}  ${entries.join(`,${margin}  `)}${margin}${close}`;
}

function noteOtherLayout(value: object, name: string): void {
  const isPlain = Object.prototype.toString.call(value) === "[object Object]" && Object.getPrototypeOf(value) !== null;
  const hasGetter = Object.values(Object.getOwnPropertyDescriptors(value)).some((member) => !("value" in member));
  if (!isPlain || hasGetter) host.miss(`the exact layout of this ${name}`);
}

function describe(value: unknown, depth: number, parents: unknown[]): string {
  if (typeof value !== "object" || value === null) return scalar(value);
  if (CUSTOM in value && typeof value[CUSTOM] === "function") {
    const shown: unknown = value[CUSTOM](depth - parents.length, { depth }, inspect);
    if (typeof shown === "string") return shown.replaceAll("\n", `\n${"  ".repeat(parents.length)}`);
    if (shown !== value) return describe(shown, depth, parents);
  }
  if (value instanceof Error) return `${value}\n${value.stack ?? ""}`.trimEnd();
  if (value instanceof RegExp) return String(value);
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Bytes)
    return `<Buffer ${Array.from(value.subarray(0, 50), (byte) => byte.toString(16).padStart(2, "0")).join(" ")}>`;
  if (parents.includes(value)) return "[Circular *1]";

  const name = value.constructor?.name ?? "Object";
  const indent = 2 * parents.length;
  const show = (item: unknown) => describe(item, depth, [...parents, value]);
  const list = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as ArrayLike<unknown>) : undefined;
  if (parents.length > depth && Object.keys(value).length > 0) return `[${name}]`;
  if (list) {
    // Such as a match's `index`, or the "-1" that a wrong loop has written. They come after the items.
    if (!/^\d+$/.test(Object.keys(list).pop() ?? "0")) host.miss("the exact layout of an array with other keys");
    const items = itemsOf(list, show);
    const more = list.length - MAX_ITEMS;
    const rest = more > 0 ? [`... ${more} more item${more > 1 ? "s" : ""}`] : [];
    const rows = inColumns(
      items,
      rest.length,
      indent,
      items.every((_, at) => typeof list[at] === "number"),
    );
    return enclose(
      name === "Array" ? "[" : `${name}(${list.length}) [`,
      [...(rows ?? items), ...rest],
      "]",
      indent,
      !rows,
    );
  }
  if (value instanceof Set) return enclose(`Set(${value.size}) {`, [...value].map(show), "}", indent);
  if (value instanceof Map)
    return enclose(
      `Map(${value.size}) {`,
      [...value].map((pair) => pair.map(show).join(" => ")),
      "}",
      indent,
    );
  noteOtherLayout(value, name);
  const entries = Object.entries(value).map(
    ([key, item]) => `${/^[a-z_]\w*$/i.test(key) ? key : quoted(key)}: ${show(item)}`,
  );
  return enclose(name === "Object" ? "{" : `${name} {`, entries, "}", indent);
}

export function inspect(value: unknown, options?: InspectOptions, oldStyleDepth?: number | null): string {
  if (oldStyleDepth !== undefined) return inspect(value, { depth: oldStyleDepth });
  if (options) noteOptions("inspect", options, ["depth"]);
  return describe(value, options?.depth === undefined ? 2 : (options.depth ?? Number.POSITIVE_INFINITY), []);
}
