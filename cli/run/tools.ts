// Finds compilers and interpreters, behind any version manager's shim.
import { spawnSync } from "node:child_process";
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, resolve } from "node:path";

export interface Tool {
  name: string;
  /** Arguments that make it print its real path, to which `suffix` is added. */
  where?: string[];
  suffix?: string;
  env?: Record<string, string>;
  /** Follow symbolic links, to find the tools beside it. */
  follow?: boolean;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every program of that name on the PATH, in order. */
export function programsNamed(name: string): string[] {
  const folders = /[\\/]/.test(name) ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const names = process.platform === "win32" ? [`${name}.exe`, name] : [name];
  return folders.flatMap((folder) => names.map((one) => resolve(folder, one))).filter(isProgram);
}

function search({ name, where, suffix = "", env, follow }: Tool): string | undefined {
  for (const found of programsNamed(name)) {
    if (!where) return follow ? realpathSync(found) : found;
    const { status, stdout } = spawnSync(found, where, { encoding: "utf8", env: { ...process.env, ...env } });
    if (status === 0) return programsNamed(stdout.trim() + suffix)[0] ?? found;
  }
  return undefined;
}

const located = new Map<string, string | undefined>();

export function locate(tool: Tool): string | undefined {
  if (!located.has(tool.name)) located.set(tool.name, search(tool));
  return located.get(tool.name);
}
