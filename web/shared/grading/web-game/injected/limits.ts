// Ends a game that loops for ever, fills memory or opens dialogs. In most browsers the frame shares the page's thread,
// so the page cannot do this from outside.
import type { GameEnd } from "../../../../../worker/core/grade/index.ts";
import { GUARD, guard, STEP } from "../scripts.ts";

/** Of one task: a script, a handler or a timer. A move takes a few thousand steps. */
const MAX_STEPS = 5_000_000;
const MAX_MILLISECONDS = 5000;
const MAX_BYTES = 512 * 2 ** 20;
const MAX_ELEMENTS = 50_000;
const MAX_PUSHED = 1_000_000;
/** Smaller arrays are not counted: the limit on steps bounds them. */
const LARGE_BYTES = 2 ** 14;
const BUFFERS = /^(ArrayBuffer|(Big)?(Ui|I)nt\d+(Clamped)?Array|Float\d+Array)$/;

export const realNow = Date.now;
const elements = document.getElementsByTagName("*");
let onEnd: (end: GameEnd) => void;
let ending: GameEnd | undefined;
let steps = 0;
let taskBegan = realNow();
let lastWeighed = 0;
let allocated = 0;

export function endGame(why: GameEnd["why"]): void {
  if (!ending) onEnd({ why });
  ending ??= { why };
}

/** Every later step throws too, so no `catch` keeps the game alive. */
export function halt(why: GameEnd["why"]): never {
  endGame(why);
  throw new Error("The game was stopped.");
}

export function beginTask(): void {
  steps = 0;
  taskBegan = realNow();
}

export const stepsTaken = (): number => steps;

function step(): void {
  if (ending) halt(ending.why);
  if (++steps % 64 !== 0) return;
  const now = realNow();
  if (steps > MAX_STEPS || now - taskBegan > MAX_MILLISECONDS) halt("endless");
  if (now - lastWeighed < 50) return;
  lastWeighed = now;
  if (elements.length > MAX_ELEMENTS) halt("memory");
}

function bytesIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (Array.isArray(value)) return 8 * value.length;
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value) ? value.byteLength : 0;
}

function charge<Made>(made: Made): Made {
  const bytes = bytesIn(made);
  if (bytes >= LARGE_BYTES) allocated += bytes;
  return allocated > MAX_BYTES ? halt("memory") : made;
}

function watch(owner: object, names: string[], handler: ProxyHandler<typeof Array>): void {
  for (const name of names) Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
}

/** No browser tells a frame how much memory it holds, so the calls that can make much at once are counted. */
function countMemory(): void {
  const chargeResult: ProxyHandler<typeof Array> = {
    apply: (...call) => charge(Reflect.apply(...call)),
    construct: (...call) => charge(Reflect.construct(...call)),
  };
  const buffers = Object.getOwnPropertyNames(window).filter((name) => BUFFERS.test(name));
  watch(window, buffers, chargeResult);
  watch(Array, ["from"], chargeResult);
  watch(Array.prototype, ["concat", "join", "slice"], chargeResult);
  watch(String.prototype, ["repeat"], chargeResult);
  watch(Array.prototype, ["fill"], { apply: (fill, array, values) => Reflect.apply(fill, charge(array), values) });
  watch(Array.prototype, ["push"], {
    apply: (push, array, items) =>
      array.length > MAX_PUSHED ? halt("memory") : Reflect.apply(push, array, items.map(charge)),
  });
}

/** Code that a game makes of a text, for `eval`, `Function` or a timer, must count its steps too. */
function guardLateCode(): void {
  // A timer may bring the same text many times a second.
  const known = new Map<string, string>();
  const guarded = (source: unknown) => {
    if (typeof source !== "string") return source;
    if (!known.has(source)) known.set(source, guard({ source, name: "eval" }));
    return known.get(source);
  };
  const withGuardedBody = (parts: unknown[]) => [...parts.slice(0, -1), guarded(parts.at(-1) ?? "")];
  Object.defineProperty(window, GUARD, { value: guarded });
  watch(window, ["Function"], {
    apply: (real, _, parts) => Reflect.construct(real, withGuardedBody(parts)),
    construct: (real, parts) => Reflect.construct(real, withGuardedBody(parts)),
  });
  Function.prototype.constructor = Function;
}

export function setLimits(listener: (end: GameEnd) => void): void {
  onEnd = listener;
  Object.defineProperty(window, STEP, { value: step });
  countMemory();
  guardLateCode();
  // A frame inside this one would have none of these limits.
  const frames = document.getElementsByTagName("iframe");
  new MutationObserver(() => {
    while (frames.length > 0) frames[0].remove();
  }).observe(document, { childList: true, subtree: true });
}
