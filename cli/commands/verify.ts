import { listSuites, makeSuite, SUITES, type SuiteName } from "../../worker/core/grade/index.ts";
import { count, drawSeed, makeJson } from "../../worker/core/puzzle/index.ts";
import { type Format, makeAuditText } from "../../worker/core/report/index.ts";
import { addressedTo } from "../../worker/core/report/messages/index.ts";
import { audit, verify } from "../../worker/core/verify/index.ts";
import { loadKernel } from "../assets.ts";
import { EXIT, print, readChunks, readWhole, warn } from "../io.ts";
import { printReport, refuseSharedStdin, unlessRefused } from "../reporting.ts";
import { UsageError } from "../usage-error.ts";

interface VerifyOptions {
  input?: string;
  actual: string;
  expected?: string;
  format: Format;
  strict?: boolean;
}

export function verifyFiles(options: VerifyOptions): number {
  const { input, actual, expected, strict } = options;
  if (!input && !expected) throw new UsageError("give --input, --expected or both");
  refuseSharedStdin(input, actual, expected);
  const files = {
    actual: readWhole(actual),
    input: input ? readChunks(input) : undefined,
    expected: expected ? readWhole(expected) : undefined,
  };
  const report = unlessRefused(verify(files, { strict, kernel: loadKernel() }), options);
  return printReport(addressedTo("command", report), options);
}

export function printSuite(name: SuiteName | undefined, options: { seed?: string }): number {
  if (!name) {
    for (const suite of listSuites())
      print(`${suite.name.padEnd(12)}${count(suite.count, "case").padStart(12)}  ${suite.description}\n`);
    return EXIT.ok;
  }
  const seed = options.seed ?? drawSeed(crypto);
  if (options.seed === undefined && SUITES[name].seeded) warn(`These cases come from --seed ${seed}`);
  print(makeSuite(name, seed));
  return EXIT.ok;
}

/** An audit has no verdict, so finding a gap is a success. */
export function auditFile(input: string, { format }: { format: "text" | "json" }): number {
  const result = unlessRefused(audit(readChunks(input), { kernel: loadKernel() }), { input });
  print(format === "json" ? makeJson(result) : makeAuditText(result));
  return EXIT.ok;
}
