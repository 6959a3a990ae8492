// Virtual time. Timers, frames and animations move only when the player lets them, and then at once.
import { beginTask, halt, realNow, stepsTaken } from "./limits.ts";

export const FRAME_MS = 16;
const FIRST_DATE = Date.UTC(2024, 0, 1, 12);
const MAX_TASKS = 5000;
const PROMISE_HOPS = 30;
const LONGEST_TURN_MS = 50;
const ANIMATION_EVENTS = ["animationstart", "animationend", "transitionrun", "transitionstart", "transitionend"];

interface TimedTask {
  due: number;
  run(): void;
  /** The order that led to it, directly or through other tasks. It tells a move's effects from a loop that always runs. */
  cause: number;
}

const tasks = new Map<number, TimedTask>();
/** When each one began, until it ends. */
const animations = new Map<Animation, number>();
const turns = new MessageChannel();
let now = 0;
let lastId = 0;
let latestOrder = 0;
let cause = 0;
let lastGaveWay = 0;
/** React, for one, draws when a message to itself arrives. */
let usesMessages = false;

export const time = (): number => now;

/** Lets the browser do other work. A real timer would be slow, and slower still in a hidden frame. */
export async function giveWay(): Promise<void> {
  await new Promise((resolve) => {
    turns.port1.onmessage = resolve;
    turns.port2.postMessage(0);
  });
  lastGaveWay = realNow();
}

/** Lets the game's promises run, until they call no more of its functions. To give way each time would cost more. */
async function settlePromises(): Promise<void> {
  for (let steps = -1; steps !== stepsTaken(); ) {
    steps = stepsTaken();
    for (let hop = 0; hop < PROMISE_HOPS; hop++) await undefined;
  }
  if (usesMessages || realNow() - lastGaveWay > LONGEST_TURN_MS) await giveWay();
}

function schedule(run: () => void, delay: number, id = ++lastId): number {
  if (tasks.size > MAX_TASKS) halt("endless");
  tasks.set(id, { due: now + delay, run, cause });
  return id;
}

function timer(repeats: boolean) {
  return (handler: TimerHandler, wanted?: number, ...values: unknown[]): number => {
    const delay = Math.max(Number(wanted) || 0, repeats ? 4 : 1);
    const run = () => {
      if (repeats) schedule(run, delay, id);
      (typeof handler === "function" ? handler : Function(handler)).apply(window, values);
    };
    const id = schedule(run, delay);
    return id;
  };
}

function announce(animation: Animation, target: Element, phase: "start" | "end"): void {
  const { animationName, transitionProperty: propertyName } = animation as CSSAnimation & CSSTransition;
  const fields = { bubbles: true, animationName, propertyName };
  if (animationName) target.dispatchEvent(new AnimationEvent(`animation${phase}`, fields));
  else if (propertyName) target.dispatchEvent(new TransitionEvent(`transition${phase}`, fields));
  else if (phase === "end") animation.dispatchEvent(new Event("finish"));
}

/** The browser's own events come on its own clock, if at all. */
const dropIfReal = (event: Event) => event.isTrusted && event.stopImmediatePropagation();

/** Games keep logic in the events of animations, so each new one is paused, and ended on this clock. */
function adoptAnimations(): void {
  for (const animation of document.getAnimations()) {
    const effect = animation.effect as KeyframeEffect;
    const { target } = effect;
    if (animation.playState !== "running" || animations.has(animation) || !target) continue;
    const { delay = 0, endTime } = effect.getComputedTiming();
    if (endTime === Infinity) {
      animation.cancel();
      continue;
    }
    animation.pause();
    animation.addEventListener("finish", dropIfReal, true);
    animations.set(animation, now);
    const isAlive = () => animation.playState !== "idle" && target.isConnected;
    schedule(() => isAlive() && announce(animation, target, "start"), Math.max(delay, 0));
    schedule(() => {
      animations.delete(animation);
      if (!isAlive()) return;
      animation.finish();
      announce(animation, target, "end");
    }, Number(endTime));
  }
}

/** Puts the animations that have not ended where they would be by now. */
export function poseAnimations(): void {
  for (const [animation, began] of animations)
    if (animation.playState === "paused") animation.currentTime = now - began;
}

export function beginOrder(): void {
  cause = ++latestOrder;
  lastGaveWay = realNow();
  beginTask();
}

/** When the last task is due that the latest order led to. */
export const endOfEffects = (): number =>
  [...tasks.values()].reduce((end, task) => (task.cause === latestOrder ? Math.max(end, task.due) : end), now);

/** Whether something will run by then. */
export const isDueBy = (end: number): boolean => [...tasks.values()].some(({ due }) => due <= end);

export async function runUntil(end: number): Promise<void> {
  await settlePromises();
  for (;;) {
    adoptAnimations();
    const due = [...tasks.values()].reduce((first, task) => Math.min(first, task.due), Infinity);
    if (due > end) break;
    now = due;
    for (const [id, task] of [...tasks]) {
      if (task.due > now || !tasks.delete(id)) continue;
      cause = task.cause;
      beginTask();
      try {
        task.run();
      } catch (error) {
        reportError(error);
      }
      await settlePromises();
    }
  }
  now = end;
  cause = latestOrder;
}

/** For a game that listens to no animation. Each then ends where it would have, and costs nothing. */
export function skipAnimations(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`*, ::before, ::after {
    transition: none !important; animation-duration: 0s !important; animation-delay: 0s !important }`);
  document.adoptedStyleSheets = [sheet];
}

export function takeOverTime(): void {
  const cancel = (id: number) => void tasks.delete(Number(id));
  const date = () => FIRST_DATE + now;
  Object.assign(window, {
    setTimeout: timer(false),
    setInterval: timer(true),
    requestAnimationFrame: (draw: FrameRequestCallback) => schedule(() => draw(now), FRAME_MS - (now % FRAME_MS)),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    MessageChannel: class extends MessageChannel {
      constructor() {
        super();
        usesMessages = true;
      }
    },
    Date: new Proxy(Object.assign(Date, { now: date }), {
      construct: (real, values, subclass) => Reflect.construct(real, values.length > 0 ? values : [date()], subclass),
    }),
  });
  performance.now = time;
  Object.defineProperty(Event.prototype, "timeStamp", { get: time });
  for (const type of ANIMATION_EVENTS) addEventListener(type, dropIfReal, true);
}
