// How this machine builds and runs each of the core's languages.
import { chmodSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join, posix, resolve } from "node:path";
import { type LanguageName, mainClassIn, type Program } from "../../worker/core/grade/index.ts";
import { attempt } from "../usage-error.ts";
import { LARGE_STACK_BYTES, MIB } from "./limits.ts";
import { type Scratch, WORK_FOLDER } from "./scratch.ts";
import { IS_WINDOWS, locate, pythonTool, type Tool } from "./tools.ts";

export interface Toolchain {
  tool: Tool;
  /** A program that does nothing. If even this fails, the fault is ours. */
  blank: string;
  /** Commands that build the entry with these helper files. They are tried in turn until one works. */
  builds?(tool: string, program: Program, helpers: string[]): string[][];
  /** The arguments that make the tool check a file's syntax. Used only after a crash, which saves right programs a run. */
  check?: string[];
  run(tool: string, program: Program): string[];
  env?(program: Program): Record<string, string>;
  /** Files outside the tool's installation that a program may read. */
  libraries?(): string[];
  /** The environment that makes the tool print at once, so that a crash or a hang loses no answer before it. */
  unbuffer?(scratch: Scratch): Record<string, string>;
  /** What lets the tool use a large stack, where the system's limit is not all that holds it back. */
  largeStack?: { flags?: string[]; env?: Record<string, string> };
  /** The variable that names the compiler's cache, if it is slow without one. */
  cacheVariable?: string;
}

/** What every compiler is told to write. */
const BINARY = IS_WINDOWS ? "./a.exe" : "./a.out";
const STDBUF = "/usr/bin/stdbuf";
/** For a language that keeps its own count of the stack. It must stop before the system does. */
const INNER_STACK_BYTES = LARGE_STACK_BYTES - 64 * MIB;

/** For whatever prints through C's stdio. */
export const lineByLine = (command: string[]): string[] => (existsSync(STDBUF) ? [STDBUF, "-oL", ...command] : command);

const interpret =
  (...flags: string[]): Toolchain["run"] =>
  (tool, { entry }) => [tool, ...flags, entry];

const isInPackage = ({ text }: Program) => /^from[ \t]+\./m.test(text);

const python = (version: 2 | 3): Toolchain => ({
  tool: pythonTool(version),
  blank: "",
  check: ["-m", "py_compile"],
  // Python finds a project's own modules only if it is started as the project's layout expects.
  run(tool, program) {
    const module = `${posix.basename(posix.join(WORK_FOLDER, program.folder))}.${posix.parse(program.entry).name}`;
    return [tool, "-B", ...(isInPackage(program) ? ["-m", module] : [program.entry])];
  },
  // The path has the folders above the entry, for `from src.board import slide`. Python on Windows does not read LANG.
  env(program) {
    const depth = program.folder === "." ? Number(isInPackage(program)) : program.folder.split("/").length;
    const above = Array.from({ length: depth }, (_, at) => "../".repeat(at + 1));
    return { PYTHONUTF8: "1", PYTHONPATH: above.join(delimiter) };
  },
  unbuffer: () => ({ PYTHONUNBUFFERED: "1" }),
});

/** Linux sets the stack's size at the start of a run. Other systems read it from the program's file. */
const STACK_FLAGS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: [`-Wl,-stack_size,0x${LARGE_STACK_BYTES.toString(16)}`],
  win32: [`-Wl,--stack,${LARGE_STACK_BYTES}`],
};

/** Old C, which GCC 14 began to refuse. */
const OLD_C = ["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"];

const gcc = (name: string, blank: string, dialects: string[], flags: string[]): Toolchain => ({
  tool: { name },
  blank,
  builds(tool, { entry, headerFolders }, helpers) {
    const headers = headerFolders.map((folder) => `-I${folder}`);
    const options = ["-w", ...flags, ...(STACK_FLAGS[process.platform] ?? []), ...headers, "-o", BINARY];
    return dialects.map((dialect) => [tool, `-std=${dialect}`, ...options, entry, ...helpers, "-lm"]);
  },
  run: () => lineByLine([BINARY]),
});

const JAVAC_FLAGS = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-Xprefer:source", "-d", ".classes"];
/** The heap is kept below the memory limit, or garbage alone would pass it. */
const JAVA_FLAGS = [
  "-Xmx400m",
  "-XX:+UseSerialGC",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UsePerfData",
  "-Djava.io.tmpdir=.",
];
const RUSTC_FLAGS = ["--crate-name", "main", "--cap-lints", "allow", "-O", "-o", BINARY];
const PHP_SETTINGS = ["short_open_tag=1", "memory_limit=-1", "display_errors=stderr", "log_errors=0"];

