// C and C++.
import type { Language, Sources } from "./language.ts";
import { LARGE_STACK_BYTES } from "./limits.ts";
import { lineByLine } from "./unbuffered.ts";
import { IS_WINDOWS } from "./windows.ts";

/** What every compiler is told to write. */
export const BINARY = IS_WINDOWS ? "./a.exe" : "./a.out";
const runLineByLine = () => lineByLine([BINARY]);

/** Linux sets the stack's size at the start of a run. Other systems read it from the program's file. */
const STACK_FLAGS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: [`-Wl,-stack_size,0x${LARGE_STACK_BYTES.toString(16)}`],
  win32: [`-Wl,--stack,${LARGE_STACK_BYTES}`],
};

const gccBuilds =
  (dialects: string[], ...flags: string[]) =>
  ({ tool, entry, helperSets, headerFolders }: Sources) => {
    const options = [
      "-w",
      ...flags,
      ...(STACK_FLAGS[process.platform] ?? []),
      ...headerFolders.map((folder) => `-I${folder}`),
      "-o",
      BINARY,
    ];
    return dialects.flatMap((dialect) =>
      helperSets.map((more) => [tool, `-std=${dialect}`, ...options, entry, ...more, "-lm"]),
    );
  };

/** Old C, which GCC 14 began to refuse. */
const OLD_C = ["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"];
const C_MAIN = /\bmain\s*\([^;)]{0,500}\)[^;{]{0,500}\{/;

export const C: Language = {
  name: "C",
  extensions: [".c"],
  tool: { name: "gcc" },
  blank: "int main(void) { return 0; }",
  main: C_MAIN,
  hasOneMain: true,
  builds: gccBuilds(["gnu17", "gnu2x"], "-fcommon", ...OLD_C.map((warning) => `-Wno-error=${warning}`)),
  run: runLineByLine,
};

export const CPP: Language = {
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".C"],
  tool: { name: "g++" },
  blank: "#include <cstdio>\nint main() {}",
  main: C_MAIN,
  hasOneMain: true,
  builds: gccBuilds(["gnu++2a", "gnu++11"], "-pthread"),
  run: runLineByLine,
};
