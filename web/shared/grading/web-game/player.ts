// Plays a web game in a sandboxed frame, for the referee. There are two frames, one inside the other:
// - public/frame.html is an empty page of ours. Its policy allows no network, and only a data: address for a frame.
// - The game's frame inherits that policy, and has no origin. So it can load nothing, go nowhere and read nothing of ours.
import injectedScript from "virtual:injected-script";
import type { GameEnd, Order, Sight, WebGame } from "../../../../worker/core/grade/index.ts";
import { listOf } from "../../../../worker/core/puzzle/index.ts";
import { type Bundle, bundle } from "./bundle.ts";

/** The page's first message to a frame. It comes with a port, which then carries orders and sights. */
export interface Opening {
  /** The whole game, with its files inside. */
  html: string;
  seed: string;
}

export interface FrameSight extends Sight {
  /** A key was pressed, and the game listens to none. */
  isDeaf?: boolean;
}

/** The frame's size in pixels: a laptop's window, on any device. */
const WINDOW = { width: 1280, height: 900 };
/** Not a `srcdoc`, in which a game with no doctype would lose the quirks that it was written for. */
const PLAYER_URL = `data:text/html;charset=utf-8,${encodeURIComponent(`<script>${injectedScript}//# sourceURL=player\n</script>`)}`;
/** The frame ends a game by itself much sooner. This is for one that it cannot end, or that has taken the frame down. */
const PATIENCE_MS = 15_000;

function addFrame(parent: HTMLElement, attributes: Record<string, string>): Promise<HTMLIFrameElement> {
  const frame = parent.ownerDocument.createElement("iframe");
  for (const [name, value] of Object.entries({ ...WINDOW, ...attributes })) frame.setAttribute(name, String(value));
  // Out of sight, but laid out: the numbers need their places.
  frame.style.cssText = "position: fixed; top: 0; left: -200vmax; max-width: none; border: 0; translate: -100%";
  parent.append(frame);
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame), { once: true }));
}

export class WebPlayer {
  private readonly host: HTMLElement;
  private readonly game: Bundle;
  private port?: MessagePort;
  private end?: GameEnd;
  private answer?: (sight: FrameSight) => void;

  private constructor(host: HTMLElement, game: Bundle) {
    this.host = host;
    this.game = game;
  }

  /** The frames go when `signal` says so. */
  static async open(game: WebGame, signal: AbortSignal): Promise<WebPlayer> {
    const outer = await addFrame(document.body, {
      src: "/frame.html",
      "aria-hidden": "true",
      tabindex: "-1",
      title: "Game",
    });
    if (signal.aborted) outer.remove();
    signal.addEventListener("abort", () => outer.remove());
    const view = outer.contentWindow as typeof window;
    const host = outer.contentDocument?.getElementById("host");
    if (!host) throw new Error("frame.html did not load");
    return new WebPlayer(host, bundle(game, new view.DOMParser()));
  }

  async play(order: Order): Promise<Sight> {
    // Not awaited: the time limit is for a frame that never loads, too.
    if (order.act === "start") void this.start(order.seed);
    else if (this.end) return { end: this.end };
    else this.port?.postMessage(order);
    const timer = setTimeout(() => this.hear({ end: { why: "endless" } }), PATIENCE_MS);
    const sight = await new Promise<FrameSight>((resolve) => {
      this.answer = resolve;
    });
    clearTimeout(timer);
    return { ...sight, lack: this.lackIn(sight) };
  }

  /** Many games name a script on another site that they can do without. It counts only when something goes amiss. */
  private lackIn({ error, isDeaf }: FrameSight): string | undefined {
    const { missing, remote } = this.game;
    const isAmiss = /^(Type|Reference)Error/.test(String(error)) || isDeaf;
    return missing[0] ?? (isAmiss && remote.length > 0 ? listOf(remote, "or") : undefined);
  }

  private async start(seed: string): Promise<void> {
    this.port?.close();
    this.end = undefined;
    const frame = await addFrame(this.host, { sandbox: "allow-scripts", src: PLAYER_URL });
    // Only now, so that the browser need not start a new process for the new frame.
    frame.previousElementSibling?.remove();
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => this.hear(Object(data));
    const opening: Opening = { html: this.game.html, seed };
    frame.contentWindow?.postMessage(opening, "*", [port2]);
  }

  /** An end may come between two orders, as when the game reloads its page. */
  private hear(sight: FrameSight): void {
    this.end = sight.end;
    this.answer?.(sight);
    if (!this.end) return;
    this.port?.close();
    this.host.replaceChildren();
  }
}
