// What stands between a program and the machine: bubblewrap, which shows it only the system and its own tools.

import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { name as PACKAGE } from "../../package.json";
import { type Note, reveal } from "../../worker/core/puzzle/index.ts";
import { note } from "../../worker/core/report/messages/index.ts";
import { DIST } from "../assets.ts";
import { CAN_WATCH, readProc } from "./processes.ts";
import { SCRATCH_VARIABLE, type Workplace } from "./scratch.ts";
import { programsNamed } from "./tools.ts";

export interface Isolation {
  kind: "bubblewrap" | "user" | "none";
  wrap(command: string[], workplace: Workplace): string[];
  /** The user and group to run as. */
  user?: number;
  /** Recognises a process that the program left behind, if any can be left. */
  isStray?(pid: number, workplace: Workplace): boolean;
  /** For every report: what the isolation lacks. */
  notes: Note[];
}

export const noIsolation = (why: string): Isolation => ({
  kind: "none",
  wrap: (command) => command,
  isStray: (pid, { scratch }) =>
    readProc(pid, "environ").includes(Buffer.from(`${SCRATCH_VARIABLE}=${scratch.work}\0`).toString("latin1")),
  notes: [note("not-isolated", { why })],
});

/** For every report: what was lacking when its program ran. */
export const notesOn = ({ notes }: Isolation): Note[] => (CAN_WATCH ? notes : [...notes, note("memory-not-watched")]);

const NAMESPACES = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"];
const READ_ONLY = ["--remount-ro", "/dev", "--remount-ro", "/"];

/** What to do when `bubblewrap` gives none. */
export function isolationCure(): string {
  if (process.platform !== "linux") return "Use Linux, in WSL or a virtual machine.";
  if (programsNamed("bwrap").length === 0) return "Install it: sudo apt install bubblewrap";
  return `To make it work:
  on Ubuntu 24.04: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0, or an AppArmor profile with "userns," for /usr/bin/bwrap
  in Docker: docker run --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`;
}

/** Isolation by bubblewrap, or in words why there is none. It can be installed and still fail, so it is tried. */
export function bubblewrap(secrets: string[]): Isolation | string {
  if (process.platform !== "linux") return "isolation needs Linux";
  const [bwrap] = programsNamed("bwrap");
  if (!bwrap) return "bubblewrap is not installed";
  const probe = spawnSync(bwrap, [...NAMESPACES, ...mountsFor([], [], secrets), "/bin/sh", "-c", ":"], {
    encoding: "utf8",
  });
  if (probe.status !== 0) return `bubblewrap does not work here (${reveal(probe.stderr?.trim() ?? "")})`;

  const mounts = new Map<string, string[]>();
  return {
    kind: "bubblewrap",
    notes: [],
    wrap(command, { scratch: { work, cases }, cwd, tools, exposed = [], cache }) {
      const key = [...tools, ...exposed].join("\0");
      if (!mounts.has(key)) mounts.set(key, mountsFor(tools, exposed, secrets));
      const scratch = ["--bind", work, work, "--bind", work, "/dev/shm", "--ro-bind", cases, cases];
      if (cache) scratch.push("--bind", cache, cache);
      if (!cwd.startsWith(work)) scratch.push("--dir", cwd);
      return [
        bwrap,
        ...NAMESPACES,
        ...(mounts.get(key) ?? []),
        ...scratch,
        ...READ_ONLY,
        "--chdir",
        cwd,
        "--",
        ...command,
      ];
    },
  };
}

export const ISOLATION_OFF = noIsolation("--no-isolation was given");

// What an isolated program sees of the machine's files: the system, its own tools, and nothing else.

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
const TOOL_SETTINGS = /^(ld\.so|ld-musl|alternatives$|localtime$|\.?java|php|python|perl|ruby)/;

const isWithin = (path: string, folder: string) => path === folder || path.startsWith(join(folder, "/"));
const realPaths = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));

/** Each once, and none that lies inside another. */
const outermost = (paths: string[]) =>
  [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && isWithin(path, other)));

/** Where a tool is installed, as with pyenv, nvm or conda; or only the file, if that is a place for other things too. */
function installationsOf(tool: string): string[] {
  return [tool, realpathSync(tool)].map((path) => {
    const prefix = dirname(dirname(path));
    const isShared = [join(homedir(), ".local"), process.cwd()].some((place) => isWithin(place, prefix));
    return basename(dirname(path)) === "bin" && !isShared ? prefix : path;
  });
}

/** This copy of slide2048, any on the PATH or beside a tool, and the folders that global packages go to. */
function solversIn(prefixes: string[]): string[] {
  const commands = [...programsNamed(PACKAGE), ...prefixes.map((prefix) => join(prefix, "bin", PACKAGE))];
  const packageOf = (command: string) => /^(.*)\/dist\/cli\/main\.js$/.exec(command)?.[1] ?? command;
  const stores = ["lib/node_modules", `lib/nodejs/${PACKAGE}`, `share/nodejs/${PACKAGE}`, "share/.config"];
  return realPaths([
    fileURLToPath(new URL("..", DIST)),
    ...realPaths(commands).map(packageOf),
    ...prefixes.flatMap((prefix) => stores.map((store) => join(prefix, store))),
  ]);
}

/** bubblewrap's arguments. `secrets` are covered up if they lie inside something that is shown. */
function mountsFor(tools: string[], exposed: string[], secrets: string[]): string[] {
  const system = SYSTEM.filter(existsSync);
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const settings = readdirSync("/etc").flatMap((name) => (TOOL_SETTINGS.test(name) ? `/etc/${name}` : []));
  const toolPlaces = tools.flatMap(installationsOf);
  const installations = toolPlaces.filter((path) => !system.some((one) => isWithin(path, one)));
  const shown = outermost([...system, ...settings, ...installations, ...exposed].filter(existsSync));

  const hidden = [
    ...solversIn(["/usr", "/usr/local", ...installations]),
    ...realPaths([...secrets, homedir(), "/usr/src", "/usr/local/src"]),
  ];
  // A folder may be shown under another name than its real one.
  const covers = shown.flatMap((path) => {
    const real = realpathSync(path);
    const inside = links.includes(path) ? [] : hidden.filter((one) => isWithin(one, real));
    return inside.map((one) => join(path, one.slice(real.length)));
  });
  const covered = outermost(covers);
  const uncovered = [...toolPlaces, ...exposed].filter((path) =>
    covered.some((one) => one !== path && isWithin(path, one) && !basename(one).includes("node_modules")),
  );
  const isFolder = (path: string) => statSync(path).isDirectory();
  return [
    ...shown.flatMap((path) =>
      links.includes(path) ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
    ),
    ...covered.flatMap((path) => (isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path])),
    ...uncovered.flatMap((path) => ["--ro-bind", path, path]),
    ...covered.filter(isFolder).flatMap((path) => ["--remount-ro", path]),
  ];
}
