// The Python games of test/submissions/games, as the files that a student would hand in.
import { readFileSync } from "node:fs";

export const pythonGame = (name) => readFileSync(`test/submissions/games/${name}`, "utf8");

export const LOGIC = pythonGame("logic.py");
export const MERGES_AGAIN = LOGIC.replace(
  /out\.append\(.*/,
  "out.append(out.pop() + tile if out[-1:] == [tile] else tile)",
);

export const inFolder = (screen, logic = LOGIC) => ({
  "main.py": pythonGame(`screens/${screen}.py`),
  "logic.py": logic,
});

export const inOneFile = (screen, logic = LOGIC) =>
  pythonGame(`screens/${screen}.py`).replace("from logic import Board", logic);
