// The two ways to run code in the browser, as the core's grader wants them.
import type { Code } from "../../../worker/core/grade/function/index.ts";
import { budgetOf } from "../../../worker/core/grade/index.ts";
import { PROGRAM_FILE as JAVASCRIPT_FILE } from "../../../worker/sandbox/guest/host.ts";
import { Sandbox } from "../../../worker/sandbox/sandbox.ts";
import { HARNESS_FILE, PROGRAM_FILE as PYTHON_FILE } from "../python/protocol.ts";
import { Python } from "../python/python.ts";
import type { Engine } from "./job.ts";

interface EngineOptions {
  timeLimit: number;
  shortenLog(stderr: string): string;
  onSnapshot(snapshot: Blob): void;
}

/** Kept from one job to the next, since they are slow to start. Each run still begins from a clean state. */
const started: { quickJs?: WebAssembly.Module; python?: Python } = {};

export async function startEngine(engine: Engine, source: string, options: EngineOptions): Promise<Code> {
  const { language } = engine;
  const { timeLimit, shortenLog, onSnapshot } = options;
  if (language === "javascript") {
    started.quickJs ??= await WebAssembly.compile(await engine.wasm.arrayBuffer());
    const module = started.quickJs;
    const sandbox = new Sandbox(() => module, shortenLog);
    return { language, source, fileName: JAVASCRIPT_FILE, runnerOf: (program) => sandbox.runnerFor(program) };
  }

  if (!started.python) {
    started.python = new Python(engine.files);
    onSnapshot(await started.python.start());
  }
  const { python } = started;
  const runnerOf: Code["runnerOf"] = (program) => ({
    budget: budgetOf(timeLimit),
    hints: { source: program, filesWritten: () => python.filesWritten },
    async run(input, milliseconds) {
      const fileName = program === source ? PYTHON_FILE : HARNESS_FILE;
      const run = await python.run({ fileName, source: program, input, milliseconds });
      return { ...run, log: shortenLog(run.log) };
    },
  });
  return { language, source, fileName: PYTHON_FILE, runnerOf };
}
