// The languages that a submission may be in. To add one, add an entry, and a right program to test/submissions.
import { dirname, extname, join } from "node:path";
import { listOf } from "../../worker/core/puzzle/index.ts";
import { BINARY, C, CPP } from "./gcc.ts";
import { joinPackageOf, mainClassIn, publicClassIn } from "./java.ts";
import type { Language, Sources } from "./language.ts";
import { LARGE_STACK_BYTES, MIB } from "./limits.ts";
import { PYTHON_2, PYTHON_3 } from "./python.ts";
import { unbufferRuby } from "./unbuffered.ts";

const runBinary = () => [BINARY];
const interpret =
  (...flags: string[]) =>
  ({ tool, entry }: Sources) => [tool, ...flags, entry];

const JAVAC_FLAGS = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", ".classes"];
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
/** For a language that keeps its own count of the stack. It must stop before the system does. */
const INNER_STACK_BYTES = LARGE_STACK_BYTES - 64 * MIB;

export const LANGUAGES: Language[] = [
  PYTHON_3,
  PYTHON_2,
  {
    name: "JavaScript",
    extensions: [".js", ".mjs", ".cjs"],
    tool: { name: process.execPath },
    shebang: /\bnode(js)?\b/,
    blank: "",
    check: ["--check"],
    largeStack: { flags: [`--stack-size=${INNER_STACK_BYTES / 1024}`] },
    run: interpret(),
  },
  C,
  CPP,
  {
    name: "Java",
    extensions: [".java"],
    tool: { name: "javac", follow: true, stubTest: ["-version"] },
    blank: "class Blank { public static void main(String[] args) {} }",
    main: /\bvoid\s+main\s*\(/,
    sharesNames: true,
    joinPackageOf,
    largeStack: { flags: [`-Xss${INNER_STACK_BYTES}`] },
    rename: (text) => publicClassIn(text)?.concat(".java"),
    builds: ({ tool, entry, others }) => [others, []].map((more) => [tool, ...JAVAC_FLAGS, entry, ...more]),
    run: ({ tool, text }) => [join(dirname(tool), "java"), ...JAVA_FLAGS, "-cp", ".classes", mainClassIn(text)],
  },
  {
    name: "Go",
    extensions: [".go"],
    tool: { name: "go", where: ["env", "GOROOT"], suffix: "/bin/go" },
    blank: "package main\nfunc main() {}",
    main: /\bfunc\s+main\s*\(/,
    hasOneMain: true,
    cacheVariable: "GOCACHE",
    // Some builds of Go, such as conda's on Windows, cannot find their own folder.
    env: () => ({ GOROOT: process.env.GOROOT ?? "" }),
    rename: (_, isEntry) => (isEntry ? "main.go" : undefined),
    builds: ({ tool, entry, helperSets }) =>
      helperSets.map((more) => [tool, "build", "-o", BINARY, entry, ...more.filter((file) => dirname(file) === ".")]),
    run: runBinary,
  },
  {
    name: "Rust",
    extensions: [".rs"],
    tool: { name: "rustc", where: ["--print", "sysroot"], suffix: "/bin/rustc" },
    blank: "fn main() {}",
    main: /\bfn\s+main\s*\(/,
    hasOneMain: true,
    builds: ({ tool, entry }) =>
      ["2021", "2015", "2024"].map((year) => [tool, "--edition", year, ...RUSTC_FLAGS, entry]),
    run: runBinary,
  },
  {
    name: "Ruby",
    extensions: [".rb"],
    shebang: /\bruby/,
    tool: { name: "ruby", where: ["-e", "print RbConfig.ruby"] },
    blank: "",
    check: ["-c"],
    run: interpret(),
    unbuffer: unbufferRuby,
    largeStack: { env: { RUBY_THREAD_VM_STACK_SIZE: String(INNER_STACK_BYTES) } },
  },
  {
    name: "Perl",
    extensions: [".pl"],
    shebang: /\bperl/,
    tool: { name: "perl", where: ["-e", "print $^X"] },
    blank: "",
    check: ["-I.", "-c"],
    run: interpret("-I."),
    unbuffer: () => ({ PERL5OPT: "-M5;$|=1" }),
  },
  {
    name: "PHP",
    extensions: [".php"],
    shebang: /\bphp/,
    tool: { name: "php", where: ["-r", "echo PHP_BINARY;"] },
    blank: "",
    check: ["-d", "short_open_tag=1", "-l"],
    run: interpret(...PHP_SETTINGS.flatMap((one) => ["-d", one])),
  },
];

/** Only for a teacher's driver. */
export const SHELL: Language = {
  name: "shell",
  extensions: [".sh", ".bash"],
  shebang: /\b(ba|da)?sh\b/,
  tool: { name: "bash", otherNames: ["sh"] },
  blank: "",
  check: ["-n"],
  run: interpret(),
};

export const endingsOf = (languages: Language[]): string =>
  listOf(
    languages.map(({ extensions }) => extensions[0]),
    "or",
  );

export const languageAmong = (languages: Language[], file: string): Language | undefined =>
  languages.find(({ extensions }) => extensions.includes(extname(file))) ??
  languages.find(({ extensions }) => extensions.includes(extname(file).toLowerCase()));

export const languageOf = (file: string): Language | undefined => languageAmong(LANGUAGES, file);

export function languageOfShebang(text: string, languages = LANGUAGES): Language | undefined {
  const [line = ""] = /^#!.*/.exec(text) ?? [];
  return languages.find(({ shebang }) => shebang?.test(line));
}

export const isHeader = (file: string): boolean => /\.h(pp|h|xx)?$/i.test(file);
