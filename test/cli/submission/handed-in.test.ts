// Files as students hand them in: archives, notebooks, odd names, and a starter beside the solution.
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { pack } from "tar-stream";
import { describe, expect, test } from "vitest";
import { Collector } from "../../../worker/core/files/index.ts";
import { parseNotebook } from "../../../worker/core/grade/function/python/source.ts";
import { projectOf } from "../../../worker/core/grade/submission/project.ts";
import { codesOf } from "../../support/cases.ts";
import { notebookOf } from "../../support/function-files.ts";
import { RIGHT_JS, RIGHT_PYTHON } from "../../support/grading.ts";
import { canRun, filesOf, gradeFiles } from "../../support/in-process.ts";

const MIB = 2 ** 20;
const zipOf = (files, level = 1) => Buffer.from(zipSync(Object.fromEntries(filesOf(files)), { level }));

/** A value is a file's content, or a header. */
function tarOf(files) {
  const tar = pack();
  for (const [name, value] of Object.entries(files)) {
    if (value.type) tar.entry({ name, ...value });
    else tar.entry({ name }, value);
  }
  tar.finalize();
  return buffer(tar);
}
const tgzOf = async (files) => gzipSync(await tarOf(files), { level: 1 });

async function unpack(archives) {
  const collector = new Collector();
  for (const [name, content] of Object.entries(archives)) await collector.add(name, await content);
  return Object.fromEntries(collector.files);
}
const namesIn = async (archives) => Object.keys(await unpack(archives));

describe.each([
  ["a.zip", zipOf],
  ["a.tar", tarOf],
  ["a.tar.gz", tgzOf],
  ["A.TGZ", tgzOf],
])("%s", (name, make) => {
  test("becomes a folder, without clutter", async () => {
    const files = { "./lab/a.py": "a", "lab/._a.py": "b", "lab/venv/c.py": "c" };
    expect(await unpack({ [name]: make(files) })).toEqual({ [`${name}/lab/a.py`]: Uint8Array.of(97) });
  });

  test.each([
    [{ "../a.py": "a" }, "climbs out"],
    [{ "/etc/a.py": "a" }, "climbs out"],
    [{ "..\\a.py": "a" }, "climbs out"],
    [{ [`${"a/".repeat(33)}a.py`]: "a" }, "32 folders deep"],
    [{ "b.zip": zipOf({ "c.zip": zipOf({ "a.py": "a" }) }) }, "more than 2 deep"],
  ])("is refused past a limit (%#)", async (files, message) => {
    await expect(unpack({ [name]: make(files) })).rejects.toThrow(message);
  });

  test("adds to the count of files", async () => {
    const collector = new Collector();
    for (let file = 0; file < 1998; file++) collector.admit(1);
    await collector.add(name, await make({ a: "a", b: "b" }));
    await expect(collector.add(name, await make({ c: "c" }))).rejects.toThrow("more than 2,000 files");
  });

  test("is refused if it is cut short", async () => {
    const whole = await make({ "a.py": RIGHT_PYTHON });
    await expect(unpack({ [name]: whole.subarray(0, Math.min(600, whole.length / 2)) })).rejects.toThrow(
      `cannot unpack ${name}`,
    );
  });
});

test("archives share one limit on their size, and a compressed tar cannot hide bytes in what is ignored", async () => {
  const hidden = await tgzOf({ ".hidden": Buffer.alloc(4 * MIB), "a.py": "a" });
  expect(await namesIn({ "a.tgz": hidden })).toEqual(["a.tgz/a.py"]);
  const collector = new Collector();
  collector.admit(54 * MIB);
  await collector.add("a.zip", zipOf({ "a.tgz": hidden, "b.tgz": hidden }));
  await expect(collector.add("c.tgz", hidden)).rejects.toThrow("more than 64 MiB");
});

test("one name cannot be both a file and a folder", async () => {
  expect(() => projectOf(filesOf({ a: "a", "a/b/c.py": "c" }))).toThrow("a is the name of both");
});

test("a tar's links and devices are left out", async () => {
  const odd = { "b.py": { type: "symlink", linkname: "a.py" }, "c.py": { type: "link", linkname: "a.py" } };
  expect(await namesIn({ "a.tar": tarOf({ "a.py": "a", ...odd, d: { type: "fifo" } }) })).toEqual(["a.tar/a.py"]);
});

test("a zip's file cannot grow past the size that it states", async () => {
  const zip = zipOf({ "a.py": Buffer.alloc(MIB) });
  for (const at of [22, zip.indexOf("PK\x01\x02") + 24]) zip.writeUInt32LE(10, at);
  await expect(unpack({ "a.zip": zip })).rejects.toThrow("cannot unpack a.zip: it is damaged");
});

