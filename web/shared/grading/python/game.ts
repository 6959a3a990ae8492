// A Python game in the browser. It blocks its worker while it waits for a key, so no order can be sent to it in mid-run.
// A pilot in that worker therefore works out each order, as the referee will. The referee only reads what was seen, a
// little later, and stays out of the game's reach.
import {
  CannotGrade,
  GAME_TIME_LIMITS,
  type Order,
  type Player,
  type Program,
  parseReply,
  parseSight,
  playOut,
  replyAtEnd,
} from "../../../../worker/core/grade/index.ts";
import { fromUtf8 } from "../../../../worker/core/puzzle/index.ts";
import { NOT_PLAYED } from "../../../../worker/core/report/messages/index.ts";
import type { GameSoFar } from "./protocol.ts";
import type { Python } from "./python.ts";

const lineOf = (order: Order) => `${JSON.stringify(order)}\n`;

/** Takes output piece by piece, and gives the lines that each piece completes. */
function lineReader(): (bytes: Uint8Array) => string[] {
  let partial = "";
  return (bytes) => {
    const lines = (partial + fromUtf8(bytes)).split("\n");
    partial = lines.pop() ?? "";
    return lines;
  };
}

/** In the game's worker. */
export class Pilot {
  private linesIn = lineReader();
  private playing?: ReturnType<typeof playOut>;
  private replyCount = 0;

  /** Before a start. The worker may be new, or the last run may have ended with no sight. */
  catchUp({ seed, replies }: GameSoFar): void {
    if (!this.playing || replies.length < this.replyCount) {
      this.playing = playOut({ seed });
      this.playing.next({});
      this.replyCount = 0;
    }
    for (const reply of replies.slice(this.replyCount)) this.orderAfter(reply);
    this.linesIn = lineReader();
  }

  /** One for each reply in this output. It is undefined when this start is over. */
  *ordersAfter(output: Uint8Array): Iterable<string | undefined> {
    for (const reply of this.linesIn(output)) yield this.orderAfter(reply);
  }

  private orderAfter(reply: string): string | undefined {
    this.replyCount++;
    const step = this.playing?.next(parseSight(parseReply(reply)));
    return step?.done === false && step.value.act !== "start" ? lineOf(step.value) : undefined;
  }
}

/** In the grader's worker. `program` is the game with our player, and `milliseconds` the time limit. */
export function pythonPlayer(python: Python, program: Program, seed: string, milliseconds: number): Player {
  const { files, folder, entry } = program;
  const replies: string[] = [];
  let unread: string[] = [];
  let lastReply: string | undefined;
  let run: Promise<void> | undefined;
  let wake = () => {};
  let spent = 0;

  async function start(order: Order): Promise<void> {
    const linesIn = lineReader();
    const onOutput = (bytes: Uint8Array) => {
      unread = unread.concat(linesIn(bytes));
      wake();
    };
    const total = GAME_TIME_LIMITS * milliseconds;
    const game = { seed, replies, milliseconds: total - spent };
    const input = lineOf(order);
    const { cost, fault, log } = await python.run(
      { files, folder, entry, isHarness: true, input, milliseconds, game },
      onOutput,
    );
    spent += cost;
    if (spent >= total) throw new CannotGrade(NOT_PLAYED.slow(total / 1000));
    lastReply = JSON.stringify(replyAtEnd(fault, log));
  }

  return async (order) => {
    if (order.act === "start") {
      await run;
      unread = [];
      lastReply = undefined;
      run = start(order);
    }
    while (unread.length === 0 && lastReply === undefined)
      await Promise.race([run, new Promise<void>((resolve) => (wake = resolve))]);
    const reply = unread.shift() ?? lastReply ?? "";
    replies.push(reply);
    return parseReply(reply);
  };
}
