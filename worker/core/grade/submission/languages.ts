// What is known of a language from its files. How to build and run one is the host's business.
import { endingOf } from "../../files/index.ts";
import { listOf } from "../../puzzle/index.ts";
import { classesIn, joinPackageOf, publicClassIn } from "./java.ts";

export type LanguageName =
  "Python" | "Python 2" | "JavaScript" | "C" | "C++" | "Java" | "Go" | "Rust" | "Ruby" | "Perl" | "PHP" | "shell";

export interface Language {
  name: LanguageName;
  extensions: string[];
  /** What a script's first line calls the interpreter. */
  shebang?: RegExp;
  /** For a compiled language: what marks a file that can be the entry. */
  main?: RegExp;
  /** A program may have only one function called main, so a student's would clash with a driver's. */
  hasOneMain?: boolean;
  /** The names that a file defines for other files, where the compiler must be told every file. */
  namesIn?(text: string): string[];
  /** Files use each other with no import. */
  sharesNames?: boolean;
  /** Puts a driver in the package of a student's file. */
  joinPackageOf?(text: string, driver: string): string;
  /** The name that the compiler needs a file to have, whatever the course site called it. */
  rename?(text: string, isEntry: boolean): string | undefined;
}

const C_MAIN = /\bmain\s*\([^;)]{0,500}\)[^;{]{0,500}\{/;

/** At the margin: "int slide(int *line) {", "void Board::move() {" (which gives Board), or "int grid[4][4];". */
const C_DEFINITION =
  /^(?!static|extern|typedef|using)(?:\w[^;(){}=\n]{0,200}?)??\b(\w+)(?:::~?\w+)?\s*(?:\([^;{}]{0,500}\{|(?:\[[^\n;=]{0,80}\])? *[=;])/gm;
/** "func slide(", "func (b *Board) Move(", "type Board", or "\tSide = 4" in a group. */
const GO_DEFINITION =
  /^(?:(?:func(?: \(.{0,200}?\))?|type|var|const) (\w+)|(?:var|const|type) \(([\s\S]{0,5000}?)^\))/gm;

const namesInC = (text: string) => Array.from(text.matchAll(C_DEFINITION), ([, name]) => name);
const namesInGo = (text: string) =>
  [...text.matchAll(GO_DEFINITION)].flatMap(([, name, group = ""]) => name ?? group.match(/(?<=^\t)\w+/gm) ?? []);

export const PYTHON_2: Language = { name: "Python 2", extensions: [".py2"] };

export const LANGUAGES: Language[] = [
  { name: "Python", extensions: [".py", ".py3", ".pyw"], shebang: /\bpython/ },
  PYTHON_2,
  { name: "JavaScript", extensions: [".js", ".mjs", ".cjs"], shebang: /\bnode(js)?\b/ },
  { name: "C", extensions: [".c"], main: C_MAIN, hasOneMain: true, namesIn: namesInC },
  { name: "C++", extensions: [".cpp", ".cc", ".cxx", ".C"], main: C_MAIN, hasOneMain: true, namesIn: namesInC },
  {
    name: "Java",
    extensions: [".java"],
    main: /\bvoid\s+main\s*\(/,
    sharesNames: true,
    namesIn: classesIn,
    joinPackageOf,
    rename: (text) => publicClassIn(text)?.concat(".java"),
  },
  {
    name: "Go",
    extensions: [".go"],
    main: /\bfunc\s+main\s*\(/,
    hasOneMain: true,
    namesIn: namesInGo,
    rename: (_, isEntry) => (isEntry ? "main.go" : undefined),
  },
  { name: "Rust", extensions: [".rs"], main: /\bfn\s+main\s*\(/, hasOneMain: true },
  { name: "Ruby", extensions: [".rb"], shebang: /\bruby/ },
  { name: "Perl", extensions: [".pl"], shebang: /\bperl/ },
  { name: "PHP", extensions: [".php"], shebang: /\bphp/ },
];

/** Only for a teacher's driver. */
export const SHELL: Language = { name: "shell", extensions: [".sh", ".bash"], shebang: /\b(ba|da)?sh\b/ };

export const isCompiled = ({ main }: Language): boolean => main !== undefined;

export const endingsOf = (languages: Language[]): string =>
  listOf(
    languages.map(({ extensions }) => extensions[0]),
    "or",
  );

export const languageAmong = (languages: Language[], file: string): Language | undefined =>
  languages.find(({ extensions }) => extensions.includes(endingOf(file))) ??
  languages.find(({ extensions }) => extensions.includes(endingOf(file).toLowerCase()));

export const languageOf = (file: string): Language | undefined => languageAmong(LANGUAGES, file);

export function languageOfShebang(text: string, languages = LANGUAGES): Language | undefined {
  const [line = ""] = /^#!.*/.exec(text) ?? [];
  return languages.find(({ shebang }) => shebang?.test(line));
}

export const isHeader = (file: string): boolean => /\.h(pp|h|xx)?$/i.test(file);
