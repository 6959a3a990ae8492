// Whole runs in memory. A student's file holds only the name of what it does, so no program runs.
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { MemoryFolder } from "../../../web/class/store.ts";
import { entriesAmong } from "../../../worker/core/class/download.ts";
import { writeResults } from "../../../worker/core/class/outputs.ts";
import { ClassRun } from "../../../worker/core/class/run.ts";
import { readText } from "../../../worker/core/class/run-folder.ts";
import { parseTable } from "../../../worker/core/class/sheet.ts";
import { gradeOutput, suiteExam } from "../../../worker/core/grade/exam.ts";
import { outputOf, rightProgram, WRONG } from "../../support/wrong-programs.ts";

const EXAM = suiteExam("4x4", "a");
const PROGRAMS = {
  right: rightProgram,
  gap: WRONG["no-second-compress"],
  end: WRONG["wrong-end"],
  both: (one) => (one.direction === "LEFT" ? WRONG["wrong-end"] : WRONG["no-second-compress"])(one),
};
const REPORTS = {
  ...Object.fromEntries(
    Object.entries(PROGRAMS).map(([name, program]) => [name, gradeOutput(EXAM, outputOf(program, EXAM.cases.text))]),
  ),
  broken: gradeOutput(EXAM, ""),
};
const END = REPORTS.end.score;

async function grade(files) {
  const [name] = Buffer.from([...files.values()][0])
    .toString()
    .split(" ");
  return REPORTS[name] ? { language: "Python", report: REPORTS[name] } : { reason: "it cannot be run" };
}

/** Each call is one run of the command on the same folder. */
function newFolder({ points = 20, sheet } = {}) {
  const folder = new MemoryFolder();
  const rerun = async (download, overrides) => {
    if (overrides !== undefined) folder.write("overrides.csv", `student,score,reason\n${overrides}\n`);
    const files = Object.entries(download).map(([name, text]) => ({
      name,
      size: text.length,
      unpack: async () => Buffer.from(text),
    }));
    const settings = { version: 3, suite: EXAM.suite, points, grading: { timeLimit: 5, secondCheck: false } };
    const table = sheet && parseTable("sheet.csv", Buffer.from(sheet));
    const run = new ClassRun(folder, await entriesAmong(files, folder.warn), settings, { table });
    await run.grade({ jobs: 1, grade, onResult() {} });
    const rows = run.rows();
    writeResults(run, rows, run.upload(rows)?.csv);
    return parse(readText(folder, "gradebook.csv"), { columns: true });
  };
  const text = (name) => readText(folder, name);
  const feedback = () =>
    Object.fromEntries(
      Object.entries(unzipSync(folder.read("feedback.zip"))).map(([name, bytes]) => [
        name,
        Buffer.from(bytes).toString(),
      ]),
    );
  return { folder, rerun, text, feedback, said: () => folder.warnings.splice(0).join("\n") };
}

