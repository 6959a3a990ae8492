// Programs as functions, so that the steps of grading are tested with no process.
import { toUtf8 } from "../../worker/core/puzzle/bytes.ts";

export const BUDGET = { run: 5000, total: 30_000, least: 250 };

/** A fault for each verdict. */
export const FAULTS = {
  "compile-error": { kind: "compile" },
  "time-limit": { kind: "time", milliseconds: BUDGET.run },
  "output-limit": { kind: "printed-bytes", bytes: 2 ** 20 },
  "runtime-error": { kind: "exit", status: 1 },
};

/** `program` gets the input, and gives its output or the fields of a run. `inputs` records what it was given. */
export function standIn(program) {
  const inputs = [];
  const run = (input, allowance) => {
    inputs.push(input);
    const result = program(input, allowance);
    const { output = "", ...rest } = typeof result === "string" ? { output: result } : result;
    return { output: toUtf8(output), log: "", cost: 30, ...rest };
  };
  return { budget: BUDGET, run, inputs };
}
