// The readers of a class's names and sheets, with no program run.
import { describe, expect, test } from "vitest";
import { rosterOf } from "../../../worker/core/class/roster.ts";
import { makeCsv, parseTable } from "../../../worker/core/class/sheet.ts";
import { namingOf, parseSiteName } from "../../../worker/core/class/site-names.ts";
import { read } from "../../support/class.ts";

const tableOf = (content) => parseTable("sheet.csv", Buffer.from(content));
const MARKS = new Map([["1", { points: 7.5, comment: "a < b" }]]);

const siteOf = (names) => namingOf(names.map((name) => ({ name }))).site;

describe("names", () => {
  test.each([
    ["oneil2_LATE_7_81_1_2_a.py", { person: "oneil2", id: "7", fileId: 81, uploaded: "1_2_a.py", isLate: true }],
    ["late_7_81_a.py", { person: "late", id: "7", isLate: false }],
    ["LATE_anon_Ab3dE_81_a.py", { id: "anon_Ab3dE", prefix: "LATE_anon_Ab3dE_81_", isLate: true }],
    ["ada_7_link.html", { id: "7", isTextEntry: true }],
    ["Ada L_7_assignsubmission_file_1_2_a.py", { site: "Moodle", id: "7", uploaded: "1_2_a.py" }],
    ["Ada L_7_assignsubmission_onlinetext_", { site: "Moodle", isTextEntry: true }],
  ])("%s", (name, expected) => expect(parseSiteName(name)).toMatchObject(expected));

  test("a teacher's own names are not taken for Canvas's", () => {
    expect(siteOf(["ada_7_81_a.py", "ada_7_82_b.py", "by-email.py"])).toBe("Canvas");
    expect(siteOf(["ada_2026_01_hw.py", "bob_2026_02_hw.py"])).toBeUndefined();
    expect(siteOf(["hw_1_2026_ada.py", "hw_1_2026_bob.py"])).toBeUndefined();
    expect(siteOf(["ada.py", "bob.py", "team_1_2_final.py"])).toBeUndefined();
    const alike = [
      { name: "ada_101_1_hw.py", size: 10 },
      { name: "bob_102_1_hw.py", size: 11 },
    ];
    expect(namingOf(alike).site).toBeUndefined();
    expect(namingOf(alike.map(({ name }) => ({ name, size: 10 }))).site).toBe("Canvas");
  });

  const readAll = (names, ids = []) =>
    names.map(
      namingOf(
        names.map((name) => ({ name })),
        new Set(ids),
      ).read,
    );

  test("a group's name may end in a number", () => {
    const names = [
      "team_1_4101_90001_slide.py",
      "group_1_4102_90002_slide.py",
      "team_2_4103_text.html",
      "team_3_LATE_4104_90004_1_a.py",
      "7_4105_90005_a.py",
    ];
    expect(readAll(names).map(({ id, otherId, prefix }) => [id, otherId, prefix])).toEqual([
      ["4101", "1", "team1_4101_90001_"],
      ["4102", "1", "group1_4102_90002_"],
      ["4103", "2", "team2_4103_text.html"],
      ["4104", undefined, "team3_LATE_4104_90004_"],
      ["4105", undefined, "group7_4105_90005_"],
    ]);
    expect(readAll(names, ["4101"])[0]).toMatchObject({ id: "4101", uploaded: "slide.py" });
    expect(readAll(names, ["4101"])[0].otherId).toBeUndefined();
    expect(readAll(names, ["1"])[0]).toMatchObject({ id: "1", uploaded: "90001_slide.py" });
  });

  test("two groups with one number stay apart, also where the other file ids are small", () => {
    const names = ["team_1_4101_90001_a.py", "group_1_4102_90002_a.py", "a_7_81_a.py", "b_8_82_a.py", "c_9_83_a.py"];
    expect(readAll(names).map(({ id }) => id)).toEqual(["4101", "4102", "7", "8", "9"]);
  });

  test.each([
    [["lab_2_team_3_4101_90001_a.py", "team_1_2_4102_90002_a.py"], "4101 4102"],
    [["lab_101_4101_90001_a.py", "lab_102_4102_90002_a.py"], "4101 4102"],
    [["team_1_4101_900001_a.py", "ada_101_9001_a.py", "bob_102_9002_a.py"], "4101 101 102"],
    [["ada_101_9001_20260001_hw.py", "bob_102_9002_20260002_hw.py"], "101 102"],
  ])("with no roster, %j are the users %s, and Canvas finds them in the feedback's names", (names, ids) => {
    const found = readAll(names);
    expect(found.map(({ id }) => id).join(" ")).toBe(ids);
    expect(found.map(({ prefix }) => /_(\d+)_/.exec(prefix)[1]).join(" ")).toBe(ids);
    expect(found[0].otherId).toBeDefined();
  });

  test.each(["2048_game.py", "01_slide.py", "3_slide.py", "20260131_slide.py"])(
    "a student's file may be called %s",
    (uploaded) => {
      const [read] = readAll([`ada_101_9001_${uploaded}`, "bob_102_9002_a.py"]);
      expect([read.id, read.uploaded, read.otherId]).toEqual(["101", uploaded, undefined]);
    },
  );
});

