// Class folders that slide2048 really wrote, in each version.
import { appendFileSync, cpSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { gradeClass, linesOf, read, textsInZip } from "../../support/class.ts";
import { scratch } from "../../support/command.ts";
import { RIGHT_JS } from "../../support/grading.ts";

describe("a stored run", () => {
  const copyOf = (folder) => {
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    return copy;
  };

  test.each(["class-v1", "class-v1-canvas"])("%s opens whole", (sample) => {
    const stored = `test/stored/${sample}/out`;
    const out = copyOf(stored);
    // With no interpreter, every grade has to come from the folder.
    const { status, stderr } = gradeClass(`${stored}/../submissions`, ["--no-isolation"], { out, env: { PATH: "" } });
    expect(status).toBe(sample === "class-v1" ? 1 : 2);
    expect(stderr).not.toContain("was edited");
    for (const name of ["run.json", "results.jsonl"]) expect(read(`${out}/${name}`)).toBe(read(`${stored}/${name}`));
    expect(read(`${out}/gradebook.csv`)).toBe(read(`${stored}/gradebook.csv`));
    if (sample === "class-v1") expect(read(`${out}/feedback/prints-the-board.txt`)).toContain("come back unmoved");
  });

  test.each([
    ["class-v2-canvas", ["roster.json", "overrides.csv", "upload.csv", "feedback/turingalan_103_text.txt"]],
    ["class-v2-driver", ["own-cases.txt"]],
    ["class-v3-canvas", ["roster.json", "overrides.csv", "upload.csv", "work.json"]],
  ])("%s opens whole", (sample, ownFiles) => {
    const stored = `test/stored/${sample}/out`;
    const out = copyOf(stored);
    const { stdout, stderr } = gradeClass(`${stored}/../submissions`, ["--no-isolation"], { out, env: { PATH: "" } });
    expect(stdout).toContain("See gradebook.csv, summary.html");
    expect(stderr.match(/\S+(?= was edited)/g) ?? []).toEqual(ownFiles.filter((name) => name.startsWith("feedback/")));
    for (const name of ["run.json", "results.jsonl", "gradebook.csv", ...ownFiles])
      expect(read(`${out}/${name}`)).toBe(read(`${stored}/${name}`));
  });

  test("version 2 knows which work an override was for, and which feedback was edited", () => {
    const [folder, out] = ["submissions", "out"].map((name) => copyOf(`test/stored/class-v2-canvas/${name}`));
    for (const name of ["knuthdon_104_9004_slide.pl", "turingalan_103_text.html"]) rmSync(`${folder}/${name}`);
    for (const name of ["knuthdon_104_9010_slide.js", "turingalan_103_9011_slide.js"])
      writeFileSync(`${folder}/${name}`, `${RIGHT_JS}// ${name}`);
    appendFileSync(`${out}/overrides.csv`, "103,10,Only a text\r\n101,90,Copied\r\n");
    const { byId } = gradeClass(folder, ["--no-isolation"], { out });
    expect(byId).toMatchObject({
      101: { score: "90" },
      103: { score: "100", flag: expect.stringMatching(/override of 10 is set aside.*edited feedback is out of date/) },
      104: { score: "100", flag: expect.stringContaining("override of 50 is set aside") },
    });
    expect(textsInZip(`${out}/feedback.zip`)["turingalan_103_9011_feedback.txt"]).toBe(
      read(`${out}/feedback/turingalan_103_text.txt`),
    );
    expect(read(`${out}/run.json`)).toContain('"version": 2');
  });

  test("version 2's override holds for unchanged work that had no grade", () => {
    const out = copyOf("test/stored/class-v2-canvas/out");
    appendFileSync(`${out}/overrides.csv`, "103,10,Only a text\r\n");
    for (const _ of [1, 2]) {
      const { byId } = gradeClass("test/stored/class-v2-canvas/submissions", ["--no-isolation"], { out });
      expect(byId[103]).toMatchObject({ verdict: "not-graded", score: "10" });
    }
  });

  test("version 1 knows the earlier score of a student with several files, and whose work is new", () => {
    const [folder, out] = ["submissions", "out"].map((name) => copyOf(`test/stored/class-v1-canvas/${name}`));
    rmSync(`${folder}/lovelaceada_101_9001_slide.pl`);
    writeFileSync(`${folder}/lovelaceada_101_9007_slide-1.pl`, "die");
    writeFileSync(`${folder}/turingalan_103_9008_a.js`, RIGHT_JS);
    writeFileSync(
      `${out}/overrides.csv`,
      "student,score,reason\n103,0,Nothing\nlovelaceada_101_9003_notes.txt,5,Notes\n",
    );
    const { byEntry } = gradeClass(folder, ["--no-isolation"], { out });
    expect(byEntry["lovelaceada_101_9007_slide-1.pl"].flag).toContain("an earlier version scored 100");
    expect(byEntry["lovelaceada_101_9003_notes.txt"].score).toBe("5");
    expect(byEntry["turingalan_103_9008_a.js"].score).toBe("100");
  });

  test("feedback that version 2 worded otherwise is not out of date for that", () => {
    const out = copyOf("test/stored/class-v2-canvas/out");
    appendFileSync(`${out}/feedback/knuthdon_104_9004_slide.txt`, "See me\n");
    const flagWith = (flags) =>
      gradeClass("test/stored/class-v2-canvas/submissions", ["--no-isolation", ...flags], { out }).byId[104].flag;
    expect(flagWith([])).not.toContain("out of date");
    expect(flagWith(["--points", "7"])).toContain("out of date");
  });

  test("version 1 goes on with its old rules, and keeps edits too", () => {
    const [folder, out] = ["submissions", "out"].map((name) => copyOf(`test/stored/class-v1-canvas/${name}`));
    const feedback = `${out}/feedback/hoppergrace_LATE_102_9002_slide-1`;
    appendFileSync(`${feedback}.txt`, "Well done\n");
    writeFileSync(`${folder}/turingalan_103_9004_a.js`, RIGHT_JS);
    writeFileSync(`${folder}/without-id.js.txt`, RIGHT_JS);
    const { stderr, rows } = gradeClass(folder, ["--no-isolation"], { out });
    expect(stderr).toContain("is of version 1, and goes on with its old rules");
    expect(rows.map(({ score }) => score)).toEqual(["100", "100", "", "100", ""]);
    expect(JSON.parse(linesOf(`${out}/results.jsonl`).at(-1)).report).not.toHaveProperty("secondCheck");
    expect(read(`${feedback}.txt`)).toContain("Well done");
    expect(linesOf(`${out}/upload.csv`).slice(2)).toEqual([
      "hoppergrace,102,,20",
      "lovelaceada,101,,20",
      "turingalan,103,,20",
    ]);

    renameSync(`${folder}/hoppergrace_LATE_102_9002_slide-1.pl`, `${folder}/hoppergrace_LATE_102_9009_slide-2.pl`);
    expect(gradeClass(folder, ["--no-isolation"], { out }).stderr).toContain("9002_slide-1.txt is about earlier work");

    const other = copyOf("test/stored/class-v1-canvas/out");
    const edited = read(`${other}/gradebook.csv`).replace(",20,", ",19,");
    writeFileSync(`${other}/gradebook.csv`, edited);
    gradeClass("test/stored/class-v1-canvas/submissions", ["--no-isolation", "--points", "10"], { out: other });
    expect(read(`${other}/gradebook.csv`)).toBe(edited);
    expect(read(`${feedback.replace(out, other)}.old.txt`)).toContain("20 of 20");
    expect(read(`${feedback.replace(out, other)}.txt`)).toContain("10 of 10");
  });
});
