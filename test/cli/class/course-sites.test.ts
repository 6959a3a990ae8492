// From a download of Canvas or Moodle to the files that go back.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { gradeClass, linesOf, read, textsInZip, zipOf } from "../../support/class.ts";
import { scratch } from "../../support/command.ts";
import { example, HAS_PYTHON, RIGHT_JS, RIGHT_PYTHON } from "../../support/grading.ts";

const QUICK = ["--no-isolation", "--seed", "a", "--no-second-check"];
const WRONG_END = example("wrong-answer/wrong-end.py");

const CANVAS = {
  "lovelaceada_101_9001_report.pdf": "%PDF-1.7",
  "lovelaceada_101_9002_main-1.py":
    "from slide import solve # 'slide (1)-2'\nimport sys\nfor case in sys.stdin: print(solve(case))",
  "lovelaceada_101_9003_slide (1)-2.py": RIGHT_PYTHON,
  "núñezzoë_LATE_102_9004_hw.zip": zipOf({ "hw/a.py": WRONG_END }),
  "smithjo_103_9005_2048_1_a.js": RIGHT_JS,
  "smithjo_104_9006_copied.js": RIGHT_JS.replaceAll("\n", "\r\n"),
  "turingalan_105_text.html": "<p>Sorry</p>",
  "hoppergrace_106_9007_hw.zip": zipOf({ "a.js": RIGHT_JS }).subarray(0, 100),
  "knuthdon_107_9008_main.js": 'require("./part-1")',
  "knuthdon_107_9009_part-1.js": `${RIGHT_JS}// Don`,
  "studenttest_199_9010_a.js": "console.log(",
  "studenttest_LATE_199_9011_a-1.js": `${RIGHT_JS}// Again`,
};

const CANVAS_SHEET = `Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (76),Slide (77),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,5.00,20.00,(read only)
"Lovelace, Ada",101,001,ada,A,shy,4.50,,90.00
"Núñez, Zoë",102,002,zoe,A,,3.00,1.00,60.00
"Smith, Jo",104,004,jo2,B,,,EX,
"Smith, Jo",103,003,jo1,A,,,,
"Turing, Alan",105,005,alan,A,,,,
"Hopper, Grace",106,006,grace,A,,,12.50,
"Knuth, Don",107,007,don,A,,,,
"=1+1, Eve",108,008,eve,A,,,,
`;

const MOODLE_SHEET = `ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)","Feedback als Kommentar"
Teilnehmer/in11,"Zoë Núñez",Abgegeben,,"10,00",-,<p>Gut</p>
Teilnehmer/in12,"Jo Smith",Abgegeben,,"10,00",-,
Teilnehmer/in13,"Jo Smith",Abgegeben,,"10,00",-,
Teilnehmer/in14,"Al Turing","Keine Abgabe",,"10,00",-,
`;

