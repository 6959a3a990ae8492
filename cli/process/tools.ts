// Finds compilers and interpreters, behind any version manager's shim.
import { spawnSync } from "node:child_process";
import { accessSync, constants, lstatSync, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, resolve } from "node:path";

export interface Tool {
  name: string;
  /** Tried after `name`. */
  otherNames?: string[];
  /** Arguments that make it print its real path, to which `suffix` is added. If they fail, it is passed over. */
  where?: string[];
  suffix?: string;
  env?: Record<string, string>;
  /** Follow symbolic links, to find the tools beside it. */
  follow?: boolean;
  /** Arguments that fail if it is only the stand-in that macOS has for a tool that is not installed. */
  stubTest?: string[];
}

export const IS_WINDOWS = process.platform === "win32";

/** Windows has `python` and `py`, of either version, and a `python3` that only opens the Store. */
export const pythonTool = (version: 2 | 3): Tool => ({
  name: `python${version}`,
  otherNames: ["python", "py"],
  where: ["-c", `import sys; assert sys.version_info[0] == ${version}; print(sys.executable)`],
  // pyenv and py offer Python 2 only once it is chosen.
  env: { PYTHONUTF8: "1", ...(version === 2 && { PYENV_VERSION: "2", PY_PYTHON: "2" }) },
});

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    // A program from the Microsoft Store is a link that cannot be followed.
    return IS_WINDOWS ? !lstatSync(path).isDirectory() : statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every program of that name on the PATH, in order. */
export function programsNamed(name: string): string[] {
  const folders = /[\\/]/.test(name) ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const names = IS_WINDOWS ? [`${name}.exe`, name] : [name];
  return folders.flatMap((folder) => names.map((one) => resolve(folder, one))).filter(isProgram);
}

function search({ name, otherNames = [], where, suffix = "", env, follow, stubTest }: Tool): string | undefined {
  const ask = (program: string, args: string[]) =>
    spawnSync(program, args, { encoding: "utf8", env: { ...process.env, ...env } });
  for (const found of [name, ...otherNames].flatMap(programsNamed)) {
    if (stubTest && process.platform === "darwin" && ask(found, stubTest).status !== 0) continue;
    if (!where) return follow ? realpathSync(found) : found;
    const { status, stdout } = ask(found, where);
    if (status === 0) return programsNamed(stdout.trim() + suffix)[0] ?? found;
  }
  return undefined;
}

const located = new Map<string, string | undefined>();

export function locate(tool: Tool): string | undefined {
  if (!located.has(tool.name)) located.set(tool.name, search(tool));
  return located.get(tool.name);
}
