// Whole Python games with the command, each against a right function in the same place.
import { writeFileSync } from "node:fs";
import { inOneFile, LOGIC, pythonGame } from "../support/python-games.mjs";
import { COMMAND, inScratch, median, report, timeNode } from "./measure.mjs";

const GAMES = {
  "a terminal": pythonGame("terminal.py"),
  "Windows, with numpy": pythonGame("windows.py"),
  tkinter: pythonGame("tkinter-labels.py"),
  "pygame, behind a menu": inOneFile("pygame-menu"),
};

function timeGrading(text, ...flags) {
  const path = inScratch("work.py");
  writeFileSync(path, text);
  return median(3, () => timeNode([COMMAND, "grade", path, "--seed", "bench", ...flags]));
}

export default async function benchPythonGames() {
  const ofFunction = await timeGrading(LOGIC, "--function", "slide_line");
  report("a right Python function", ofFunction, "ms");
  for (const [name, text] of Object.entries(GAMES))
    report(`a right game for ${name}, against that`, (await timeGrading(text, "--game")) / ofFunction, "x", {
      atMost: 10,
    });
}
