import { numeral, toUtf8 } from "../core/puzzle/index.ts";
import { halt } from "./halt.ts";
import { FUEL_FOR, MAX_ERROR_BYTES, MAX_OUTPUT_BYTES, MAX_OUTPUT_LINES, MAX_WRITES } from "./limits.ts";

const KEPT_ERROR_LENGTH = 32_000;

const flood = (limit: string) => halt({ verdict: "output-limit", what: `printed more than ${limit}` });

/** What a program prints. Only stdout is judged, so only the end of stderr is kept, and it costs less. */
export class Printed {
  stdout = "";
  stderr = "";
  cost = 0;
  private readonly used = { writes: 0, bytes: 0, lines: 0, errorBytes: 0 };

  write(descriptor: number, text: string): void {
    const { used } = this;
    const bytes = toUtf8(text).length;
    this.cost += FUEL_FOR.write;
    if (++used.writes > MAX_WRITES) flood(`${numeral(MAX_WRITES)} times`);
    if (descriptor !== 1) {
      used.errorBytes += bytes;
      if (used.errorBytes > MAX_ERROR_BYTES) flood(`${MAX_ERROR_BYTES / 2 ** 20} MiB`);
      this.stderr =
        (this.stderr.length > 2 * KEPT_ERROR_LENGTH ? this.stderr.slice(-KEPT_ERROR_LENGTH) : this.stderr) + text;
      return;
    }
    used.bytes += bytes;
    if (used.bytes > MAX_OUTPUT_BYTES) flood(`${MAX_OUTPUT_BYTES / 2 ** 20} MiB`);
    const lines = text.match(/\r\n?|\n/g)?.length ?? 0;
    used.lines += lines;
    if (used.lines > MAX_OUTPUT_LINES) flood(`${numeral(MAX_OUTPUT_LINES)} lines`);
    this.cost += FUEL_FOR.byte * bytes + FUEL_FOR.line * lines;
    this.stdout += text;
  }
}
