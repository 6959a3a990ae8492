// The event loop and its emitters. Time is pretended, so no timer really waits.
import { lacks, partial } from "./host.ts";

export type Callback = (...args: unknown[]) => unknown;

interface Timer {
  due: number;
  run(): void;
  isHeld: boolean;
}

const ticks: (() => unknown)[] = [];
const rejections = new Map<object, unknown>();
/** By when they are due. */
let timers: Timer[] = [];
let now = 0;

function enqueue(timer: Timer, delay: number): void {
  timer.due = now + delay;
  timers.splice(timers.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
}

function clearTimer(cleared: unknown): void {
  timers = timers.filter((timer) => timer !== cleared);
}

function setTimer(task: () => unknown, delay: number, repeats = false): Timer {
  const timer = partial("Timeout", {
    due: 0,
    isHeld: true,
    run() {
      if (repeats) enqueue(timer, delay);
      task();
    },
    ref: (): Timer => Object.assign(timer, { isHeld: true }),
    unref: (): Timer => Object.assign(timer, { isHeld: false }),
  });
  enqueue(timer, delay);
  return timer;
}

const waiting =
  (repeats: boolean) =>
  (callback: Callback, delay?: number, ...args: unknown[]) =>
    setTimer(() => callback(...args), Math.max(1, Number(delay) || 0), repeats);

export const timing = {
  setTimeout: waiting(false),
  setInterval: waiting(true),
  setImmediate: (callback: Callback, ...args: unknown[]) => setTimer(() => callback(...args), 0.01),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  clearImmediate: clearTimer,
};

/** Where a function keeps its own promise form, for `util.promisify`. A timer needs one, as its callback comes first. */
export const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
for (const set of [timing.setTimeout, timing.setImmediate] as Callback[])
  Reflect.set(set, PROMISIFIED, (...args: unknown[]) => new Promise((resolve) => set(resolve, ...args)));

/** As when a read from a file comes back: after a timer of no delay, and before any real one. */
export const afterReading = (task: () => unknown): void => void setTimer(task, 1.5);

export const nextTick = (callback: Callback, ...args: unknown[]): void => void ticks.push(() => callback(...args));

export function trackRejection(promise: object, reason: unknown, isHandled: boolean): void {
  if (isHandled) rejections.delete(promise);
  else rejections.set(promise, reason);
}

/** Runs until nothing is left to do. If a task throws, it can be called again. */
export function runLoop(onUnhandled: (reason: unknown, promise: object) => void): void {
  for (;;) {
    do {
      while (ticks.length > 0) ticks.shift()?.();
      host.runJobs();
    } while (ticks.length > 0);
    for (const [promise, reason] of rejections) {
      rejections.delete(promise);
      onUnhandled(reason, promise);
    }
    const timer = timers.some(({ isHeld }) => isHeld) ? timers.shift() : undefined;
    if (!timer) return;
    now = timer.due;
    timer.run();
  }
}

interface Listener {
  callback: Callback;
  isOnce: boolean;
}

/** Not a field, because an old-style subclass never runs the constructor. */
const LISTENERS = new WeakMap<object, Map<string, Listener[]>>();

function listenersOf(emitter: object): Map<string, Listener[]> {
  const listeners = LISTENERS.get(emitter) ?? new Map();
  LISTENERS.set(emitter, listeners);
  return listeners;
}

function remove(emitter: object, event: string, removed?: Listener): void {
  const listeners = listenersOf(emitter);
  listeners.set(event, listeners.get(event)?.filter((listener) => listener !== removed) ?? []);
}

export class EventEmitter {
  on(event: string, callback: Callback, isOnce = false): this {
    listenersOf(this).set(event, [...(listenersOf(this).get(event) ?? []), { callback, isOnce }]);
    return this;
  }

  addListener(event: string, callback: Callback): this {
    return this.on(event, callback);
  }

  once(event: string, callback: Callback): this {
    return this.on(event, callback, true);
  }

  off(event: string, removed: Callback): this {
    remove(
      this,
      event,
      listenersOf(this)
        .get(event)
        ?.findLast(({ callback }) => callback === removed),
    );
    return this;
  }

  removeListener(event: string, callback: Callback): this {
    return this.off(event, callback);
  }

  listenerCount(event: string): number {
    return listenersOf(this).get(event)?.length ?? 0;
  }

  emit(event: string, ...args: unknown[]): boolean {
    const listeners = listenersOf(this).get(event) ?? [];
    if (listeners.length === 0 && event === "error") throw args[0];
    for (const listener of listeners) {
      if (listener.isOnce) remove(this, event, listener);
      listener.callback.apply(this, args);
    }
    return listeners.length > 0;
  }
}
lacks(
  "EventEmitter.",
  EventEmitter.prototype,
  "prependListener prependOnceListener removeAllListeners listeners rawListeners eventNames setMaxListeners getMaxListeners",
);

/** The class as programs get it: a plain function, so that `EventEmitter.call(this)` works. */
export function Emitter(): void {}
Emitter.prototype = EventEmitter.prototype;

export const once = (emitter: EventEmitter, event: string): Promise<unknown[]> =>
  new Promise((resolve, reject) => emitter.once(event, (...args) => resolve(args)).once("error", reject));

/** For `for await`. It listens from the moment that it is made. */
export function iterate(emitter: EventEmitter, event: string, lastEvent: string): AsyncIterableIterator<unknown> {
  const values: unknown[] = [];
  let ending: { error?: unknown } | undefined;
  let wake = () => {};
  const end = (error?: unknown) => {
    ending = { error };
    wake();
  };
  emitter.on(lastEvent, end).on("error", end);
  emitter.on(event, (value) => {
    values.push(value);
    wake();
  });
  return (async function* () {
    while (values.length > 0 || !ending) {
      if (values.length > 0) yield* values.splice(0);
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
    if (ending.error) throw ending.error;
  })();
}