describe("overrides", () => {
  test("a mistake's score is for those with only that mistake, and a student's own wins", async () => {
    const sheet = "Student,ID,Section,HW (5)\nA,1,S,\nB,2,S,\nC,3,S,\nD,4,S,\nE,5,S,EX\n";
    const { rerun, text, feedback } = newFolder({ sheet });
    const download = {
      "a_1_11_x.py": "gap a",
      "b_2_12_x.py": "gap b",
      "c_3_13_x.py": "both",
      "d_4_14_x.py": "end",
      "e_5_15_x.py": "gap e",
    };
    const rows = await rerun(download, "mistake:no-second-compress,15/20,Nearly\n2,50,Mine");
    expect(rows[2].mistakes.split(" ")).toHaveLength(2);
    expect(rows.map(({ score }) => Number(score))).toEqual([75, 50, REPORTS.both.score, END, 75]);
    expect(text("upload.csv")).toMatch(/A,1,S,15\nB,2,S,10\n.*E,5,S,EX\n/s);
    expect(feedback()["a_1_11_feedback.txt"]).toContain("Your teacher set the score to 75 of 100: Nearly");
    expect(text("summary.html")).toContain(">A (1)</a>");
  });

  test.each([
    ["18/20", 20, "90", "18"],
    ["18 / 20", 10, "90", "9"],
    ["7 of 10", 20, "70", "14"],
    ['"17,5/20"', 20, "87.5", "17.5"],
    ["90%", 20, "90", "18"],
    ["1234/1500", 1500, "82.27", "1234"],
    ["0/20", 20, "0", "0"],
  ])("%s, in a run of %i points", async (given, points, score, earned) => {
    const [row] = await newFolder({ points }).rerun({ "a.py": "end" }, `a,${given},Why`);
    expect(row).toMatchObject({ score, points: earned });
  });

  test("a bare number stays out of 100, with a warning if it looks like points", async () => {
    const { rerun, said } = newFolder();
    expect(await rerun({ "a.py": "end" }, "a,18,Why")).toMatchObject([{ points: "3.6" }]);
    expect(said()).toContain("For 18 points, write 18/20");
  });

  test.each([
    ["bob,50,Why", /overrides.csv:2: there is no student "bob"/],
    ["twin,50,Why", /several rows/],
    ["twin.py,101,Why", /from 0 to 100, and not "101"/],
    ["twin.py,,Why", /from 0 to 100/],
    ["twin.py,21/20,Why", /not "21\/20"/],
    ['twin.py,"1,200/1500",Why', /no mark for thousands/],
    ["twin.py,0/0,Why", /not "0\/0"/],
    ["twin.py,7/10/2026,Why", /in a spreadsheet as "18 of 20"/],
    ["twin.py,50,", /give a reason/],
    ["twin.py,50,Why\ntwin.py,60,Why", /overrides.csv:3: an earlier line/],
    ["mistake:wrong-ned,50,Why", /there is no mistake "wrong-ned"/],
    ["mistake:wrong-end,50,Why\nMistake: wrong-end,60,Why", /an earlier line/],
  ])("%j is refused", (lines, message) =>
    expect(newFolder().rerun({ "twin.js": "right", "twin.py": "end" }, lines)).rejects.toThrow(message),
  );
});

describe.each([
  ["Canvas", "ada_1_11_a.py", "ada_LATE_1_12_a-1.py", "1"],
  ["Moodle", "Ada_1_assignsubmission_file/a.py", "Ada_1_assignsubmission_file/a.py", "1"],
  ["a folder", "ada.py", "ada.js", "ada.py"],
])("work that comes again, in %s", (_, first, second, who) => {
  const SET_ASIDE = "the work has changed, so your override of 70 is set aside: Why";

  test.each([true, false])("sets an override aside, until its line changes (it was used: %s)", async (wasUsed) => {
    const { rerun, folder } = newFolder();
    await rerun({ [first]: "end" });
    folder.write("overrides.csv", `student,score,reason\n${who},70,Why\n`);
    if (wasUsed) expect(await rerun({ [first]: "end" })).toMatchObject([{ score: "70" }]);
    for (const _ of [1, 2])
      expect(await rerun({ [second]: "right" })).toMatchObject([{ score: "100", flag: SET_ASIDE }]);
    expect(await rerun({ [second]: "right" }, `${who},70,Late`)).toMatchObject([{ score: "70" }]);
  });

  test("sets aside the score of work that had no grade", async () => {
    const { rerun } = newFolder();
    expect(await rerun({ [first]: "java" }, `${who},70,Why`)).toMatchObject([{ score: "70" }]);
    expect(await rerun({ [second]: "right" })).toMatchObject([{ score: "100", flag: SET_ASIDE }]);
  });

  test("a worse version is flagged with the best earlier score, and a better one is not", async () => {
    const { rerun } = newFolder();
    const flag = expect.stringContaining(`an earlier version scored ${END}`);
    await rerun({ [first]: "end" });
    for (const [work, score] of [
      ["broken", "0"],
      ["broken", "0"],
      ["broken again", "0"],
      ["java", ""],
    ])
      expect(await rerun({ [second]: work })).toMatchObject([{ score, flag }]);
    expect(await rerun({ [second]: "right" })).toMatchObject([{ score: "100", flag: "" }]);
  });
});

