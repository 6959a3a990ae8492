import type { Callback } from "./loop.ts";

interface Listener {
  callback: Callback;
  isOnce: boolean;
}

export class EventEmitter {
  #listeners = new Map<string, Listener[]>();

  on(event: string, callback: Callback, isOnce = false): this {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), { callback, isOnce }]);
    return this;
  }

  addListener(event: string, callback: Callback): this {
    return this.on(event, callback);
  }

  once(event: string, callback: Callback): this {
    return this.on(event, callback, true);
  }

  off(event: string, removed: Callback): this {
    this.#listeners.set(event, this.#listeners.get(event)?.filter(({ callback }) => callback !== removed) ?? []);
    return this;
  }

  removeListener(event: string, callback: Callback): this {
    return this.off(event, callback);
  }

  listenerCount(event: string): number {
    return this.#listeners.get(event)?.length ?? 0;
  }

  emit(event: string, ...args: unknown[]): boolean {
    const listeners = this.#listeners.get(event) ?? [];
    if (listeners.length === 0 && event === "error") throw args[0];
    for (const { callback, isOnce } of listeners) {
      if (isOnce) this.off(event, callback);
      callback.apply(this, args);
    }
    return listeners.length > 0;
  }
}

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
