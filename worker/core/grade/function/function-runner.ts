// A student's function as a runner that reads cases and prints answers, so that it is graded exactly as a program is.
import { readCases, toUtf8 } from "../../puzzle/index.ts";
import { endOfLog, type Fault, type Run, type Runner } from "../index.ts";
import { answerOf, type Calling, callInWords, requestFor } from "./calling.ts";
import type { Harness } from "./harness.ts";

const OUT_OF_MEMORY = /^(MemoryError|InternalError: out of memory|RangeError: Array buffer allocation failed)/m;

const faultOf = (name: string, error: string): Fault =>
  OUT_OF_MEMORY.test(error)
    ? { verdict: "memory-limit", what: "ran out of memory" }
    : { verdict: "runtime-error", what: `stopped with an error in ${name}` };

async function runCases(harness: Harness, calling: Calling, input: string, allowance: number): Promise<Run> {
  const { cases } = readCases(input);
  const requests = cases.map((one) => requestFor(calling, one));
  const { run, replies } = await harness.call(requests, allowance);
  let { fault, log } = run;
  let answers = "";
  for (const [index, outcomes] of replies.entries()) {
    const { name, calls } = requests[index];
    const failed = outcomes.findIndex(({ error }) => error !== undefined);
    const error = outcomes[failed]?.error;
    if (error !== undefined && failed < calls.length) {
      fault = faultOf(name, error);
      log = endOfLog(
        `${log}\n${harness.explain(error)}\nThe call was ${callInWords(name, calls[failed], calling.blank)}`.trimStart(),
      );
    }
    if (error !== undefined || outcomes.length !== calls.length) break;
    answers += `${answerOf(calling, cases[index], outcomes)}\n`;
  }
  // What the file missed as it loaded, such as a package for its window, explains no wrong answer.
  return { output: toUtf8(answers), log, cost: run.cost, fault, notes: fault && run.notes };
}

export const functionRunner = (harness: Harness, calling: Calling): Runner => ({
  budget: harness.budget,
  run: (input, allowance) => runCases(harness, calling, input, allowance),
});
