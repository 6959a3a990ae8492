// All requests in an isolate share its 128 MB, so a large one first takes a share of this budget.
//
// One rule frees a share early: a request that waits for room takes it from one that moves too few bytes meanwhile.
// Time is counted in the waiting request's own polls, because Cloudflare's clock stands still during computation.
// Only numbers are shared: Cloudflare ties a promise to its request, and may end a request without running `finally`.
import { Problem } from "./problem.ts";

/** The rest is for the code, the small requests and garbage. */
export const BUDGET_BYTES = 80 * 2 ** 20;

const POLL_MS = 50;
const pollsIn = (seconds: number) => (1000 * seconds) / POLL_MS;
/** How long a request waits for room before it is refused. */
const WAIT_SECONDS = 5;
/** The slowest pace that keeps a share from a request that waits. */
const PACE = { bytes: 750_000, seconds: 3 };
/** After this long without a byte, a request ends even if no other needs the room. */
const STALL_SECONDS = 60;

interface Claim {
  bytes: number;
  /** The bytes received or sent since it was made. */
  moved: number;
}

/** Bytes, or what makes them. */
export type BodyPage = Uint8Array<ArrayBuffer> | (() => Uint8Array<ArrayBuffer>);

const bytesOf = (page: BodyPage) => (typeof page === "function" ? page() : page);

const retryLater = (detail: string) => new Problem(503, detail, { headers: { "Retry-After": String(WAIT_SECONDS) } });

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
  private claim: Claim = { bytes: 0, moved: 0 };
  private stalledPolls = 0;
  private stopWatching?: () => void;
  private onLost?: (problem: Problem) => void;
  private lost?: Problem;

  constructor(claims: Set<Claim>) {
    this.claims = claims;
  }

  /** Waits for room for this many more bytes. A request that is alone always fits. */
  async grow(bytes: number): Promise<void> {
    const wanted = Math.min(BUDGET_BYTES, this.claim.bytes + bytes);
    const isFull = () => this.others().reduce((sum, claim) => sum + claim.bytes, wanted) > BUDGET_BYTES;
    const watched = this.others().map((claim) => ({ claim, mark: claim.moved, markedAt: 0 }));
    for (let poll = 1; isFull(); poll++) {
      if (poll > pollsIn(WAIT_SECONDS))
        throw retryLater("The server is busy with other large requests. Try again in a few seconds.");
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      for (const other of watched) {
        if (other.claim.moved - other.mark >= PACE.bytes) {
          other.mark = other.claim.moved;
          other.markedAt = poll;
        }
        if (poll - other.markedAt >= pollsIn(PACE.seconds) && isFull()) this.claims.delete(other.claim);
      }
    }
    this.claimAnew(wanted);
    this.stopWatching ??= this.watch();
  }

  /** Records that bytes were received or sent. */
  moved(bytes: number): void {
    this.claim.moved += bytes;
    this.stalledPolls = 0;
  }

  /** The listener must let go of the request's memory. It replaces any listener before it. */
  whenLost(listener: (problem: Problem) => void): void {
    this.onLost = listener;
    if (this.lost) listener(this.lost);
  }

  /** A response's body, which keeps the share until it is sent. Each page is made, and let go, in its turn. */
  send(pages: BodyPage[]): Uint8Array<ArrayBuffer> | ReadableStream<Uint8Array> {
    if (pages.length === 1) return bytesOf(pages[0]);
    this.isSending = true;
    if (this.claims.has(this.claim)) this.claimAnew(this.claim.bytes);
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

  /** Those that wait now do not watch a new claim, so our own work before it is never held against the client. */
  private claimAnew(bytes: number): void {
    this.claims.delete(this.claim);
    this.claim = { bytes, moved: 0 };
    this.claims.add(this.claim);
  }

  private others(): Claim[] {
    return [...this.claims].filter((claim) => claim !== this.claim);
  }

  private watch(): () => void {
    const timer = setInterval(() => {
      if (this.claims.has(this.claim) && ++this.stalledPolls < pollsIn(STALL_SECONDS)) return;
      this.lost = retryLater("This large body came too slowly to keep its room on the server. Send it again.");
      this.onLost?.(this.lost);
      this.release();
    }, POLL_MS);
    return () => clearInterval(timer);
  }
}
