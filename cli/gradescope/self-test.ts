// The last step of setup.sh: grades a small program in each language, as a student's would be graded.
import type { Exam } from "../../worker/core/grade/index.ts";
import { toUtf8 } from "../../worker/core/puzzle/index.ts";
import { makeText } from "../../worker/core/report/index.ts";
import { print } from "../io.ts";
import { gradeSource } from "../process/host.ts";
import type { RunOptions } from "../process/run-process.ts";
import { reasonOf } from "../usage-error.ts";

/** Its board cannot move, so a program only has to print what follows the second semicolon. */
export const TRIAL_CASE = "LEFT; 4; 2 4 0 0|8 0 0 0|0 0 0 0|0 0 0 0";

/** Each uses something that an older version of its language refuses. docs/gradescope.md lists these versions. */
const PROGRAMS: Record<string, [file: string, source: string]> = {
  Python: ["a.py3", 'match input().split("; "):\n    case [_, _, board]: print(board)'],
  JavaScript: [
    "a.mjs",
    'import { readFileSync } from "node:fs";\nconsole.log(readFileSync(0, "utf8").trim().split("; ").toReversed()[0]);',
  ],
  C: [
    "a.c",
    `#include <stdio.h>
    #include <string.h>
    int main(void) { [[maybe_unused]] char line[99]; fputs(strrchr(fgets(line, 99, stdin), ';') + 2, stdout); }`,
  ],
  "C++": [
    "a.cpp",
    `#include <iostream>
    #include <ranges>
    int main() {
      std::string line;
      std::getline(std::cin, line);
      for (char one : line | std::views::drop(line.rfind(';') + 2)) std::cout << one;
      std::cout << '\\n';
    }`,
  ],
  Java: [
    "A.java",
    `public class A {
      record Case(String board) {}
      public static void main(String[] args) {
        Object one = new Case(java.util.List.of(new java.util.Scanner(System.in).nextLine().split("; ")).getLast());
        System.out.println(switch (one) { case Case(String board) -> board; default -> ""; });
      }
    }`,
  ],
  Go: [
    "a.go",
    `package main
    import ("bufio"; "fmt"; "os"; "slices"; "strings")
    func main() {
      line, _ := bufio.NewReader(os.Stdin).ReadString('\\n')
      parts := strings.Split(line, "; ")
      slices.Reverse(parts)
      for i := range 1 { fmt.Print(parts[i]) }
    }`,
  ],
  Rust: [
    "a.rs",
    `fn main() {
      let line = std::io::read_to_string(std::io::stdin()).unwrap();
      let Some((_, board)) = line.rsplit_once("; ") else { return };
      print!("{board}");
    }`,
  ],
  Ruby: ["a.rb", 'def board(line) = line.split("; ").last\nputs board(gets)'],
  Perl: ["a.pl", "use v5.34;\nprint((split /; /, <>)[-1]);"],
  PHP: ["a.php", '<?php enum Part: int { case Board = 2; }\necho explode("; ", fgets(STDIN))[Part::Board->value];'],
};

async function faultIn(language: string, trial: Exam, options: RunOptions): Promise<string | undefined> {
  if (!Object.hasOwn(PROGRAMS, language)) return "There is no such language.\n";
  const [file, source] = PROGRAMS[language];
  try {
    const result = await gradeSource(new Map([[file, toUtf8(source)]]), trial, options);
    if ("reason" in result) return `${result.reason}\n`;
    return result.report.verdict === "accepted" ? undefined : makeText(result.report);
  } catch (error) {
    return `${reasonOf(error)}\n`;
  }
}

/** Returns whether all of them work. */
export async function testLanguages(languages: string[], trial: Exam, options: RunOptions): Promise<boolean> {
  let isGood = true;
  for (const language of languages) {
    const fault = await faultIn(language, trial, options);
    print(fault ? `${language} FAILED: a right, modern program is not accepted.\n${fault}` : `${language} works.\n`);
    isGood &&= !fault;
  }
  return isGood;
}
