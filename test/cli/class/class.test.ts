import { once } from "node:events";
import { appendFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { deflateRawSync } from "node:zlib";
import { Zip } from "fflate";
import { describe, expect, test } from "vitest";
import { gradeClass, linesOf, MERGE_JS, read, textsInZip, zipOf } from "../../support/class.ts";
import { scratch } from "../../support/command.ts";
import { CAN_ISOLATE, example, HAS_PYTHON, RIGHT_JS, RIGHT_PYTHON, start } from "../../support/grading.ts";

/** 65 MiB of zeros. Node's own deflate is far quicker than fflate's. */
function makeBomb() {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  const zeros = { filename: "zeros", size: 65 * 2 ** 20, crc: 0, compression: 8 };
  zip.add(zeros);
  zeros.ondata(null, deflateRawSync(Buffer.alloc(zeros.size), { level: 1 }), true);
  zip.end();
  return Buffer.concat(chunks);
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
      "bomb.zip": makeBomb(),
      "cut.zip": zipOf({ "a.js": RIGHT_JS }).subarray(0, 100),
    });
    symlinkSync(`${folder}/twin.js`, `${folder}/link.js`);
    const { status, out, rows, byEntry } = gradeClass(folder, ["--points", "10", "--seed", "a", "--no-second-check"]);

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
    const folder = scratch({ "a.js": RIGHT_JS, "b.js": "setTimeout(() => {}, 60_000);", "c.js": RIGHT_JS });
    const out = scratch();
    const grader = start(["class", folder, "--out", out, "--jobs", "1", "--time-limit", "60", "--no-second-check"]);
    await expect.poll(() => linesOf(`${out}/results.jsonl`).length, { timeout: 30_000 }).toBeGreaterThan(0);
    grader.kill("SIGKILL");
    await once(grader, "exit");
    const [settings, before] = [read(`${out}/run.json`), linesOf(`${out}/results.jsonl`)];
    expect(before.length).toBe(1);
    writeFileSync(`${folder}/b.js`, RIGHT_JS);
    appendFileSync(`${out}/results.jsonl`, '{"entry":"cut short');

    // The killed run's lock is still there, and blocks nothing.
    expect(gradeClass(folder, ["--seed", "other"], { out }).stderr).toContain("another --seed");
    expect(gradeClass(folder, ["--time-limit", "1"], { out }).stderr).toContain("another --time-limit");
    expect(gradeClass(folder, [], { out })).toMatchObject({ status: 0, rows: { length: 3 } });
    expect(read(`${out}/run.json`)).toBe(settings);
    expect(linesOf(`${out}/results.jsonl`)).toHaveLength(4);
  });

  test("a resume retries what was not graded, and what was handed in again", () => {
    const folder = scratch({ "ada.py": RIGHT_PYTHON, "bob.js": "console.log(1)" });
    const first = gradeClass(folder, ["--no-isolation", "--suite", "sample"], { env: { PATH: "" } });
    expect(first).toMatchObject({ status: 2, rows: [{ verdict: "not-graded" }, { verdict: "wrong-answer" }] });
    writeFileSync(`${folder}/bob.js`, RIGHT_JS);
    expect(gradeClass(folder, [], { out: first.out }).status).toBe(0);
  });

  test("a time-out in a crowd is confirmed alone", () => {
    // It hangs only the first time, which it can tell only with no isolation.
    const mark = `${scratch()}/ran`;
    const unlucky = `${RIGHT_JS}if (!fs.existsSync("${mark}")) for (fs.writeFileSync("${mark}", ""); ; );`;
    const folder = scratch({ "a.js": unlucky, "b.js": "for (;;);" });
    const cases = `${scratch({ cases: "LEFT; 2; 2 2|0 0\n" })}/cases`;
    const { rows } = gradeClass(folder, ["--no-isolation", "--jobs", "2", "--time-limit", "1", "--input", cases]);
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

  test("two runs on one folder never both go on", async () => {
    const folder = scratch({ "a.js": `${RIGHT_JS}setTimeout(() => {}, 60_000);` });
    const out = scratch();
    const flags = ["class", folder, "--out", out, "--time-limit", "60"];
    const graders = [start(flags), start(flags)];
    const refusals = graders.map(async (grader) => [await text(grader.stderr), grader]);
    const [said, refused] = await Promise.race(refusals);
    expect(said).toContain(`another run (process ${graders.find((one) => one !== refused).pid}) is using`);
  });

  test("a rerun keeps what the teacher edited, and says so", () => {
    const folder = scratch({ "ada_1_11_a.js": RIGHT_JS, "bob_2_12_a.js": `${RIGHT_JS}// Bob` });
    const { out } = gradeClass(folder, ["--suite", "sample"]);
    for (const name of ["gradebook.csv", "feedback/ada_1_11_a.txt"]) appendFileSync(`${out}/${name}`, "Well done\n");
    const edited = read(`${out}/gradebook.csv`);

    expect(gradeClass(folder, [], { out }).stderr).toContain(
      "feedback/ada_1_11_a.txt was edited, so it is kept as it is.\n",
    );
    expect(textsInZip(`${out}/feedback.zip`)["ada_1_11_feedback.txt"]).toContain("Well done");
    expect(readdirSync(out).join()).not.toMatch(/\.new|\.lock/);

    expect(gradeClass(folder, ["--points", "7"], { out }).stderr).toContain("the new one is gradebook.new.csv");
    expect(read(`${out}/gradebook.csv`)).toBe(edited);
    expect(read(`${out}/gradebook.new.csv`)).toMatch(/^ada.*,7,.*the edited feedback is out of date/m);
    expect(read(`${out}/feedback/ada_1_11_a.txt`)).toContain("Well done");
    for (const name of ["ada_1_11_a.new.txt", "bob_2_12_a.txt"])
      expect(read(`${out}/feedback/${name}`)).toContain("7 of 7");

    // A copy that is needless again would be out of date itself. The edited upload.csv is not the one to send.
    appendFileSync(`${out}/upload.csv`, "Eve,3,,1\n");
    expect(gradeClass(folder, ["--points", "100"], { out }).stdout).toContain("upload.new.csv fills the column");
    expect(readdirSync(out, { recursive: true }).filter((name) => name.includes(".new."))).toEqual(["upload.new.csv"]);
  });

  test("the teacher's own files are no students, and a student's name is no copy's name", () => {
    const folder = scratch({ "a.js": RIGHT_JS, "a.new.js": "", "cases.txt": "LEFT; 2; 2 2|0 0\n" });
    const run = () => gradeClass(folder, ["--input", `${folder}/cases.txt`], { out: `${folder}/results/./week 1/` });
    run();
    const { rows, out } = run();
    expect(rows.map(({ student }) => student)).toEqual(["a", "a.new"]);
    expect(readdirSync(`${out}/feedback`)).toEqual(["a.new (2).txt", "a.txt"]);
  });

  test("a function or a driver is stored with the run, and a fault that is not logic is flagged", () => {
    const folder = scratch({ "a.js": MERGE_JS });
    const [plain] = gradeClass(folder, ["--suite", "sample"]).rows;
    expect(plain).toMatchObject({ score: "0", cause: "has-function", flag: expect.stringContaining("not a mistake") });

    const { out } = gradeClass(folder, ["--function", "auto", "--suite", "4x4"]);
    writeFileSync(`${folder}/b.js`, MERGE_JS.replace("tiles[at] === tiles[at + 1]", "false"));
    expect(gradeClass(folder, ["--function", "merge"], { out }).stderr).toContain("has another --function");
    expect(gradeClass(folder, [], { out }).rows).toMatchObject([
      { score: "100", total: "200", "second-check": "100" },
      { mistakes: "never-merges" },
    ]);

    const driver = `${scratch({ "run.js": RIGHT_JS })}/run.js`;
    const driven = gradeClass(scratch({ "a.js": "" }), ["--driver", driver, "--suite", "sample"]);
    writeFileSync(driver, "// Changed");
    expect(gradeClass(folder, ["--driver", driver], { out: driven.out }).stderr).toContain("has another --driver");
    expect(gradeClass(folder, [], { out: driven.out }).rows).toMatchObject([{ score: "100" }, { score: "100" }]);
  });
});
