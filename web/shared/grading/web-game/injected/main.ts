// The player in a game's frame. It loads the game, carries out orders, and tells what it sees. It knows nothing of the slide.
import type { Order } from "../../../../../worker/core/grade/index.ts";
import type { FrameSight, Opening } from "../player.ts";
import { watchCanvases } from "./canvas.ts";
import {
  beginOrder,
  endOfEffects,
  giveWay,
  isDueBy,
  poseAnimations,
  runUntil,
  skipAnimations,
  takeOverTime,
  time,
} from "./clock.ts";
import { click, findButtons, isListening, labelOf, press, watchListeners } from "./hands.ts";
import { endGame, setLimits } from "./limits.ts";
import { readSpots } from "./screen.ts";
import { installStandIns, takeDialogs } from "./stand-ins.ts";

/** These three are in virtual milliseconds. */
const LONGEST_REST = 3000;
const LONG_WAIT = 6000;
/** A game that always has a timer running is at rest when its numbers stand still for this long. */
let quietTime = 100;

let hasGeneratedText = false;
let isPlaying = false;
let buttons: HTMLElement[] = [];
let error: string | undefined;

function look() {
  poseAnimations();
  return readSpots(hasGeneratedText);
}

/** Lets all happen that the order set off, and gives the numbers that then show. */
async function comeToRest() {
  const deadline = time() + LONGEST_REST;
  do await runUntil(Math.min(endOfEffects(), deadline));
  while (endOfEffects() > time() && time() < deadline);
  let spots = look();
  while (isDueBy(time() + quietTime) && time() < deadline) {
    const before = String(spots);
    await runUntil(time() + quietTime);
    spots = look();
    if (String(spots) === before) break;
  }
  return spots;
}

async function waitLong(): Promise<void> {
  const before = String(look());
  await runUntil(time() + LONG_WAIT);
  if (String(look()) !== before) quietTime = Math.min(2 * quietTime, LONGEST_REST);
}

async function carryOut(order: Order): Promise<FrameSight> {
  beginOrder();
  isPlaying ||= order.act === "press";
  if (order.act === "press") await press(order.key);
  if (order.act === "click" && buttons[order.button]) click(buttons[order.button]);
  if (order.act === "wait") await waitLong();
  const spots = await comeToRest();
  const sight = { spots, error };
  error = undefined;
  if (order.act === "press") return { ...sight, text: takeDialogs(), isDeaf: !isListening() };
  buttons = findButtons();
  // biome-ignore lint/performance/useDomNodeTextContent: only the visible words tell one menu from another.
  const words = document.body?.innerText.replace(/[\d\s]{2,}/g, " ").slice(0, 500);
  return { ...sight, buttons: buttons.map(labelOf), text: `${words}${takeDialogs()}` };
}

/** Such as "TypeError: row is undefined (game.js, line 12)". */
function noteError(thrown: unknown): void {
  const place = /([\w.-]{1,80}\.(?:m?js|html?)):(\d+)/.exec(String(Object(thrown).stack).slice(0, 2000));
  error ??= String(thrown).slice(0, 300) + (place ? ` (${place[1]}, line ${place[2]})` : "");
}

async function open({ html, seed }: Opening, port: MessagePort): Promise<void> {
  // A frame in another process learns its size a moment after it starts.
  while (innerWidth === 0) await new Promise((resolve) => setTimeout(resolve, 5));
  // This removes every listener, so ours come after it.
  document.open();
  addEventListener("error", (event) => {
    event.preventDefault();
    noteError(event.error ?? event.message);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    noteError(event.reason);
  });
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, () => endGame("exit"));
  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  setLimits((end) => port.postMessage({ end }));
  installStandIns(seed, () => isPlaying);
  takeOverTime();
  watchCanvases();
  watchListeners();
  hasGeneratedText = /[\s;{]content\s*:\s*(attr|var|["']\d)/.test(html);
  if (!/(transition|animation)(end|start)|getAnimations/i.test(html)) skipAnimations();
  beginOrder();
  document.write(html);
  document.close();
  await loaded;
  // The game's own listeners for "load" come after ours.
  await giveWay();
  port.onmessage = async ({ data }) => port.postMessage(await carryOut(data));
  port.postMessage(await carryOut({ act: "wait" }));
}

// Any window can write to this one, but only the page is above it.
addEventListener("message", ({ source, data, ports }) => source === top && open(data, ports[0]));
