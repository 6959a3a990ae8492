#!/usr/bin/env node
import { EXIT, warn } from "./io.ts";

const args = process.argv.slice(2);
// No command has a dot or a slash in its name, and sliding a file should not wait for the option parser to load.
const isPlainFile = args.length === 1 && /^(?!-).*[./\\]/.test(args[0]);

async function main(): Promise<void> {
  if (isPlainFile) process.exitCode = await (await import("./commands/slide.ts")).slideFile(args[0], {});
  else await (await import("./command-line.ts")).program.parseAsync();
}

main().catch((error: unknown) => {
  process.exitCode = EXIT.badInput;
  // By its name, since each command's bundle has its own copy of the class.
  if (error instanceof Error && error.name === "UsageError") warn(`slide2048: ${error.message}`);
  else
    warn(`slide2048: this is a bug in slide2048, not in your input\n${error instanceof Error ? error.stack : error}`);
});
