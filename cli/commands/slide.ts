import { type ReadOptions, Solver } from "../../worker/core/puzzle/index.ts";
import { loadKernel } from "../assets.ts";
import { EXIT } from "../exit.ts";
import { print, warnOfIssues, warnOfNotes } from "../io.ts";
import { readAhead } from "../read-ahead.ts";

export async function slideFile(file: string, options: ReadOptions): Promise<number> {
  let isWanted = true;
  const solver = new Solver(
    (answers) => {
      isWanted &&= print(answers);
    },
    { ...options, kernel: loadKernel() },
  );
  for await (const chunk of readAhead(file)) {
    solver.push(chunk);
    if (!isWanted) break;
  }
  const reading = isWanted ? solver.end() : solver.reading;
  warnOfNotes(file, reading.notes);
  warnOfIssues(file, reading);
  return reading.issues.length > 0 ? EXIT.badInput : EXIT.ok;
}
