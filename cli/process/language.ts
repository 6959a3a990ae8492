// What slide2048 must know about a language. languages.ts has the list.
import type { Scratch } from "./scratch.ts";
import type { Tool } from "./tools.ts";

/** A submission as the commands see it. Paths start with a dot, from the entry's folder. */
export interface Sources {
  tool: string;
  entry: string;
  text: string;
  /** The other files in the language, tests aside. */
  others: string[];
  /** Those of them to build the entry with, tried in turn. The last set is empty, since the entry may include them. */
  helperSets: string[][];
  /** The entry's folder, from the top of the submission; and every folder with a header in it. */
  folder: string;
  headerFolders: string[];
}

export interface Language {
  name: string;
  extensions: string[];
  tool: Tool;
  /** A program that does nothing. If even this fails, the fault is ours. */
  blank: string;
  /** What marks a file that can be the entry. */
  main?: RegExp;
  /** What a script's first line calls the tool. */
  shebang?: RegExp;
  /** A program may have only one function called main, so a student's would clash with a driver's. */
  hasOneMain?: boolean;
  /** Puts a driver in the package of a student's file. */
  joinPackageOf?(text: string, driver: string): string;
  /** The name that the compiler needs a file to have, whatever the course site called it. */
  rename?(text: string, isEntry: boolean): string | undefined;
  /** Tried in turn until one works. */
  builds?(sources: Sources): string[][];
  /** The arguments that make the tool check a file's syntax. Used only after a crash, which saves right programs a run. */
  check?: string[];
  run(sources: Sources): string[];
  env?(sources: Sources): Record<string, string>;
  /** The environment that makes the tool print at once, however it is started. */
  unbuffer?(scratch: Scratch): Record<string, string>;
  /** Files use each other with no import. */
  sharesNames?: boolean;
  /** What lets the tool use a large stack, where the system's limit is not all that holds it back. */
  largeStack?: { flags?: string[]; env?: Record<string, string> };
  /** The variable that names the compiler's cache, if it is slow without one. */
  cacheVariable?: string;
  /** An older dialect, and whether a submission is in it: surely, or perhaps, so that it is tried after a crash. */
  older?: { language: Language; isIn(path: string, texts: string[]): "surely" | "perhaps" | "no" };
}
