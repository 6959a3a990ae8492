import {
  assertSameFile,
  baseline,
  COMMAND,
  casesFile,
  inScratch,
  median,
  peakOfCommand,
  report,
  timeNode,
  timeProcess,
} from "./measure.mjs";

export default async function benchCommand() {
  const file = casesFile(1_000_000);
  const { time, answers } = await baseline(1_000_000);
  report("baseline solver, 1,000,000 cases", time, "ms");
  for (const [name, args, target] of [
    ["command", [COMMAND], { atLeast: 28, goal: 40 }],
    ["command without WebAssembly", ["--import=data:text/javascript,delete globalThis.WebAssembly", COMMAND]],
  ]) {
    const output = inScratch("answers");
    const ours = await median(9, () => timeNode([...args, file], { output }));
    assertSameFile(output, answers);
    report(`${name}, against the baseline`, time / ours, "x", target);
  }
  report("Node's own start, with an empty script", await median(9, () => timeNode(["--eval", ""])), "ms");
  report("command, 40 cases", await median(9, () => timeNode([COMMAND, casesFile(40)])), "ms");
  report("command, 1,000,000 cases", await median(9, () => timeNode([COMMAND, file])), "ms");
  report("cat, the same file", await median(9, () => timeProcess("cat", [file])), "ms");
  const peak = await peakOfCommand(file, 1);
  report("command's peak memory", peak, "MB", { atMost: 100 });
  report("the same at 10,000,000 cases, as a ratio", (await peakOfCommand(file, 10)) / peak, "x", { atMost: 1.05 });
}
