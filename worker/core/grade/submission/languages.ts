// What is known of a language from its files. How to build and run one is the host's business.
import { endingOf } from "../../files/index.ts";
import { listOf } from "../../puzzle/index.ts";
import { joinPackageOf, publicClassIn } from "./java.ts";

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
  /** Files use each other with no import. */
  sharesNames?: boolean;
  /** Puts a driver in the package of a student's file. */
  joinPackageOf?(text: string, driver: string): string;
  /** The name that the compiler needs a file to have, whatever the course site called it. */
  rename?(text: string, isEntry: boolean): string | undefined;
}

const C_MAIN = /\bmain\s*\([^;)]{0,500}\)[^;{]{0,500}\{/;

export const PYTHON_2: Language = { name: "Python 2", extensions: [".py2"] };

export const LANGUAGES: Language[] = [
  { name: "Python", extensions: [".py", ".py3"], shebang: /\bpython/ },
  PYTHON_2,
  { name: "JavaScript", extensions: [".js", ".mjs", ".cjs"], shebang: /\bnode(js)?\b/ },
  { name: "C", extensions: [".c"], main: C_MAIN, hasOneMain: true },
  { name: "C++", extensions: [".cpp", ".cc", ".cxx", ".C"], main: C_MAIN, hasOneMain: true },
  {
    name: "Java",
    extensions: [".java"],
    main: /\bvoid\s+main\s*\(/,
    sharesNames: true,
    joinPackageOf,
    rename: (text) => publicClassIn(text)?.concat(".java"),
  },
  {
    name: "Go",
    extensions: [".go"],
    main: /\bfunc\s+main\s*\(/,
    hasOneMain: true,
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
