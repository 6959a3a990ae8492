import { count, cut } from "../puzzle/index.ts";

const MAX_LOG_LENGTH = 2000;

/** A compiler's first complaint is the useful one. */
export const startOfLog = (log: string): string => cut(log.replaceAll("\r\n", "\n").trimEnd(), MAX_LOG_LENGTH);

/** A program's last words are. A line that repeats, as in the trace of a stack overflow, is kept once. */
export function endOfLog(log: string): string {
  const lines = log.trimEnd().split(/\r?\n/);
  const text = lines.filter((line, at) => line !== lines[at - 1]).join("\n");
  const end = cut(text.slice(-MAX_LOG_LENGTH), MAX_LOG_LENGTH);
  return text.length > MAX_LOG_LENGTH
    ? `‹cut: ${count(text.length - MAX_LOG_LENGTH, "earlier character")}›${end}`
    : end;
}
