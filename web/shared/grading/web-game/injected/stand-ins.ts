// What a game expects of a browser, and a sandboxed frame lacks or must not have.
import { createRandom } from "../../../../../worker/core/puzzle/index.ts";
import { halt } from "./limits.ts";

/** After one order. */
const MAX_DIALOGS = 20;

let dialogs: string[] = [];

/** What the game's dialogs said since this was last asked. */
export function takeDialogs(): string {
  const said = dialogs.join("\n").slice(-300);
  dialogs = [];
  return said;
}

function openDialog(text: unknown): void {
  if (dialogs.push(String(text)) > MAX_DIALOGS) halt("dialogs");
}

/** Empty at each start. Its items are its own fields, as a real storage's are. */
function createStorage(): Storage {
  const methods = {
    getItem: (key: string) => (Object.hasOwn(items, key) ? String(items[key]) : null),
    setItem: (key: string, value: unknown) => void Reflect.set(items, key, String(value)),
    removeItem: (key: string) => void delete items[key],
    clear: () => Object.keys(items).forEach(methods.removeItem),
    key: (index: number) => Object.keys(items)[index] ?? null,
    get length() {
      return Object.keys(items).length;
    },
  };
  const items: Storage = Object.create(methods);
  return items;
}

function replace(owner: object, values: object): void {
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

export function installStandIns(seed: string, isPlaying: () => boolean): void {
  const { below } = createRandom(seed);
  Math.random = () => below(2 ** 30) / 2 ** 30;
  replace(crypto, {
    getRandomValues: (numbers: Uint32Array) =>
      Object.assign(
        numbers,
        numbers.map(() => Math.random() * 2 ** 32),
      ),
  });
  replace(window, {
    localStorage: createStorage(),
    sessionStorage: createStorage(),
    alert: openDialog,
    // Yes to "Start?", but no to "Play again?", which would change the board in the middle of a move.
    confirm(text: unknown) {
      openDialog(text);
      return !isPlaying();
    },
    // A game asks for its side, its target or a name.
    prompt(text: unknown, suggestion?: unknown) {
      openDialog(text);
      return String(suggestion || (/2048|target|goal/i.test(String(text)) && !/size/i.test(String(text)) ? 2048 : 4));
    },
    // A Content-Security-Policy does not cover these.
    RTCPeerConnection: undefined,
    webkitRTCPeerConnection: undefined,
  });
  replace(document, { cookie: "", hidden: false, visibilityState: "visible", hasFocus: () => true });
  // The keyboard stays with the page.
  for (const owner of [window, HTMLElement.prototype]) replace(owner, { focus() {} });
  replace(HTMLMediaElement.prototype, { play: async () => {} });
  // No picture is loaded, but a game may wait for one.
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    get() {
      return this.dataset.src ?? "";
    },
    set(address) {
      this.dataset.src = address;
      setTimeout(() => this.dispatchEvent(new Event("load")));
    },
  });
  replace(HTMLImageElement.prototype, { decode: async () => {} });
  for (const name of ["log", "info", "debug", "dir", "table", "warn", "error"]) replace(console, { [name]() {} });
  // A linked style sheet is now inside the page, but a game may still look for it by its address.
  Object.defineProperty(StyleSheet.prototype, "href", {
    get() {
      return this.ownerNode?.dataset.href ?? null;
    },
  });
}
