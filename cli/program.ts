// Every command and flag. Each command's code loads only when it is called.
import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import { Command } from "commander";
import { description, name, version } from "../package.json";
import { EXIT } from "./exit.ts";
import { wholeNumber } from "./options.ts";

export const program = new Command(name)
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("(add --help for usage)")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.ok : EXIT.badInput));

program
  .argument("[file]", 'cases to solve, one a line; "-" or a pipe for stdin')
  .option("--strict", "refuse what is outside the challenge or not canonical")
  .action(async (file: string | undefined, options) => {
    if (file === undefined && isatty(0)) program.help({ error: true });
    if (file && /^[a-z]+$/.test(file) && !existsSync(file)) program.error(`error: no such file or command: ${file}`);
    process.exitCode = (await import("./commands/slide.ts")).slideFile(file ?? "-", options);
  });

program
  .command("serve")
  .description("serve the API and the page from this machine")
  .option("--port <number>", "0 takes any free port", wholeNumber(0, 65_535), 8787)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .action(async (options) => (await import("./server.ts")).startServer(options));

program.helpCommand(true);
