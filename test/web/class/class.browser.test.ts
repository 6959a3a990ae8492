import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.mjs";
import { gradeClass, MERGE_JS, read, textsInZip, zipOf } from "../../support/class.ts";
import { scratch } from "../../support/command.ts";
import { example, HAS_PYTHON, RIGHT_JS, RIGHT_PYTHON } from "../../support/grading.ts";
import {
  click,
  downloaded,
  drop,
  eventually,
  expectAccessible,
  PHONE,
  summary,
  textOf,
  useBrowser,
} from "../../support/page.ts";
import { inFolder, MERGES_AGAIN } from "../../support/python-games.mjs";
import { sample } from "../../support/stored.ts";
import { MERGES_TWICE, webGame } from "../../support/web-games.mjs";

const LEAVES_GAP = MERGE_JS.replace("2 * tiles[at])", "2 * tiles[at], 0)");
const SHEET =
  'Student,ID,Section,Quiz (6),Slide (7)\nPoints Possible,,,5.00,20.00\n"Lovelace, Ada",1,A,,\n"Noether, <b>Emmy",2,A,,\n"Turing, Alan",3,A,,\n';

const give = (page, label, name, content) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const giveZip = (page, files) => give(page, "Submissions", "submissions.zip", zipOf(files));
const isDone = (page, tally) =>
  expect
    .poll(() => page.getByRole("status").innerText(), { timeout: 100_000 })
    .toMatch(new RegExp(`^Done.*${tally}`, "s"));
const alert = (page) => textOf(page.getByRole("alert"));

async function gradeFunctions(page, files) {
  await giveZip(page, files);
  await page.getByLabel("Students wrote").selectOption("A function");
  await click(page, "Grade the class");
}

async function pathOfDownload(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
  return download.path();
}

async function setScore(page, button, score, reason) {
  await click(page, button);
  await page.getByLabel("Your score").fill(score);
  await page.getByLabel("Reason").fill(reason);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await textOf(page.getByRole("main")).toContain(reason);
}

const pointsIn = async (page) =>
  parse(await downloaded(page, "Download upload.csv"))
    .slice(2)
    .map((cells) => cells.at(-1));

const storedFiles = (page) =>
  page.evaluate(async () => {
    const wait = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const stores = (await wait(indexedDB.open("slide2048.class"))).transaction(["page", "folder"]);
    const keys = await Promise.all(["page", "folder"].map((name) => wait(stores.objectStore(name).getAllKeys())));
    return keys.flat().map(String);
  });

