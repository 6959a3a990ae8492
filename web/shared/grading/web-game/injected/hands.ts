// Presses keys and clicks buttons.
import { FRAME_MS, runUntil, time } from "./clock.ts";

const KEY_CODES: Record<string, number> = { Enter: 13, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };
const CLICK = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
const BUTTONS = "button, a[href], input[type=button], input[type=submit], [onclick], [role=button], canvas";
const MAX_BUTTONS = 40;

/** What the game listens to. */
const clickable = new WeakSet<object>();
let keyTarget: Element | undefined;
let hearsKeys = false;

export function watchListeners(): void {
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, type, ...rest) {
    const target = this ?? window;
    if (CLICK.includes(type)) clickable.add(target);
    if (/^key/.test(type)) {
      hearsKeys = true;
      if (target instanceof HTMLElement && !target.matches("input, textarea, button")) keyTarget = target;
    }
    listen.call(target, type, ...rest);
  };
  // A link would lead out of the game. Only a script in it is run.
  listen.call(window, "click", (event) => {
    const link = (event.target as Element).closest?.("a")?.getAttribute("href");
    if (typeof link !== "string" || event.defaultPrevented) return;
    event.preventDefault();
    if (/^javascript:/i.test(link)) Function(link.replace(/^javascript:/i, ""))();
  });
}

export const isListening = (): boolean =>
  hearsKeys || [window, document, document.body].some((target) => target?.onkeydown || target?.onkeyup);

/** The key is held for one frame, for a game that asks in each frame which keys are down. */
export async function press(key: string): Promise<void> {
  const isCharacter = key.length === 1;
  const keyCode = KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0);
  const code = key === " " ? "Space" : isCharacter ? `${/\d/.test(key) ? "Digit" : "Key"}${key.toUpperCase()}` : key;
  const send = (type: string, number: number) => {
    const event = new KeyboardEvent(type, { key, code, bubbles: true, cancelable: true, composed: true, view: window });
    const numbers = { keyCode: number, which: number, charCode: type === "keypress" ? number : 0 };
    for (const [name, value] of Object.entries(numbers)) Object.defineProperty(event, name, { value });
    const target = keyTarget?.isConnected ? keyTarget : document.querySelector("[onkeydown], [onkeyup], [tabindex]");
    return (target?.matches(":not(input, button, a)") ? target : (document.body ?? document)).dispatchEvent(event);
  };
  const isUnhandled = send("keydown", keyCode);
  if (isUnhandled && (isCharacter || key === "Enter")) send("keypress", isCharacter ? key.charCodeAt(0) : keyCode);
  await runUntil(time() + FRAME_MS);
  send("keyup", keyCode);
}

export const findButtons = (): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>("body *")]
    .filter((element) => element.onclick || clickable.has(element) || element.matches(BUTTONS))
    .filter((element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible")
    .slice(0, MAX_BUTTONS);

export const labelOf = (button: HTMLElement): string =>
  (button.textContent?.trim() || button.getAttribute("value") || button.title || button.id).slice(0, 80);

export function click(button: HTMLElement): void {
  const { left, top, width, height } = button.getBoundingClientRect();
  const fields = {
    bubbles: true,
    cancelable: true,
    view: window,
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
  const isUnhandled = CLICK.map((type) => button.dispatchEvent(new PointerEvent(type, fields))).at(-1);
  // A sandboxed frame sends no form, and so does not tell the game either.
  if (isUnhandled && button.matches("button:not([type]), [type=submit]"))
    button.closest("form")?.dispatchEvent(new Event("submit", fields));
}