/** The jars in our own CLASSPATH, where "lib/*" is all those in lib. Its folders may hold solutions, so they stay out. */
function coursesJars(): string[] {
  const jarsIn = (folder: string) =>
    existsSync(folder)
      ? readdirSync(folder)
          .sort()
          .map((name) => join(folder, name))
      : [];
  return (process.env.CLASSPATH ?? "")
    .split(delimiter)
    .flatMap((path) => (basename(path) === "*" ? jarsIn(dirname(path)) : path))
    .filter((path) => /\.jar$/i.test(path) && existsSync(path))
    .map((path) => resolve(path));
}

/** Ruby has no switch for it, but can load a file first. */
function unbufferRuby({ temporary }: Scratch): Record<string, string> {
  const file = join(temporary, "unbuffered.rb");
  attempt("write in the scratch folder", () => {
    writeFileSync(file, "STDOUT.sync = true\n");
    // The program may run as another user.
    chmodSync(file, 0o644);
  });
  return { RUBYLIB: temporary, RUBYOPT: "-runbuffered" };
}

export const TOOLCHAINS: Record<LanguageName, Toolchain> = {
  Python: python(3),
  "Python 2": python(2),
  JavaScript: {
    tool: { name: process.execPath },
    blank: "",
    check: ["--check"],
    largeStack: { flags: [`--stack-size=${INNER_STACK_BYTES / 1024}`] },
    run: interpret(),
  },
  C: gcc(
    "gcc",
    "int main(void) { return 0; }",
    ["gnu17", "gnu2x"],
    ["-fcommon", ...OLD_C.map((warning) => `-Wno-error=${warning}`)],
  ),
  "C++": gcc("g++", "#include <cstdio>\nint main() {}", ["gnu++2a", "gnu++11"], ["-pthread"]),
  Java: {
    tool: { name: "javac", follow: true, stubTest: ["-version"] },
    blank: "class Blank { public static void main(String[] args) {} }",
    largeStack: { flags: [`-Xss${INNER_STACK_BYTES}`] },
    libraries: coursesJars,
    env: ({ jars }) => ({ CLASSPATH: [".classes", ".", ...coursesJars(), ...jars].join(delimiter) }),
    builds: (tool, { entry }, helpers) => [[tool, ...JAVAC_FLAGS, entry, ...helpers]],
    run: (tool, { text }) => [join(dirname(tool), "java"), ...JAVA_FLAGS, mainClassIn(text)],
  },
  Go: {
    tool: { name: "go", where: ["env", "GOROOT"], suffix: "/bin/go" },
    blank: "package main\nfunc main() {}",
    cacheVariable: "GOCACHE",
    // Some builds of Go, such as conda's on Windows, cannot find their own folder.
    env: () => ({ GOROOT: process.env.GOROOT ?? "" }),
    builds: (tool, { entry }, helpers) => [
      [tool, "build", "-o", BINARY, entry, ...helpers.filter((file) => dirname(file) === ".")],
    ],
    run: () => [BINARY],
  },
  Rust: {
    tool: { name: "rustc", where: ["--print", "sysroot"], suffix: "/bin/rustc" },
    blank: "fn main() {}",
    builds: (tool, { entry }) =>
      ["2021", "2015", "2024"].map((year) => [tool, "--edition", year, ...RUSTC_FLAGS, entry]),
    run: () => [BINARY],
  },
  Ruby: {
    tool: { name: "ruby", where: ["-e", "print RbConfig.ruby"] },
    blank: "",
    check: ["-c"],
    run: interpret(),
    unbuffer: unbufferRuby,
    largeStack: { env: { RUBY_THREAD_VM_STACK_SIZE: String(INNER_STACK_BYTES) } },
  },
  Perl: {
    tool: { name: "perl", where: ["-e", "print $^X"] },
    blank: "",
    check: ["-I.", "-c"],
    run: interpret("-I."),
    unbuffer: () => ({ PERL5OPT: "-M5;$|=1" }),
  },
  PHP: {
    tool: { name: "php", where: ["-r", "echo PHP_BINARY;"] },
    blank: "",
    check: ["-d", "short_open_tag=1", "-l"],
    run: interpret(...PHP_SETTINGS.flatMap((one) => ["-d", one])),
  },
  shell: { tool: { name: "bash", otherNames: ["sh"] }, blank: "", check: ["-n"], run: interpret() },
};

/** Undefined if it is not installed. */
export const toolFor = (language: LanguageName): string | undefined => locate(TOOLCHAINS[language].tool);

/** The environment for a program that may start these tools. */
export const unbufferAll = (toolchains: Toolchain[], scratch: Scratch): Record<string, string> =>
  Object.fromEntries(toolchains.flatMap(({ unbuffer }) => Object.entries(unbuffer?.(scratch) ?? {})));
