// Which language a text is in. Each line votes for the languages whose sign it shows.

export interface KnownLanguage {
  name: string;
  /** The name to save it under. Missing if the slide2048 command cannot build it. */
  fileName?: string;
  sign: RegExp;
  /** Most of its lines look like this other language, so one sign of its own is enough. */
  growsFrom?: string;
}

/** Short enough that no sign can be slow. */
const MAX_LINES = 300;
const MAX_LINE_LENGTH = 160;
const COMMENT = /^(\/[/*]|\*|# )/;

/** A tie goes to the earlier one. */
const LANGUAGES: KnownLanguage[] = [
  {
    name: "Python",
    fileName: "solution.py",
    sign: /^#!.*python|^def \w+\(.*:|^from [\w.]+ import |^import [a-z_][\w, ]*$|^(for|if|elif|while|with|class) .*:$/,
  },
  {
    name: "JavaScript",
    fileName: "solution.js",
    sign: /^#!.*node|^(export |async )*function\b[^$]*$|^(const|let|var) [[{\w][\w, \]}]* = |^for ?\((const|let|var) |\bconsole\.log\(|\brequire\(["']| === /,
  },
  {
    name: "TypeScript",
    growsFrom: "JavaScript",
    sign: /\w: (number|string)\[\]|\): (number|string|boolean|void)\b.*\{$|^(export )?(interface \w+ \{|type \w+ = )/,
  },
  {
    name: "C#",
    sign: /^using System\b|\bConsole\.(Write|Read)|\bvoid Main\(|^namespace [A-Z]|^foreach ?\((var|int|string) |\bint\[,\]/,
  },
  {
    name: "Java",
    fileName: "Main.java",
    sign: /^import javax?\.|^package [\w.]+;|\bSystem\.(out|in)\b|\bvoid main\(String|^(public|private|static) [\w ]+(\[\])* \w+ ?[({]|\bint(\[\])+ \w/,
  },
  {
    name: "C",
    fileName: "solution.c",
    sign: /^#include ?<\w+\.h>|^(int|void) \w+ ?\([^&<]*$/,
  },
  {
    name: "C++",
    fileName: "solution.cpp",
    growsFrom: "C",
    sign: /^#include ?<(\w+|bits.*)>|^using namespace |\bstd::(?!io|env|fs)|\b(cout <<|cin >>)|\bvector</,
  },
  { name: "Swift", sign: /^import (Foundation|UIKit)$|^func \w+\(.*\w: |\[Int\]/ },
  { name: "Go", fileName: "main.go", sign: /^package \w+$|^func \w+\(.*\{$|\bfmt\.[A-Z]|^(for )?[\w, ]+ := / },
  { name: "Rust", fileName: "main.rs", sign: /^(pub )?fn \w+|^use std::|\blet mut |\bprintln!|\bVec<|\.unwrap\(\)/ },
  { name: "Ruby", fileName: "solution.rb", sign: /^#!.*ruby|^end$|^puts |\bdo \|\w|\.each(_\w+)? (do|\{)|^elsif / },
  { name: "Lua", growsFrom: "Ruby", sign: /^local \w|^(if|elseif) .* then$|^for \w+ ?= ?.+ do$/ },
  { name: "Perl", fileName: "solution.pl", sign: /^#!.*perl|^use (strict|warnings);|\bmy \(?[$@%]\w|^sub \w+ ?\{/ },
  {
    name: "PHP",
    fileName: "solution.php",
    sign: /^<\?php|^function \w+\(.*\$\w|^foreach ?\(\$|^echo .*;|^\$\w+ = (?!\$\()/,
  },
  { name: "Kotlin", sign: /^fun \w+\(|^val \w+ = / },
];

const extensionOf = (fileName = "") => /\.(\w+)(\.txt)?$/.exec(fileName)?.[1].toLowerCase();

/** A web game. It counts as JavaScript. */
export const isHtml = (text: string): boolean => /^\s*<[!a-z]/i.test(text);

export function recognise(text: string, fileName?: string): KnownLanguage | undefined {
  if (isHtml(text)) return LANGUAGES.find(({ name }) => name === "JavaScript");
  const extension = extensionOf(fileName);
  const named = extension && LANGUAGES.find((language) => extensionOf(language.fileName) === extension);
  if (named) return named;
  const lines = text
    .split("\n", MAX_LINES)
    .map((line) => line.trim().slice(0, MAX_LINE_LENGTH))
    .filter((line) => !COMMENT.test(line));
  const votes = LANGUAGES.map(({ sign }) => lines.filter((line) => sign.test(line)).length);
  const most = Math.max(...votes);
  if (most === 0) return undefined;
  const winner = LANGUAGES[votes.indexOf(most)];
  return LANGUAGES.find(({ growsFrom }, at) => growsFrom === winner.name && votes[at] > 0) ?? winner;
}
