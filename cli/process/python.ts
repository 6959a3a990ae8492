import { delimiter, posix } from "node:path";
import { hasSignOfPython2 } from "../../worker/core/grade/function/index.ts";
import type { Language, Sources } from "./language.ts";
import { WORK_FOLDER } from "./scratch.ts";

/** Python on Windows does not read LANG. */
const UTF_8 = { PYTHONUTF8: "1" };

const isInPackage = ({ text }: Sources) => /^from[ \t]+\./m.test(text);

/** Python finds a project's own modules only if it is started as the project's layout expects. */
function runPython(sources: Sources): string[] {
  const { tool, entry, folder } = sources;
  const module = `${posix.basename(posix.join(WORK_FOLDER, folder))}.${posix.parse(entry).name}`;
  return [tool, "-B", ...(isInPackage(sources) ? ["-m", module] : [entry])];
}

/** The folders above the entry, for `from src.board import slide`. */
function pythonEnvironment(sources: Sources): Record<string, string> {
  const depth = sources.folder === "." ? Number(isInPackage(sources)) : sources.folder.split("/").length;
  return { ...UTF_8, PYTHONPATH: Array.from({ length: depth }, (_, at) => "../".repeat(at + 1)).join(delimiter) };
}

/** The entry's text comes first. */
function isInPython2(path: string, texts: string[]) {
  const version = /^#!.*python([23])/.exec(texts[0])?.[1];
  if (path.endsWith(".py3") || version === "3") return "no";
  if (version === "2") return "surely";
  return texts.some(hasSignOfPython2) ? "perhaps" : "no";
}

const PYTHON = {
  blank: "",
  check: ["-m", "py_compile"],
  run: runPython,
  env: pythonEnvironment,
  unbuffer: () => ({ PYTHONUNBUFFERED: "1" }),
};

/** Windows has `python` and `py`, of either version, and a `python3` that only opens the Store. */
const pythonTool = (version: number, env: Record<string, string>) => ({
  name: `python${version}`,
  otherNames: ["python", "py"],
  where: ["-c", `import sys; assert sys.version_info[0] == ${version}; print(sys.executable)`],
  env: { ...UTF_8, ...env },
});

export const PYTHON_2: Language = {
  ...PYTHON,
  name: "Python 2",
  extensions: [".py2"],
  // pyenv and py offer a version only once it is chosen.
  tool: pythonTool(2, { PYENV_VERSION: "2", PY_PYTHON: "2" }),
};

export const PYTHON_3: Language = {
  ...PYTHON,
  name: "Python",
  extensions: [".py", ".py3"],
  shebang: /\bpython/,
  tool: pythonTool(3, {}),
  older: { language: PYTHON_2, isIn: isInPython2 },
};
