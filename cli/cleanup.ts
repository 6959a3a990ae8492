import { constants } from "node:os";

const duties = new Set<() => void>();

// The newest first: a process is ended before its folder is removed.
process.on("exit", () => {
  for (const duty of [...duties].reverse()) if (duties.delete(duty)) duty();
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", process.platform === "win32" ? "SIGBREAK" : "SIGQUIT"] as const)
  process.on(signal, () => process.exit(128 + constants.signals[signal]));

/** Returns a function that does the duty. If the command ends first, on Ctrl-C too, it is done then. */
export function owe(duty: () => void): () => void {
  duties.add(duty);
  return () => {
    if (duties.delete(duty)) duty();
  };
}
