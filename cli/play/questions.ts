import { DEFAULT_SETUP, KEYS, parseSide, parseTarget, type Setup, SIDES } from "../../worker/core/puzzle/index.ts";
import type { Terminal } from "./terminal.ts";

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
