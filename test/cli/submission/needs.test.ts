// Files that a program does not need cost it nothing, and an import that is missing is named.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { toolFor } from "../../../cli/process/toolchains.ts";
import { codesOf } from "../../support/cases.ts";
import { scratch } from "../../support/command.ts";
import { example, RIGHT_JS, RIGHT_PYTHON } from "../../support/grading.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";

const ONE_CASE = { cases: "LEFT; 2; 0 2|0 0\n" };
const ANSWER = '"2 0|0 0"';
const MAIN = "public static void main(String[] args)";

const java = (name) => example(`projects/java-with-junit/src/hw/${name}`);
const JAVA = Object.fromEntries(
  ["Main", "Util", "TestUtil"].map((name) => [`src/hw/${name}.java`, java(`${name}.java`)]),
);
const cpp = (name) => example(`accepted/cpp-in-several-files/${name}`);
const CPP = Object.fromEntries(["homework.cpp", "line.cpp", "line.h"].map((name) => [name, cpp(name)]));
const C = {
  "main.c": "extern char *answer; void print(char *); int main(void) { print(answer); }",
  "data.c": `char *answer = ${ANSWER};`,
  "print.c": "#include <stdio.h>\nvoid\nprint(char *text)\n{\n  puts(text);\n}",
  "window.c": "#include <no_windows.h>\nvoid draw(void) { print(0); }",
};
const GO = {
  "main.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(answer()) }',
  "answer.go": "package main\nfunc answer() string { return text }",
  "text.go": `package main\nconst (\n\ttext = ${ANSWER}\n)`,
  "window.go": 'package main\nimport "no/windows"\nfunc draw() { windows.Open() }',
};

for (const [language, what, files, options] of [
  ["Java", "a JUnit test", JAVA],
  [
    "Java",
    "a window that has a main method, and uses the solution",
    { ...JAVA, "src/hw/Gui.java": `package hw; import no.windows.Stage; class Gui { ${MAIN} { Main.main(args); } }` },
  ],
  ["C++", "a window", { ...CPP, "view.cpp": '#include <no/windows.hpp>\n#include "line.h"\nvoid View::draw() {}' }],
  ["C++", "an old copy of a helper", { ...CPP, "line_old.cpp": cpp("line.cpp").replace("+=", "-=") }],
  ["C", "a window", C, ONE_CASE],
  ["C", "a window that a string names", { ...C, "data.c": `${C["data.c"]}\nchar *help = "draw a tile";` }, ONE_CASE],
  ["Go", "a window", GO, ONE_CASE],
  ["JavaScript", "a minified copy", { "slide.js": RIGHT_JS, "slide.min.js": RIGHT_JS }],
  [
    "Python",
    "the ending .pyw",
    { "main.pyw": "import board\nprint(board.answer)", "board.pyw": `answer = ${ANSWER}` },
    ONE_CASE,
  ],
])
  test.skipIf(!canRun(language))(`${language}: ${what} costs nothing`, async () => {
    expect(await gradeFiles(files, options)).toMatchObject({ verdict: "accepted", score: 100, language });
  });

test("a minified script is graded if there is no other", async () => {
  expect((await gradeFiles({ "slide.min.js": RIGHT_JS })).verdict).toBe("accepted");
});

test.skipIf(!canRun("C"))("the compiler's message is about a file that is needed", async () => {
  const { verdict, log } = await gradeFiles(
    { "a.c": C["window.c"], ...C, "print.c": `${C["print.c"]} oops` },
    ONE_CASE,
  );
  expect(verdict).toBe("compile-error");
  expect(log).toContain("print.c");
  expect(log).not.toContain("no_windows");
});

for (const [language, name, source, verdict, missing] of [
  ["Python", "a.py", `import no_plots.pyplot\n${RIGHT_PYTHON}`, "runtime-error", "no_plots"],
  ["JavaScript", "a.js", `require("no-colours");\n${RIGHT_JS}`, "runtime-error", "no-colours"],
  ["Java", "A.java", `import org.junit.Test; class A { ${MAIN} {} }`, "compile-error", "org.junit"],
  ["C", "a.c", "#include <no_curses.h>\nint main() {}", "compile-error", "no_curses.h"],
  ["Go", "a.go", 'package main\nimport "no/windows"\nfunc main() {}', "compile-error", "no/windows"],
  ["Rust", "a.rs", "use no_dice::Rng; fn main() {}", "compile-error", "no_dice"],
  ["Ruby", "a.rb", 'require "no_colours"', "runtime-error", "no_colours"],
  ["Perl", "a.pl", "use No::Colours;", "compile-error", "No/Colours"],
])
  test.skipIf(!canRun(language))(`${language}: an import that is missing keeps its verdict, and is named`, async () => {
    const cause = { code: "missing-import", message: expect.stringContaining(`imports ${missing},`) };
    expect(await gradeFiles({ [name]: source })).toMatchObject({ verdict, score: 0, cause });
  });

describe.skipIf(!canRun("Java"))("a course's jar", () => {
  const driver = { name: "Driver.java", text: `class Driver { ${MAIN} { System.out.println(Model.answer()); } }` };
  const MODEL = "import course.Text;\nclass Model { static String answer() { return Text.ANSWER.trim(); } }";
  const grade = (files) => gradeFiles(files, { ...ONE_CASE, driver });

  test("is needed for a score, and comes from CLASSPATH or from the submission's lib", async ({ onTestFinished }) => {
    const cwd = scratch({
      "Text.java": `package course; public class Text { public static String ANSWER = ${ANSWER}; }`,
    });
    const javac = toolFor("Java");
    spawnSync(javac, ["-d", ".", "Text.java"], { cwd });
    spawnSync(join(dirname(javac), "jar"), ["cf", "course.jar", "course"], { cwd });

    await expect(grade({ "Model.java": MODEL })).rejects.toThrow(/package course is missing.*CLASSPATH/);
    const withJar = { "Model.java": MODEL, "lib/course.jar": readFileSync(join(cwd, "course.jar")) };
    expect((await grade(withJar)).score).toBe(100);
    vi.stubEnv("CLASSPATH", join(cwd, "*"));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await grade({ "Model.java": MODEL })).score).toBe(100);
  });

  test("is not needed by an import that nothing uses, which is then the student's to remove", async () => {
    const report = await grade({ "Model.java": MODEL.replace("Text.ANSWER", ANSWER) });
    expect(report).toMatchObject({ verdict: "compile-error", cause: { code: "missing-import" } });
    expect(codesOf(report)).not.toContain("driver-failed");
  });
});
