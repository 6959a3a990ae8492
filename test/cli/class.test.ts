import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { scratch, slide2048 } from "../support/command.ts";
import { CAN_ISOLATE, example, HAS_PYTHON, RIGHT_JS, RIGHT_PYTHON, start } from "../support/grading.ts";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const read = (path) => readFileSync(path, "utf8");
const linesOf = (path) => (existsSync(path) ? read(path).trimEnd().split("\n") : []);

function gradeClass(folder, flags = [], { out = scratch(), ...options } = {}) {
  const result = slide2048(["class", folder, "--out", out, ...flags], options);
  const rows = existsSync(`${out}/gradebook.csv`) ? parse(read(`${out}/gradebook.csv`), { columns: true }) : [];
  return { ...result, out, rows, byEntry: Object.fromEntries(rows.map((row) => [row.entry, row])) };
}

describe.skipIf(!CAN_ISOLATE || !HAS_PYTHON)("class", () => {
  test("grades a course site's export, whatever is in it", () => {
    const folder = scratch({
      "Zoë Núñez.py": RIGHT_PYTHON,
      "nested/hw 1/src/main.py": "from slide import solve\nimport sys\nfor case in sys.stdin: print(solve(case))",
      "nested/hw 1/src/slide.py": RIGHT_PYTHON,
      "nested/hw 1/test_slide.py": "assert False",
      "nested/README.md": "My homework",
      "mac.zip": zipOf({ "é 1/a.js": RIGHT_JS, "__MACOSX/é 1/._a.js": "\0", "é 1/.DS_Store": "\0" }),
      "__MACOSX/._mac.zip": "\0",
      "twin.js": RIGHT_JS,
      "twin.py": example("wrong-answer/wrong-end.py"),
      '=1+1,<b>".py': "print(",
      "two-programs/a.py": RIGHT_PYTHON,
      "two-programs/b.py": RIGHT_PYTHON,
      "essay.pdf": "%PDF-1.7",
      "climbs.zip": zipOf({ "../../a.js": RIGHT_JS }),
      "bomb.zip": zipOf({ "a.js": RIGHT_JS, zeros: Buffer.alloc(65 * 2 ** 20) }),
      "cut.zip": zipOf({ "a.js": RIGHT_JS }).subarray(0, 100),
    });
    symlinkSync(`${folder}/twin.js`, `${folder}/link.js`);
    const { status, out, rows, byEntry } = gradeClass(folder, ["--points", "10", "--seed", "a"]);

    const accepted = { verdict: "accepted", score: "100", points: "10" };
    const notGraded = (why) => ({ verdict: "not-graded", score: "", reason: expect.stringContaining(why) });
    expect(status).toBe(2);
    expect(rows).toHaveLength(12);
    expect(byEntry).toMatchObject({
      "Zoë Núñez.py": { ...accepted, student: "Zoë Núñez" },
      nested: accepted,
      "mac.zip": { ...accepted, student: "mac" },
      "twin.js": { ...accepted, student: "twin", flag: expect.stringContaining("twin.py") },
      "twin.py": { student: "twin", score: "72", points: "7.2", mistakes: "wrong-end" },
      "'=1+1,<b>\".py": { student: "'=1+1,<b>\"", verdict: "compile-error", score: "0" },
      "two-programs": notGraded("no clear entry file"),
      "essay.pdf": notGraded("language"),
      "climbs.zip": notGraded("climbs out"),
      "bomb.zip": notGraded("64 MiB"),
      "cut.zip": notGraded("cannot unpack"),
      "link.js": notGraded("symbolic link"),
    });
    expect(readdirSync(`${out}/feedback`)).toHaveLength(12);
    expect(read(`${out}/feedback/twin.py.txt`)).toContain("You merge from the wrong end");
    const summary = read(`${out}/summary.html`);
    expect(summary).toMatch(/\(wrong-end\)<\/th><td>1</);
    expect(summary).toMatch(/>100<\/th><td>4</);
    expect(summary).not.toMatch(/<b>|<script|https?:/);
  });

  test("an interrupted run goes on from where it stopped, on its seed", async () => {
    const slow = `${RIGHT_JS}setTimeout(() => {}, 300);`;
    const folder = scratch(Object.fromEntries([..."abcdef"].map((name) => [`${name}.js`, slow])));
    const out = scratch();
    const grader = start(["class", folder, "--out", out, "--jobs", "1"]);
    await expect.poll(() => linesOf(`${out}/results.jsonl`).length, { timeout: 30_000 }).toBeGreaterThan(0);
    grader.kill("SIGKILL");
    await once(grader, "exit");
    const [settings, before] = [read(`${out}/run.json`), linesOf(`${out}/results.jsonl`)];
    expect(before.length).toBeLessThan(6);
    appendFileSync(`${out}/results.jsonl`, '{"entry":"cut short');

    expect(gradeClass(folder, ["--seed", "other"], { out }).stderr).toContain("another --seed");
    expect(gradeClass(folder, [], { out })).toMatchObject({ status: 0, rows: { length: 6 } });
    expect(read(`${out}/run.json`)).toBe(settings);
    expect(linesOf(`${out}/results.jsonl`)).toHaveLength(7);
  });

  test("a resume retries what was not graded, and what was handed in again", () => {
    const folder = scratch({ "ada.py": RIGHT_PYTHON, "bob.js": "console.log(1)" });
    const first = gradeClass(folder, ["--no-isolation"], { env: { PATH: "" } });
    expect(first).toMatchObject({ status: 2, rows: [{ verdict: "not-graded" }, { verdict: "wrong-answer" }] });
    writeFileSync(`${folder}/bob.js`, RIGHT_JS);
    expect(gradeClass(folder, [], { out: first.out }).status).toBe(0);
  });

  test("a time-out in a crowd is confirmed alone", () => {
    // It hangs only the first time, which it can tell only with no isolation.
    const mark = `${scratch()}/ran`;
    const unlucky = `${RIGHT_JS}if (!fs.existsSync("${mark}")) for (fs.writeFileSync("${mark}", ""); ; );`;
    const folder = scratch({ "a.js": unlucky, "b.js": "for (;;);" });
    const { rows } = gradeClass(folder, ["--no-isolation", "--jobs", "2", "--time-limit", "2", "--suite", "sample"]);
    expect(rows.map(({ verdict }) => verdict)).toEqual(["accepted", "time-limit"]);
  });

  test("no program sees another's work, or the results", () => {
    const [folder, out] = [scratch({ "a.js": RIGHT_JS }), scratch()];
    writeFileSync(`${folder}/b.js`, `require("${folder}/a.js")`);
    writeFileSync(`${folder}/c.js`, `${RIGHT_JS}if (fs.existsSync("${out}/run.json")) console.log("the seed")`);
    const verdicts = (flags) =>
      gradeClass(folder, ["--suite", "sample", ...flags], flags.length ? {} : { out }).rows.map(
        ({ verdict }) => verdict,
      );
    expect(verdicts([])).toEqual(["accepted", "runtime-error", "accepted"]);
    expect(verdicts(["--no-isolation"])).toEqual(["accepted", "accepted", "presentation-error"]);
  });

  test("a run's folder of version 1 opens whole", () => {
    const out = scratch();
    cpSync("test/stored/class-v1/out", out, { recursive: true });
    // With no interpreter, every grade has to come from the folder.
    const { status } = gradeClass("test/stored/class-v1/submissions", ["--no-isolation"], { out, env: { PATH: "" } });
    expect(status).toBe(1);
    for (const name of ["gradebook.csv", "results.jsonl"])
      expect(read(`${out}/${name}`)).toBe(read(`test/stored/class-v1/out/${name}`));
    expect(read(`${out}/feedback/prints-the-board.txt`)).toContain("(unchanged)");
  });
});
