// Whole Python games with the command, each against a right function in the same place.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, inScratch, median, report, timeNode } from "./measure.mjs";

const GAMES = "test/submissions/games";

function withLogic(screen) {
  const folder = inScratch(screen);
  mkdirSync(folder);
  copyFileSync(join(GAMES, "logic.py"), join(folder, "logic.py"));
  copyFileSync(join(GAMES, "screens", `${screen}.py`), join(folder, "main.py"));
  return folder;
}

export default async function benchPythonGames() {
  const time = (...args) => median(5, () => timeNode([COMMAND, "grade", "--seed", "bench", ...args]));
  const ofFunction = await time("--function", "slide_line", join(GAMES, "logic.py"));
  report("a right Python function", ofFunction, "ms");
  const games = {
    "a terminal": join(GAMES, "terminal.py"),
    "Windows, with numpy": join(GAMES, "windows.py"),
    tkinter: join(GAMES, "tkinter-labels.py"),
    "pygame, behind a menu": withLogic("pygame-menu"),
  };
  for (const [name, path] of Object.entries(games))
    report(`a right game for ${name}, against that`, (await time("--game", path)) / ofFunction, "x", { atMost: 10 });
}
