// The Python worker. It has an opaque origin and no network, so all that it needs comes in its first message.
import { joinBytes } from "../../../worker/core/puzzle/index.ts";
import { startInterpreter } from "./interpreter.ts";
import type { GuestMessage, PythonFiles, RunOrder } from "./protocol.ts";

const NEWLINE = 10;
/** So many lines are sent one by one, so that a hang loses none. A flood after them is sent in blocks. */
const SINGLE_LINES = 5000;
const BLOCK_BYTES = 16_384;

const send = (message: GuestMessage) => postMessage(message);

class Printer {
  private pieces: Uint8Array[] = [];
  private bytes = 0;
  private descriptor = 1;
  private sent = 0;

  write(descriptor: number, piece: Uint8Array): void {
    if (descriptor !== this.descriptor) this.flush();
    this.descriptor = descriptor;
    this.pieces.push(piece);
    this.bytes += piece.length;
    if (this.bytes >= BLOCK_BYTES || (this.sent < SINGLE_LINES && piece.includes(NEWLINE))) this.flush();
  }

  flush(): void {
    if (this.bytes === 0) return;
    send({ kind: "printed", descriptor: this.descriptor, bytes: joinBytes(this.pieces) });
    this.pieces = [];
    this.bytes = 0;
    this.sent++;
  }
}

export async function start(files: PythonFiles): Promise<void> {
  const { run, snapshot } = await startInterpreter(files);
  self.onmessage = ({ data }: MessageEvent<RunOrder>) => {
    const printer = new Printer();
    const result = run(data, (descriptor, bytes) => printer.write(descriptor, bytes));
    printer.flush();
    send({ kind: "ended", ...result });
  };
  send({ kind: "ready", snapshot });
}
