// All requests in an isolate share its 128 MB, so a large one first takes a share of this budget.
//
// Only numbers are shared. Cloudflare ties a promise to the request that made it, and may end a dropped request without
// running its `finally`. So each request waits on its own timer, and a share that is not used in time can be taken.
import { Problem } from "./problem.ts";

/** The rest is for the code, the small requests and garbage. */
export const BUDGET_BYTES = 80 * 2 ** 20;

const TIMING = {
  /** How long a request waits for room before it is refused. */
  waitMs: 5000,
  pollMs: 50,
  /** A request keeps its share for this long without moving any bytes. It earns the time back at `bytesAMs`. */
  graceMs: 3000,
  bytesAMs: 256,
  /** After this long without moving, it ends even if no other request needs the room. */
  stallMs: 60_000,
};

interface Claim {
  bytes: number;
  /** After this time, a request that needs the room may take it. */
  due: number;
}

/** Bytes, or what makes them. */
export type Page = Uint8Array<ArrayBuffer> | (() => Uint8Array<ArrayBuffer>);

const bytesOf = (page: Page) => (typeof page === "function" ? page() : page);

const retryLater = (detail: string) =>
  new Problem(503, detail, { headers: { "Retry-After": String(Math.ceil(TIMING.waitMs / 1000)) } });

export class MemoryBudget {
  private readonly claims = new Set<Claim>();

  share(): Share {
    return new Share(this.claims);
  }
}

/** One request's part of the budget. It costs nothing until `grow` is called. */
export class Share {
  isSending = false;
  private readonly claims: Set<Claim>;
  private readonly claim: Claim = { bytes: 0, due: 0 };
  private stopWatching?: () => void;
  private onLost?: (problem: Problem) => void;
  private lost?: Problem;

  constructor(claims: Set<Claim>) {
    this.claims = claims;
  }

  /** Waits for room for this many more bytes. A request that is alone always fits. */
  async grow(bytes: number): Promise<void> {
    const wanted = Math.min(BUDGET_BYTES, this.claim.bytes + bytes);
    for (let waited = 0; this.bytesOfOthers() + wanted > BUDGET_BYTES; waited += TIMING.pollMs) {
      if (waited >= TIMING.waitMs)
        throw retryLater("The server is busy with other large requests. Try again in a few seconds.");
      // The time is read before the pause, so that a request which only lacked its turn on the thread can catch up.
      const now = Date.now();
      await new Promise((resolve) => setTimeout(resolve, TIMING.pollMs));
      for (const claim of this.claims) {
        const isNeeded = this.bytesOfOthers() + wanted > BUDGET_BYTES;
        if (isNeeded && claim !== this.claim && claim.due < now) this.claims.delete(claim);
      }
    }
    this.claims.add(Object.assign(this.claim, { bytes: wanted, due: Date.now() + TIMING.graceMs }));
    this.stopWatching ??= this.watch();
  }

  /** Records that bytes were received or sent. */
  moved(bytes: number): void {
    const now = Date.now();
    this.claim.due = Math.min(now + TIMING.graceMs, Math.max(now, this.claim.due) + bytes / TIMING.bytesAMs);
  }

  /** The listener must let go of the request's memory. It replaces any listener before it. */
  whenLost(listener: (problem: Problem) => void): void {
    this.onLost = listener;
    if (this.lost) listener(this.lost);
  }

  /** A response's body, which keeps the share until it is sent. Each page is made, and let go, in its turn. */
  send(pages: Page[]): Uint8Array<ArrayBuffer> | ReadableStream<Uint8Array> {
    if (pages.length === 1) return bytesOf(pages[0]);
    this.isSending = true;
    // Making the pages may have taken a while, and that was not the client's doing.
    this.claim.due = Date.now() + TIMING.graceMs;
    return new ReadableStream({
      start: (controller) =>
        this.whenLost((problem) => {
          pages.length = 0;
          controller.error(problem);
        }),
      pull: (controller) => {
        const page = pages.shift();
        if (!page) {
          this.release();
          return controller.close();
        }
        const bytes = bytesOf(page);
        this.moved(bytes.length);
        controller.enqueue(bytes);
      },
      cancel: () => this.release(),
    });
  }

  release(): void {
    this.claims.delete(this.claim);
    this.stopWatching?.();
    this.onLost = undefined;
  }

  private bytesOfOthers(): number {
    return [...this.claims].reduce((sum, claim) => (claim === this.claim ? sum : sum + claim.bytes), 0);
  }

  private watch(): () => void {
    const timer = setInterval(() => {
      if (this.claims.has(this.claim) && Date.now() < this.claim.due + TIMING.stallMs) return;
      this.lost = retryLater("This large body came too slowly to keep its room on the server. Send it again.");
      this.onLost?.(this.lost);
      this.release();
    }, TIMING.pollMs);
    return () => clearInterval(timer);
  }
}
