import { existsSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SuiteName } from "../../worker/core/grade/index.ts";
import { handoutOf } from "../../worker/core/handout/index.ts";
import { listOf } from "../../worker/core/puzzle/index.ts";
import { EXIT, print } from "../io.ts";
import { attempt, UsageError } from "../usage-error.ts";

interface HandoutOptions {
  out: string;
  suite?: SuiteName;
  function?: string;
  game?: boolean;
}

export function exportHandout({ out, suite, function: name, game }: HandoutOptions): number {
  const files = handoutOf({ isFourByFour: suite === "4x4", function: name, game });
  const names = [...files.keys()];
  if (existsSync(out) && !statSync(out).isDirectory()) throw new UsageError(`${out} is a file, not a folder`);
  const taken = names.filter((one) =>
    attempt(`write in ${out}`, () => lstatSync(join(out, one), { throwIfNoEntry: false })),
  );
  if (taken.length > 0)
    throw new UsageError(`${out} already has ${listOf(taken)}, so nothing was written; choose another folder`);
  attempt(`make the folder ${out}`, () => mkdirSync(out, { recursive: true }));
  for (const [file, text] of files)
    attempt(`write ${join(out, file)}`, () => writeFileSync(join(out, file), text, { flag: "wx" }));

  const flags = [suite && ` --suite ${suite}`, name && ` --function ${name}`, game && " --game"].join("");
  print(`Wrote ${listOf(names)} in ${out}.\nTo grade an answer: slide2048 grade${flags} FILE\n`);
  return EXIT.ok;
}
