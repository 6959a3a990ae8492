// Ends a game that loops for ever, fills memory or opens dialogs. In most browsers the frame shares the page's thread,
// so the page cannot do this from outside.
import type { GameEnd } from "../../../../../worker/core/grade/index.ts";
import { STEP } from "../protocol.ts";

/** Of one task: a script, a handler or a timer. A move takes a few thousand steps. */
const MAX_STEPS = 5_000_000;
const MAX_MILLISECONDS = 5000;
const MAX_BYTES = 512 * 2 ** 20;
const MAX_ELEMENTS = 50_000;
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

function charge<Made>(made: Made): Made {
  const { length = 0, byteLength = typeof made === "string" ? length : length * 8 } = Object(made);
  if (byteLength >= LARGE_BYTES) allocated += byteLength;
  return allocated > MAX_BYTES ? halt("memory") : made;
}

/** No browser tells a frame how much memory it holds, so the calls that can make much at once are counted. */
function countMemory(): void {
  const watch = (owner: object, names: string[], handler: ProxyHandler<typeof Array>) => {
    for (const name of names) Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
  };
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
}

export function setLimits(listener: (end: GameEnd) => void): void {
  onEnd = listener;
  Object.defineProperty(window, STEP, { value: step });
  countMemory();
}