test("the same work under a new id keeps its override, and a line may name the new entry", async () => {
  const { rerun } = newFolder();
  await rerun({ "ada_1_11_a.py": "end" }, "ada_1_11_a,70,Why");
  expect(await rerun({ "ada_1_12_a-1.py": "end" })).toMatchObject([{ score: "70" }]);
  expect(await rerun({ "ada_1_13_a-2.py": "right" }, "ada_1_13_a-2,90,Late")).toMatchObject([{ score: "90" }]);
});

test("a new line may stand beside the one that was set aside", async () => {
  const { rerun } = newFolder();
  await rerun({ "ada_1_11_a.py": "end" }, "1,70,Why");
  await rerun({ "ada_1_12_a.py": "right" });
  expect(await rerun({ "ada_1_12_a.py": "right" }, "1,90,Late\n1,70,Why")).toMatchObject([{ score: "90" }]);
  expect(await rerun({ "ada_1_13_a.py": "end" })).toMatchObject([{ score: "70" }]);
});

test("a newer download that joins or splits namesakes makes no line wrong", async () => {
  const { rerun } = newFolder();
  await rerun({ "ada.js": "gap", "ada.py": "end", "bob.py": "end" }, "ada.js,60,A\nada.py,70,B\nbob.py,50,C");
  expect(await rerun({ "ada.js": "gap", "bob.js": "right", "bob.pl": "right" })).toMatchObject([
    { score: "60" },
    { score: "100", flag: expect.stringContaining("override of 50 is set aside") },
    { score: "100", flag: expect.stringContaining("override of 50 is set aside") },
  ]);
});

test("a score for no work is set aside when work comes, and one for a missing student waits for them", async () => {
  const { rerun, text, said } = newFolder({ sheet: "Student,ID,Section,HW (5)\nA,1,S,\nB,2,S,\n" });
  await rerun({ "a_1_11_x.py": "end" }, "2,0,Nothing\na_1_11_x,70,Why");
  expect(text("upload.csv")).toContain("A,1,S,14\nB,2,S,0\n");
  expect(await rerun({ "b_2_12_x.py": "right" })).toMatchObject([
    { score: "100", flag: expect.stringContaining("set aside") },
  ]);
  expect(said()).toContain('"a_1_11_x" is kept, but not used');
  expect(await rerun({ "a_1_11_x.py": "end" })).toMatchObject([{ score: "70" }]);
});

test("a score that was set aside does not come back when a download leaves the student out", async () => {
  const { rerun, text } = newFolder({ sheet: "Student,ID,Section,HW (5)\nA,1,S,\nB,2,S,20\n" });
  await rerun({ "a_1_11_x.py": "end" }, "2,0,Nothing");
  await rerun({ "b_2_12_x.py": "right" });
  await rerun({ "a_1_13_x.py": "right" });
  expect(text("upload.csv")).toContain("B,2,S,20\n");
});

test("a score for no work does not touch work that comes in the same run", async () => {
  const { rerun } = newFolder({ sheet: "Student,ID,Section,HW (5)\nA,1,S,\nB,2,S,\n" });
  await rerun({ "a_1_11_x.py": "end" });
  expect(await rerun({ "b_2_12_x.py": "right" }, "2,0,Nothing")).toMatchObject([{ score: "100" }]);
});