test("a zip may start with /, and have names in CP437", async () => {
  expect(await namesIn({ "a.zip": zipOf({ "/": "", "a.py": "a" }) })).toEqual(["a.zip/a.py"]);
  const cp437 = Buffer.from(zipOf({ "l?sung.py": "a" }).toString("latin1").replaceAll("l?s", "l\x94s"), "latin1");
  expect(await namesIn({ "a.zip": cp437 })).toEqual(["a.zip/lösung.py"]);
});

test.skipIf(!canRun("Python"))("an import finds a name that macOS decomposed", async () => {
  const main = "import sys, lösung\nfor case in sys.stdin: print(lösung.solve(case))";
  const files = await unpack({ "a.zip": zipOf({ "main.py": main, ["lösung.py".normalize("NFD")]: RIGHT_PYTHON }) });
  expect((await gradeFiles(files)).verdict).toBe("accepted");
});

test.each([
  ["%matplotlib inline\n!pip install numpy\nnames = !ls\nlen?\na = 1", "a = 1"],
  ["%%time\na = 1", "a = 1"],
  ["%%bash\nls", ""],
  ["if a:\n    !ls\n    %time f()", "if a:\n    pass\n    f()"],
  ["pip install numpy\n!echo \\\n  a b\ncd = 1\nrun = [\nls\n]", "cd = 1\nrun = [\nls\n]"],
  ["a = (b\n  % 2\n  != 0)", "a = (b\n  % 2\n  != 0)"],
  ['a = """\n% of (tiles\n!\n"""\n%timeit f()', 'a = """\n% of (tiles\n!\n"""'],
])("a notebook's cell %j runs as %j", (cell, code) => {
  expect(parseNotebook(notebookOf(cell)).code.replace("# %% cell 1", "").trim()).toBe(code);
});

test.each([
  ["a.ipynb", notebookOf(["a = 1\n", "b = 2"]), "Python"],
  ["a.ipynb.txt", notebookOf(["a = 1"]), "Python"],
  ["a.ipynb.json", notebookOf(["a = 1"]), "Python"],
  ["a.py.txt", "a", "Python"],
  ["a.txt", "#!/usr/bin/python3\n", "Python"],
  ["A.java-1.TXT", "a", "Java"],
  ["slide", "#!/usr/bin/env node\n", "JavaScript"],
  ["slide", "\ufeff#!/usr/bin/perl -w\r\n", "Perl"],
])("%s is a source file", async (name, content, language) => {
  const { sources } = projectOf(filesOf({ [name]: content, "notes.txt": "a" }));
  expect(sources.map((one) => one.language.name)).toEqual([language]);
});

test.each([
  ["a.rar", "Rar!", "a.rar is a RAR archive; hand in a zip"],
  ["a.zip", "Rar!", "a.zip: it is a RAR archive"],
  ["a.tgz", "BZh9".repeat(200), "a.tgz: it is compressed in a way"],
  ["a.tar", "text".repeat(200), "a.tar: it is damaged, or is no tar"],
  ["a.7z", "7z", "a.7z is a 7-Zip archive"],
  ["a", "%PDF-1.7", "a is a PDF"],
  ["a.py", "%PDF-1.7", "PDF"],
  ["a.docx", "PK", "a.docx is a Word document"],
  ["a.ipynb", "{", "a.ipynb is a notebook that is damaged"],
])("%s with %j is said to be what it is", async (name, content, message) => {
  await expect(unpack({ [name]: Buffer.from(content) }).then(gradeFiles)).rejects.toThrow(message);
});

describe("beside the solution", () => {
  const NEVER_MERGES = RIGHT_JS.replace("tile + tiles.shift()", "tile");
  const readsCases = 'for (const line of require("fs").readFileSync(0, "utf8").trim().split("\\n"))';

  test.each([
    ["prints nothing", `${readsCases} { /* Your code */ }`, RIGHT_JS, "accepted"],
    ["prints the board as it is", `${readsCases} console.log(line.split("; ")[2]);`, NEVER_MERGES, "wrong-answer"],
    ["prints a fixed board", 'console.log("0 0 0 0|0 0 0 0|0 0 0 0|0 0 0 0") // argv', NEVER_MERGES, "wrong-answer"],
  ])("a starter that %s is not graded", async (_, starter, solution, verdict) => {
    const report = await gradeFiles({ "main.js": starter, "mine.js": solution }, { cases: "LEFT; 2; 2 2|0 4" });
    expect(report.verdict).toBe(verdict);
    expect(report.notes.find(({ code }) => code === "entry-tried").message).toContain("mine.js was graded");
  });

  test.each([
    ["has its name", { "main.js": "// Your code", "main.js.txt": RIGHT_JS }],
    [
      "imports it, and calls nothing",
      { "main.js": 'require("./mine.js");', "mine.js": `if (require.main === module) { ${RIGHT_JS} }` },
    ],
  ])("a starter that %s is not graded", async (_, files) => {
    const report = await gradeFiles(files);
    expect(report.verdict).toBe("accepted");
    expect(codesOf(report)).toContain("entry-tried");
  });
});