describe.skipIf(!CHROMIUM)("/class", () => {
  const site = useBrowser();

  test.skipIf(!HAS_PYTHON)("gives the command's rows and files, and the command goes on from it", async () => {
    const files = {
      "lovelaceada_1_11_main-1.py": "from slide import solve\nimport sys\nfor case in sys.stdin: print(solve(case))",
      "lovelaceada_1_12_slide.py": RIGHT_PYTHON,
      "noetheremmy_LATE_2_13_hw.zip": zipOf({ "hw/a.py": example("wrong-answer/wrong-end.py") }),
      "turingalan_3_14_a.js": RIGHT_JS,
      "knuthdon_4_15_a.js": "console.log(",
      "hoppergrace_5_text.html": "<p>Sorry</p>",
      "walllarry_6_16_a.pl": example("accepted/substitutes.pl"),
    };
    // One at a time, so that a grader serves several students.
    const before = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });
    const page = await site.open("/class", { before });
    const workers = [];
    page.on("worker", (worker) => workers.push(worker.url()));
    await giveZip(page, files);
    await give(page, "Grade sheet", "sheet.csv", SHEET);
    await page.getByLabel("Seed").fill("a");
    await click(page, "Grade the class");
    await alert(page).toContain("Choose the column");
    await page.getByLabel("Column").selectOption("Slide (7)");
    await click(page, "Grade the class");
    await isDone(page, "4 of 6");
    expect(workers.filter((url) => url.startsWith("data:")).length).toBeGreaterThanOrEqual(2);
    await eventually(() => page.workers().length).toBe(0);

    const given = scratch({ "all.zip": zipOf(files), "sheet.csv": SHEET });
    const flags = [
      "--no-isolation",
      "--seed",
      "a",
      "--points",
      "20",
      "--roster",
      `${given}/sheet.csv`,
      "--column",
      "Slide",
    ];
    const command = gradeClass(`${given}/all.zip`, flags);
    const everything = unzipSync(readFileSync(await pathOfDownload(page, "Download everything")));
    const rows = parse(Buffer.from(everything["gradebook.csv"]), { columns: true });
    expect(rows.slice(0, -1)).toEqual(command.rows.slice(0, -1));
    expect(rows.at(-1)).toMatchObject({ verdict: "not-graded", score: "", reason: expect.stringContaining("Perl") });
    expect(await downloaded(page, "Download upload.csv")).toBe(read(`${command.out}/upload.csv`));
    const feedback = textsInZip(await pathOfDownload(page, "Download feedback.zip"));
    expect(Object.keys(feedback)).toEqual(Object.keys(textsInZip(`${command.out}/feedback.zip`)));
    expect(feedback["noetheremmy_LATE_2_13_feedback.txt"]).toMatch(/14.4 of 20 points.*wrong end/s);

    await setScore(page, "Noether, <b>Emmy", "18", "Explained it well");
    const out = scratch(unzipSync(readFileSync(await pathOfDownload(page, "Download everything"))));
    const next = gradeClass(`${given}/all.zip`, ["--no-isolation"], { out });
    expect(next.stderr).not.toContain("was edited");
    expect(next.byId).toMatchObject({ 2: { points: "18" }, 6: { verdict: "accepted" } });
    expect(read(`${out}/results.jsonl`).trim().split("\n")).toHaveLength(5);
  });

  test("keeps the teacher's scores through a reload, another tab and a newer zip, until it is deleted", async () => {
    const first = { "ada_1_11_a.js": LEAVES_GAP, "emmy_2_12_a.js": `${LEAVES_GAP}// Emmy`, "alan_3_13_a.js": MERGE_JS };
    const page = await site.open("/class");
    await gradeFunctions(page, first);
    await isDone(page, "3 of 3");
    await page.getByLabel("Points").fill("20");
    await textOf(page.getByRole("main")).toContain("Of 20");
    await setScore(page, "Set one score", "15", "One step is missing");
    await setScore(page, "emmy (2)", "17", "=We talked");
    await page.reload();
    await isDone(page, "3 of 3");
    expect(await pointsIn(page)).toEqual(["15", "20", "17"]);

    const other = await site.openTab(page, "/class");
    await summary(page).toContain("open in another tab");
    await giveZip(other, {
      "ada_1_11_a.js": LEAVES_GAP,
      "emmy_2_14_a.js": MERGE_JS,
      "alan_LATE_3_15_a.js": LEAVES_GAP.replace("line.map", "line. map"),
    });
    await textOf(other.getByRole("main")).toContain("You changed the form");
    await click(other, "Grade the class");
    await textOf(other.getByRole("main")).toMatch(
      /an earlier version scored 100.*override of 85 is set aside: =We talked/s,
    );
    await isDone(other, "3 of 3");
    await click(page, "Go on in this tab");
    await isDone(page, "3 of 3");
    expect(await pointsIn(page)).toEqual(["15", "15", "20"]);

    await click(page, "Delete this class");
    await click(page, "Undo");
    await isDone(page, "3 of 3");
    await eventually(() => storedFiles(page)).toContain("download");
    await click(page, "Delete this class");
    await eventually(() => storedFiles(page)).toEqual(["owner"]);
  });

  test("takes a drop of a zip with its sheet, and of a folder; someone with no work can get a score", async () => {
    // A browser lists a dropped folder 100 entries at a time.
    const many = Array.from({ length: 120 }, (_, at) => [`class/s${at}/src/a.js`, MERGE_JS]);
    const given = scratch({
      ...Object.fromEntries(many),
      "first.zip": zipOf({ "ada_1_11_a.js": MERGE_JS }),
      "later/ada_1_11_a.js": MERGE_JS,
      "later/alan_3_13_a.js": MERGE_JS,
      "sheet.csv": SHEET,
    });
    const page = await site.open("/class");
    await drop(page.getByRole("heading", { name: "How it goes" }), [`${given}/class`]);
    await textOf(page.getByRole("main")).toMatch(/✓ class\s*120 students/);
    await drop(page.getByLabel("Grade sheet"), [`${given}/sheet.csv`, `${given}/first.zip`]);
    await page.getByLabel("Column").selectOption("Slide (7)");
    await page.getByLabel("Students wrote").selectOption("A function");
    await click(page, "Grade the class");
    await isDone(page, "1 of 1");
    await setScore(page, "Turing, Alan", "0", "Nothing came");
    await expectAccessible(page);
    await page.reload();
    await isDone(page, "1 of 1");
    expect(await pointsIn(page)).toEqual(["20", "", "0"]);

    await drop(page.getByLabel("Submissions"), [`${given}/later`]);
    await textOf(page.getByRole("main")).toContain("You changed the form");
    await click(page, "Grade the class");
    await isDone(page, "2 of 2");
    await textOf(page.getByRole("main")).toContain("override of 0 is set aside: Nothing came");
    expect(await pointsIn(page)).toEqual(["20", "", "20"]);
    await page.getByLabel("Points").fill("1,500");
    await alert(page).toContain("thousands or decimals");
  });

  test("Stop keeps the rows so far, and a reload goes on only if grading was under way", async () => {
    const page = await site.open("/class");
    await gradeFunctions(
      page,
      Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`s${at}.js`, `${MERGE_JS}// ${at}`])),
    );
    await summary(page).toMatch(/^Grading…\s+[1-9]/);
    await click(page, "Stop");
    await summary(page).toMatch(/^Stopped/);
    const stopped = await page.getByRole("status").innerText();
    expect(await page.getByRole("button", { name: "Download feedback.zip" }).isDisabled()).toBe(true);
    await eventually(() => storedFiles(page)).not.toContain(".grading,0");
    await page.reload();
    await summary(page).toBe(stopped);
    await click(page, "Grade the class");
    await eventually(() => storedFiles(page)).toContain(".grading,0");
    await page.reload();
    await isDone(page, "16 of 16");
    expect(Object.keys(textsInZip(await pathOfDownload(page, "Download feedback.zip")))).toHaveLength(16);
  });

  test("plays whole games, in Python and as web pages, and opens their rows", async () => {
    const page = await site.open("/class");
    await giveZip(page, {
      "ada_1_11_index.html": webGame({ merge: MERGES_TWICE }),
      "bob_2_12_game.zip": zipOf(inFolder("raw-terminal", MERGES_AGAIN)),
      "cy_3_13_index.html": "<p>Soon</p>",
    });
    await page.getByLabel("Students wrote").selectOption("A whole game");
    await click(page, "Grade the class");
    await isDone(page, "2 of 3");
    const rows = parse(await downloaded(page, "Download the gradebook"), { columns: true, bom: true });
    const wrong = { verdict: "wrong-answer", mistakes: expect.stringMatching(/^merges-/) };
    expect(rows).toMatchObject([wrong, wrong, { verdict: "not-graded", score: "" }]);
    await click(page, "ada (1)");
    await textOf(page.getByRole("dialog")).toMatch(/function slideLine.*merges again/s);
  });

  test("a function that needs numpy has no score, and its student is not blamed", async () => {
    const page = await site.open("/class");
    await gradeFunctions(page, { "ada.py": "import numpy as np\ndef merge(line):\n    return list(np.array(line))\n" });
    await isDone(page, "0 of 1");
    await textOf(page.getByRole("main")).toContain("the module numpy is not here");
  });

  test("the example works by keyboard on a dark phone, and there is a handout", async () => {
    const page = await site.open("/class", PHONE);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Try an example class" }).press("Enter");
    await isDone(page, "7 of 8");
    await expectAccessible(page);
    const name = page.getByRole("button", { name: "Birch, Ben" }).last();
    await name.press("Enter");
    await textOf(page.getByRole("dialog")).toMatch(/def merge\(line\).*A merge leaves a gap behind/s);
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await eventually(() => name.evaluate((button) => button === document.activeElement)).toBe(true);
    expect(textsInZip(await pathOfDownload(page, "Get the handout"))["statement.md"]).toContain("function");

    // The teacher's own class is no newer download of the example.
    await page.locator("input[webkitdirectory]").setInputFiles(scratch({ "ada/a.js": MERGE_JS, "bob.js": LEAVES_GAP }));
    await click(page, "Grade the class");
    await isDone(page, "2 of 2");
    expect(await page.getByRole("main").innerText()).not.toContain("example-grades.csv");
  });

  test("a bad zip or sheet is refused with its name and the cause", async () => {
    const page = await site.open("/class");
    const zip = zipOf({ "ada_1_11_a.js": RIGHT_JS });
    for (const [label, name, content, message] of [
      ["Submissions", "cut.zip", zip.subarray(0, 100), "Cannot unpack cut.zip: it is damaged or cut short"],
      ["Submissions", "empty.zip", zipOf({ ".DS_Store": "" }), "There are no submissions in empty.zip"],
      ["Submissions", "all.rar", "Rar!", "all.rar is a RAR archive"],
      ["Grade sheet", "grades.xlsx", zip, "save it as plain text or CSV"],
      ["Grade sheet", "other.csv", "a,b,c\n1,2,3\n", "other.csv is neither Canvas's gradebook"],
      ["Grade sheet", "large.csv", Buffer.alloc(16 * 2 ** 20 + 1), "large.csv is larger than 16 MiB"],
    ]) {
      await give(page, label, name, content);
      await alert(page).toContain(message);
    }
    await giveZip(page, { "ada.js": RIGHT_JS });
    await give(page, "Grade sheet", "sheet.csv", "Student,ID,Section,HW (5)\nA,1,S,\n");
    await click(page, "Grade the class");
    await alert(page).toContain("no id can match");
    expect(await storedFiles(page)).toEqual(["owner"]);
  });

  test("the verifier sends a teacher with a site's zip here", async () => {
    const page = await site.open("/");
    const zip = { name: "submissions.zip", mimeType: "application/zip", buffer: Buffer.from(zipOf({ "a.js": "" })) };
    await page.locator("input[type=file]").first().setInputFiles(zip);
    await click(page, "Open /class");
    await textOf(page.getByRole("main")).toContain("Grade a class");
  });

  test("a run that version 1 stored opens whole", async () => {
    const page = await site.open("/play");
    await page.evaluate(async (json) => {
      const { version, stores } = JSON.parse(json, (_, value) =>
        value?.base64 === undefined ? value : Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)),
      );
      const opening = indexedDB.open("slide2048.class", version);
      opening.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, value] of records) store.put(value, key);
        }
      };
      await new Promise((done) => opening.addEventListener("success", done));
    }, sample("class-page-v1/database.json.gz"));
    await page.goto(`${site.url}/class`);
    await isDone(page, "8 of 8");
    expect(await pointsIn(page)).toEqual(["20", "15", "20", "10.4", "15", "12", "4", "20", ""]);
    expect(page.requests.filter((url) => url.includes("grader-"))).toEqual([]);
  });
});