test("edited feedback goes back after Canvas has renamed the work, until the new file is edited", async () => {
  const { rerun, folder, feedback, said } = newFolder();
  await rerun({ "ada_1_11_a.py": "end" });
  folder.append("feedback/ada_1_11_a.txt", "See me\n");
  for (const id of [12, 13]) {
    const [{ flag }] = await rerun({ [`ada_1_${id}_a.py`]: "right" });
    expect(flag).toContain("the edited feedback is out of date");
    expect(feedback()[`ada_1_${id}_feedback.txt`]).toContain("See me");
    expect(said()).toContain(`the new one is feedback/ada_1_${id}_a.txt`);
  }
  folder.append("feedback/ada_1_13_a.txt", "Well done\n");
  expect(await rerun({ "ada_1_13_a.py": "right" })).toMatchObject([{ flag: "" }]);
  expect(feedback()["ada_1_13_feedback.txt"]).toMatch(/20 of 20.*Well done/s);
});

test("edited feedback stays out of date when other work gets the same score", async () => {
  const { rerun, folder } = newFolder();
  await rerun({ "ada.py": "end" });
  folder.append("feedback/ada.txt", "See me\n");
  for (const _ of [1, 2])
    expect(await rerun({ "ada.py": "end again" })).toMatchObject([{ flag: "the edited feedback is out of date" }]);
});

describe("the sites", () => {
  test("a pair that shares a file gets two grades, and is no copy", async () => {
    const { rerun, text } = newFolder();
    expect(await rerun({ "ada_1_11_a.py": "right", "bob_2_11_a.py": "right" })).toMatchObject([
      { id: "1", flag: "" },
      { id: "2", flag: "" },
    ]);
    expect(text("upload.csv")).toContain("ada,1,,20\nbob,2,,20\n");
  });

  test("groups whose names end in one number stay apart, and the roster leaves no doubt", async () => {
    const download = { "red_1_4101_90001_slide.py": "right", "team_1_4102_90002_slide.py": "end" };
    expect(await newFolder().rerun(download)).toMatchObject([
      { id: "4101", flag: expect.stringContaining("could be user 1") },
      { id: "4102" },
    ]);
    const { rerun, feedback } = newFolder({ sheet: "Student,ID,Section,HW (5)\nA,4101,S,\nB,4102,S,\n" });
    expect(await rerun(download)).toMatchObject([
      { id: "4101", flag: "" },
      { id: "4102", flag: "" },
    ]);
    expect(Object.keys(feedback())).toEqual(["red1_4101_90001_feedback.txt", "team1_4102_90002_feedback.txt"]);
  });

  test("a name may start with a dot", async () => {
    const clutter = {
      ".DS_Store": "",
      ".git/HEAD": "",
      ".eslintrc.js": "",
      ".ipynb_checkpoints/a.py": "",
      "._Bo_2_assignsubmission_file": "",
    };
    const { rerun, feedback, said } = newFolder();
    expect(await rerun({ ". Ann_1_assignsubmission_file/a.py": "right", ...clutter })).toMatchObject([
      { id: "1", score: "100" },
    ]);
    expect(Object.keys(feedback())).toEqual(["Ann_1_assignsubmission_file_feedback.txt"]);
    expect(said()).toContain("if the work was done in groups, do not upload feedback.zip");
    expect(await newFolder().rerun({ ".ann.py": "right", ".bo/a.py": "end", ...clutter })).toMatchObject([
      { student: ".ann" },
      { student: ".bo" },
    ]);
  });

  test("one group among Moodle's students is enough to refuse the worksheet", async () => {
    const sheet = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 7,Jo,Red,,10\nParticipant 8,Al,Al,,10\n";
    const own = { "Al_8_assignsubmission_file/a.py": "right" };
    expect(await newFolder({ sheet }).rerun(own)).toMatchObject([{ id: "8" }]);
    await expect(newFolder({ sheet }).rerun({ ...own, "Red_7_assignsubmission_file/a.py": "end" })).rejects.toThrow(
      "the numbers of groups",
    );
  });
});
