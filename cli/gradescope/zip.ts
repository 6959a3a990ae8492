import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { makeJson, toUtf8 } from "../../worker/core/puzzle/index.ts";
import { DIST } from "../assets.ts";
import { attempt, UsageError } from "../usage-error.ts";
import type { Assignment } from "./assignment.ts";

const UNIX = 3;
/** A fixed date, so that the same options give the same zip. */
const ATTRIBUTES = { mtime: new Date(2000, 0), os: UNIX, attrs: 0o100755 << 16 };
const NEEDED = ["setup.sh", "run_autograder", "grader.mjs", "no-network.py"];

/** All are text. A checkout on Windows may end their lines with CR, which bash would not run. */
function readBuiltFile(name: string): Uint8Array {
  const path = fileURLToPath(new URL(name, DIST));
  const text = attempt(`read ${path}, a part of slide2048`, () => readFileSync(path, "utf8"));
  if (text === "") throw new UsageError(`${path} is empty; install slide2048 again`);
  return toUtf8(text.replaceAll("\r\n", "\n"));
}

export function makeAutograder(assignment: Assignment): Uint8Array {
  const found = attempt("find the grader, a part of slide2048", () => readdirSync(new URL("gradescope/", DIST)));
  const names = [...new Set([...NEEDED, ...found])];
  const files = {
    ...Object.fromEntries(names.map((name) => [name, readBuiltFile(`gradescope/${name}`)])),
    "THIRD-PARTY-LICENSES.txt": readBuiltFile("THIRD-PARTY-LICENSES.txt"),
    LICENSE: readBuiltFile("../LICENSE"),
    "assignment.json": toUtf8(makeJson(assignment)),
  };
  return zipSync(files, ATTRIBUTES);
}