describe.skipIf(!HAS_PYTHON)("course sites", () => {
  test("Canvas: a row for each student, and a sheet and a zip to send back", () => {
    const given = scratch({ "submissions.zip": zipOf(CANVAS), "sheet.csv": CANVAS_SHEET });
    const first = gradeClass(`${given}/submissions.zip`, [...QUICK, "--points", "20"]);
    const { out, byId } = first;
    expect(first).toMatchObject({ status: 2, rows: { length: 8 } });
    expect(byId).toMatchObject({
      101: { student: "lovelaceada_101_9001_report", score: "100", late: "", flag: "", pair: "100" },
      102: { score: "72", points: "14.4", late: "yes", pair: "100", "three-in-a-row": "52" },
      103: { score: "100", flag: "identical to smithjo_104_9006_copied.js" },
      104: { score: "100", flag: "identical to smithjo_103_9005_2048_1_a.js" },
      105: { score: "", reason: "no program was handed in, only a text entry or a link" },
      106: { score: "", flag: expect.stringContaining("cannot unpack hw.zip") },
      107: { score: "100" },
      199: { score: "100", late: "yes", flag: "several versions: a-1.js was taken, and not a.js" },
    });
    expect(linesOf(`${out}/upload.csv`).slice(0, 5)).toEqual([
      "Student,ID,Section,2048 slide",
      "    Points Possible,,,20",
      "hoppergrace,106,,",
      "knuthdon,107,,20",
      "lovelaceada,101,,20",
    ]);
    expect(read(`${out}/gradebook-excel.csv`)).toBe(`\ufeff${read(`${out}/gradebook.csv`).replaceAll("\n", "\r\n")}`);

    const feedback = textsInZip(`${out}/feedback.zip`);
    expect(Object.keys(feedback)).toHaveLength(7);
    expect(feedback["lovelaceada_101_9003_feedback.txt"]).toMatch(/^Feedback on .*_slide.*py: 20 of 20 points/);
    expect(feedback["núñezzoë_LATE_102_9004_feedback.txt"]).toContain("You merge from the wrong end");
    expect(first.stderr).toMatch(/Not in feedback.zip.*\n {2}turingalan/);

    // Unpacked, it is the same class, and nothing is graded again.
    const unpacked = scratch(CANVAS);
    const second = gradeClass(unpacked, ["--no-isolation", "--roster", `${given}/sheet.csv`, "--column", "slide"], {
      out,
    });
    expect(linesOf(`${out}/results.jsonl`)).toHaveLength(6);
    expect(read(`${out}/upload.csv`)).toBe(`Student,ID,SIS User ID,SIS Login ID,Section,Slide (77)
    Points Possible,,,,,20
"Lovelace, Ada",101,001,ada,A,20
"Núñez, Zoë",102,002,zoe,A,14.4
"Smith, Jo",104,004,jo2,B,EX
"Smith, Jo",103,003,jo1,A,20
"Turing, Alan",105,005,alan,A,
"Hopper, Grace",106,006,grace,A,12.5
"Knuth, Don",107,007,don,A,20
"'=1+1, Eve",108,008,eve,A,
`);
    expect(second.stderr).toContain("with no submission (1):\n  =1+1, Eve (id 108)");
    expect(second.stderr).toContain("not in upload.csv (1):\n  studenttest_199_9010_a.js");
    expect(second.stderr).not.toContain("Warning");

    // The roster is remembered, and overrides reach it, also for someone who handed nothing in.
    const overrides = "student;score;reason\nnúñezzoë_102_1_old;87,5;Explained it well\n108;50;By email\n";
    writeFileSync(`${out}/overrides.csv`, overrides, "latin1");
    const third = gradeClass(unpacked, ["--no-isolation", "--points", "10"], { out });
    expect(third.byId[102]).toMatchObject({ score: "87.5", flag: "overridden from 72: Explained it well" });
    expect(read(`${out}/upload.csv`)).toMatch(/zoe,A,8.75\n.*eve,A,5\n/s);
    expect(textsInZip(`${out}/feedback.zip`)["núñezzoë_LATE_102_9004_feedback.txt"]).toContain("Explained it well");
    expect(third.stderr).toContain("maximum is 20 points, but the grades are out of 10");
    expect(readFileSync(`${out}/overrides.csv`, "latin1")).toBe(overrides);
  });

  test("Moodle: folders and flat files, and a worksheet in another language", () => {
    const download = zipOf({
      ["Blatt 1/Zoë Núñez_11_assignsubmission_file/slide (1).py".normalize("NFD")]: WRONG_END,
      "Blatt 1/Zoë Núñez_11_assignsubmission_onlinetext/onlinetext.html": "Hallo",
      "Blatt 1/Jo Smith_12_assignsubmission_file_main.js": 'require("./lib")',
      "Blatt 1/Jo Smith_12_assignsubmission_file_lib.js": RIGHT_JS,
      "Blatt 1/Jo Smith_13_assignsubmission_file_/Bericht.docx": "PK",
    });
    const given = scratch({ "all.zip": download, "sheet.csv": MOODLE_SHEET });
    const { out, rows } = gradeClass(`${given}/all.zip`, [
      ...QUICK,
      "--points",
      "10",
      "--roster",
      `${given}/sheet.csv`,
    ]);
    expect(rows.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual([
      "12 accepted",
      "13 not-graded",
      "11 wrong-answer",
    ]);

    const [header, zoe, jo, otherJo, al] = parse(read(`${out}/upload.csv`));
    expect(header).toEqual(parse(MOODLE_SHEET)[0]);
    expect(zoe.slice(0, 6)).toEqual(["Teilnehmer/in11", "Zoë Núñez", "Abgegeben", "7.2", "10.00", "-"]);
    expect(zoe[6]).toMatch(/^<p>Gut<\/p> slide2048: Wrong answer.*\(wrong-end\)\.$/);
    expect([jo[3], otherJo[3], al[3], al[6]]).toEqual(["10", "", "", ""]);
    expect(otherJo[6]).toContain("only Bericht.docx");
    expect(Object.keys(textsInZip(`${out}/feedback.zip`))).toEqual(
      ["Jo Smith_12", "Jo Smith_13", "Zoë Núñez_11"].map((start) => `${start}_assignsubmission_file_feedback.txt`),
    );
  });

  test("a roster or a zip that cannot be used is refused before anything is graded", () => {
    const given = scratch({ "sheet.csv": CANVAS_SHEET, "cut.zip": zipOf(CANVAS).subarray(0, 100) });
    const flags = [...QUICK, "--roster", `${given}/sheet.csv`];
    const unclear = gradeClass(scratch(CANVAS), flags);
    expect(unclear).toMatchObject({ status: 2, rows: [] });
    expect(unclear.stderr).toContain('The choices are:\n  --column "Quiz (76)"\n  --column "Slide (77)"\n');
    const plain = scratch({ "ada.js": RIGHT_JS });
    expect(gradeClass(plain, [...flags, "--column", "77"]).stderr).toContain("no id can match");
    expect(gradeClass(`${given}/cut.zip`, QUICK).stderr).toMatch(/cannot unpack .*cut\.zip/);
  });

  test("a number that is no student's never gets a grade in upload.csv", () => {
    const sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\nParticipant 7,Jo,Submitted,Team_B,,10\n";
    const given = scratch({ "sheet.csv": sheet, "all/Team B_7_assignsubmission_file/a.js": RIGHT_JS });
    const groups = gradeClass(`${given}/all`, [...QUICK, "--roster", `${given}/sheet.csv`]);
    expect(groups).toMatchObject({ status: 2, stderr: expect.stringContaining("the numbers of groups") });

    const anonymous = gradeClass(scratch({ "anon_Ab3dE_81_a.js": RIGHT_JS }), [...QUICK, "--suite", "sample"]);
    expect(anonymous).toMatchObject({ status: 0, stderr: expect.stringContaining("There is no upload.csv") });
    expect(Object.keys(textsInZip(`${anonymous.out}/feedback.zip`))).toEqual(["anon_Ab3dE_81_feedback.txt"]);
  });
});
