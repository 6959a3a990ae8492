// The terminal, through Node's portable calls and plain ANSI codes. It is put back on every way out.
import { on } from "node:events";
import { emitKeypressEvents, type Interface, type Key } from "node:readline";
import { DEFAULT_SETUP, KEYS, parseSide, parseTarget, type Setup, SIDES } from "../worker/core/puzzle/index.ts";
import { onExit } from "./cleanup.ts";
import { UsageError } from "./usage-error.ts";

/** Switches to the other screen, hides the cursor and turns wrapping off. */
const ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE_SCREEN = "\x1b[?7h\x1b[?25h\x1b[?1049l";
/** How long Esc waits to turn out to be the start of an arrow key. */
const ESCAPE_MS = 100;

const { stdin, stdout } = process;

export class Terminal {
  /** Queued from the start, so that nothing typed ahead is lost. */
  private readonly keys: AsyncIterator<[string | undefined, Key]>;
  private hasScreen = false;
  readonly close: () => void;

  constructor() {
    if (!stdin.isTTY || !stdout.isTTY) throw new UsageError("the game needs a terminal, for its keys and its screen");
    // A terminal that has gone away fails every call.
    for (const stream of [stdin, stdout]) stream.on("error", () => {});
    emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
    this.keys = on(stdin, "keypress", { close: ["end"] }) as AsyncIterator<[string | undefined, Key]>;
    this.close = onExit(() => {
      if (this.hasScreen) stdout.write(LEAVE_SCREEN);
      stdin.setRawMode(false).pause();
    });
    stdin.setRawMode(true);
  }

  /** The end of the input counts as Esc. */
  async nextKey(): Promise<{ name: string; text: string }> {
    const { value } = await this.keys.next().catch(() => ({ value: undefined }));
    const [text = "", { name = "", ctrl, meta }] = value ?? ["", { name: "escape" }];
    if (ctrl && name === "c") process.exit(130);
    // A key right after Esc arrives as that key with Alt.
    if (name === "escape" || meta || (ctrl && name === "d")) return { name: "escape", text: "" };
    return ctrl ? { name: "", text: "" } : { name, text };
  }

  write(text: string): void {
    stdout.write(text);
  }

  /** Over the last picture and in one write, so that nothing flickers. */
  draw(lines: string[]): void {
    const shown = lines.slice(0, stdout.rows || undefined);
    stdout.write(`${this.hasScreen ? "" : ENTER_SCREEN}\x1b[H${shown.join("\x1b[K\r\n")}\x1b[J`);
    this.hasScreen = true;
  }
}

/** Undefined if the player quits. */
async function readLine(terminal: Terminal): Promise<string | undefined> {
  for (let line = ""; ; ) {
    const { name, text } = await terminal.nextKey();
    const quits = KEYS.get(name) === "quit";
    if (quits || name === "return" || name === "enter") {
      terminal.write("\r\n");
      return quits ? undefined : line.trim();
    }
    if (name === "backspace" && line) {
      line = line.slice(0, -1);
      terminal.write("\b \b");
    } else if (/^[ -~]$/.test(text)) {
      line += text;
      terminal.write(text);
    }
  }
}

/** Asks until `parse` gives an answer in place of a complaint. */
async function ask<Answer extends number | boolean>(
  terminal: Terminal,
  question: string,
  parse: (line: string) => Answer | string,
): Promise<Answer | undefined> {
  for (;;) {
    terminal.write(question);
    const line = await readLine(terminal);
    const answer = line === undefined ? undefined : parse(line);
    if (typeof answer !== "string") return answer;
    terminal.write(`${answer}\r\n`);
  }
}

const parseYesOrNo = (line: string) => (/^(y|yes|n|no|)$/i.test(line) ? !/^n/i.test(line) : "Answer y or n.");

export async function askForBoard(terminal: Terminal): Promise<Pick<Setup, "side" | "target"> | undefined> {
  const usual = DEFAULT_SETUP;
  const question = `Play the default game, ${usual.side} by ${usual.side} and won at ${usual.target}? [Y/n] `;
  const wantsDefault = await ask(terminal, question, parseYesOrNo);
  if (wantsDefault !== false) return wantsDefault && usual;

  const side = await ask(terminal, `Side, ${SIDES.min} to ${SIDES.max} [${usual.side}]: `, (line) =>
    line ? parseSide(line) : usual.side,
  );
  if (side === undefined) return undefined;
  const target = await ask(terminal, `Target, a power of two [${usual.target}]: `, (line) =>
    line ? parseTarget(line) : usual.target,
  );
  return target === undefined ? undefined : { side, target };
}