describe("Canvas's sheet", () => {
  const SHEET =
    'Student,ID,Section,HW 1 (5),HW 10 (6),Final Score (2026)\n    Points Possible,,,7.50,1.00,\n"Šé, A",1,A,,,\n"B, B",2,A,2.50,,\n';
  const SEMICOLONS =
    "Student;ID;Section;HW 1 (5);HW 10 (6);Final Score (2026)\r\n    Points Possible;;;7,5;1;\r\nŠé, A;1;A;;;\r\nB, B;2;A;2,5;;\r\n;;;;;\r\n";
  const UPLOAD = 'Student,ID,Section,HW 1 (5)\n    Points Possible,,,7.5\n"Šé, A",1,A,7.5\n"B, B",2,A,2.5\n';

  test.each([
    ["as exported", SHEET],
    ["with a byte order mark", `\ufeff${SHEET}`],
    ["with semicolons and decimal commas", `sep=;\r\n${SEMICOLONS}`],
    ["in Windows-1252", Buffer.from(SEMICOLONS.replace("Š", "\x8a"), "latin1")],
    ["as Excel's Unicode text", Buffer.from(`\ufeff${SEMICOLONS.replaceAll(";", "\t")}`, "utf16le")],
  ])("%s", (_, content) => expect(makeCsv(rosterOf(tableOf(content), "hw 1").fill(MARKS))).toBe(UPLOAD));

  test("with no score, a grade of the sheet is not erased, and a 0 is not sent", () => {
    const sheet = "Student,ID,Section,HW (5)\nA,1,S,0\nB,2,S,0.00\nC,3,S,EX\nD,4,S,3\nE,5,S,\n";
    expect(makeCsv(rosterOf(tableOf(sheet)).fill(new Map([["1", { points: 0 }]])))).toBe(
      "Student,ID,Section,HW (5)\nA,1,S,0\nC,3,S,EX\nD,4,S,3\nE,5,S,\n",
    );
  });

  test.each([
    ["1,500.00", "1,100.50"],
    ["1.500,00", "1.100,50"],
    ["1\u202f500,00", "1 100,50"],
    ["1’500.00", "1'100.50"],
  ])("keeps a maximum of %s, and a grade of %s", (maximum, grade) => {
    const sheet = `Student,ID,Section,HW (5)\nPoints Possible,,,"${maximum}"\nA,1,S,\nB,2,S,"${grade}"\n`;
    expect(makeCsv(rosterOf(tableOf(sheet)).fill(MARKS))).toBe(
      "Student,ID,Section,HW (5)\n    Points Possible,,,1500\nA,1,S,7.5\nB,2,S,1100.5\n",
    );
  });

  test("keeps the two columns of a name", () => {
    const roster = rosterOf(tableOf("LastName,FirstName,ID,Section,HW (5)\nL,A,1,A,\n"));
    expect(makeCsv(roster.fill(MARKS))).toBe("LastName,FirstName,ID,Section,HW (5)\nL,A,1,A,7.5\n");
  });

  test.each([
    [SHEET, "HW", /several columns like "HW". The choices are:\n.*HW 1 \(5\)"\n.*HW 10 \(6\)"$/],
    [SHEET, "Final Score", /no column like/],
    [SHEET.replace(",2,", ",1.2E+14,"), "5", /sheet.csv:4: "1.2E\+14" is no student's id/],
    [SHEET.replace("2.50,,", "2,50,1,1"), "5", /sheet.csv:4: this row has more cells/],
    [SHEET.replace('B"', "B"), "5", /not valid CSV/],
    [SHEET.replace("7.50", '"1,500"'), "5", /sheet.csv:2: the comma in 1,500 could mark thousands or decimals/],
    ["PK\x03\x04", "5", /workbook.*save it as/],
  ])("refuses what is unclear or damaged, %#", (content, column, message) =>
    expect(() => rosterOf(tableOf(content), column)).toThrow(message),
  );
});

describe("Moodle's worksheet", () => {
  const lastRowOf = (text, column) => rosterOf(tableOf(text), column).fill(MARKS).at(-1);

  test("in a language that we do not know, --column names the grade, and the comments are found by their place", () => {
    const sheet = "識別子,氏名,評点,最大評点,最終更新日時 (評点),コメント\n参加者1,愛,,10.00,-,slide2048: old\n";
    expect(() => lastRowOf(sheet)).toThrow('--column "評点"');
    expect(lastRowOf(sheet, "評点")).toEqual(["参加者1", "愛", 7.5, "10.00", "-", "slide2048: a &#60; b"]);
  });

  test.each([
    ['"Feedback comments","Marker 1 comment","Marker 2 comment"', ["slide2048: a &#60; b", "", ""]],
    ['"Marker 1 comment","Marker 2 comment"', ["", ""]],
    ["コメント,評定者1コメント", ["slide2048: a &#60; b", ""]],
  ])("of the columns %s, no marker's gets the comment", (titles, expected) => {
    const sheet = `Identifier,Full name,Marker 1,Grade,Maximum grade,Last modified (grade),${titles}\nParticipant 1,A,,,10,-\n`;
    expect(lastRowOf(sheet).slice(6)).toEqual(expected);
  });

  test.each(["Scale", "Skala"])("a %s is refused", (title) => {
    const sheet = `Identifier,Full name,Grade,${title}\nParticipant 1,A,,"Fail\nPass"\n`;
    expect(() => lastRowOf(sheet)).toThrow("grades on a scale (Fail or Pass)");
  });

  test("with no score, a 0 is not sent", () => {
    const sheet = 'Identifier,Full name,Grade,Maximum grade\nParticipant 2,B,"0,00",10\n';
    expect(lastRowOf(sheet)).toEqual(["Participant 2", "B", "", "10"]);
  });

  test("with no column for comments, only the grade changes", () => {
    const sheet =
      "Identifier,Status,Grade,Maximum grade,Last modified (submission),Online text,Last modified (grade)\nParticipant 1,Submitted - 2 hours late,,10.00,-,,-\n";
    expect(lastRowOf(sheet).slice(2)).toEqual([7.5, "10.00", "-", "", "-"]);
    expect(rosterOf(tableOf(sheet)).people).toMatchObject([{ name: "Participant 1", isLate: true }]);
  });
});

test.each(["Driver.java", "driver.js", "driver.py"])("the drivers' page shows %s as the tests run it", (name) =>
  expect(read("docs/drivers.md")).toContain(read(`test/submissions/drivers/${name}`)),
);
