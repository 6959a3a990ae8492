// A Python game with our player beside it. Each start is a new process, which gets one order at a time on its stdin.
import type { ChildProcess } from "node:child_process";
import { CannotGrade, GAME_TIME_LIMITS, type Order, parseReply, replyAtEnd } from "../../worker/core/grade/index.ts";
import { NOT_PLAYED } from "../../worker/core/report/messages/index.ts";
import { MIB, RUN_LIMITS, type Watch } from "./limits.ts";
import { type RunOptions, runProcess } from "./run-process.ts";
import type { Workplace } from "./scratch.ts";

const MAX_REPLY_LENGTH = MIB;

export class GameProcess {
  private readonly command: string[];
  private readonly workplace: Workplace;
  private readonly options: RunOptions;
  private readonly limits = { ...RUN_LIMITS, milliseconds: 0 };
  private running?: { child: ChildProcess; watch: Watch };
  private ended?: Promise<unknown>;
  private pending?: { resolve(reply: unknown): void; reject(error: unknown): void };
  /** By the starts before this one. */
  private spent = 0;

  constructor(command: string[], workplace: Workplace, options: RunOptions) {
    this.command = command;
    this.workplace = workplace;
    this.options = options;
  }

  async obey(order: Order): Promise<unknown> {
    if (order.act === "start") await this.start();
    if (!this.running) return this.ended;
    const { timeLimit } = this.options;
    const { child, watch } = this.running;
    const seconds = GAME_TIME_LIMITS * timeLimit;
    if (this.spent + watch.milliseconds > 1000 * seconds) throw new CannotGrade(NOT_PLAYED.slow(seconds));
    this.limits.milliseconds = watch.milliseconds + 1000 * timeLimit;
    child.stdin?.write(`${JSON.stringify(order)}\n`);
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
    });
  }

  async stop(): Promise<void> {
    this.running?.child.kill("SIGKILL");
    await this.ended?.catch(() => {});
  }

  private async start(): Promise<void> {
    await this.stop();
    const run = runProcess(this.command, this.workplace, this.options, this.limits, (child, watch) => {
      this.running = { child, watch };
      this.listenTo(child);
    });
    this.ended = run
      .then((result) => {
        this.spent += result.milliseconds;
        return replyAtEnd(result.fault, result.stderr);
      })
      .finally(() => {
        this.running = undefined;
      });
    this.ended.then(
      (reply) => this.pending?.resolve(reply),
      (error) => this.pending?.reject(error),
    );
  }

  private listenTo(child: ChildProcess): void {
    let text = "";
    // A game that has ended cannot take its order. `ended` says why.
    child.stdin?.on("error", () => {});
    child.stdout?.setEncoding("utf8").on("data", (piece: string) => {
      if (child !== this.running?.child) return;
      text += piece;
      if (!piece.includes("\n") && text.length < MAX_REPLY_LENGTH) return;
      this.pending?.resolve(parseReply(text));
      text = "";
    });
  }
}
