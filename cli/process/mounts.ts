// What an isolated program sees of the machine's files: the system, its own tools, and nothing else.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { name as PACKAGE } from "../../package.json";
import { DIST } from "../assets.ts";
import { programsNamed } from "./tools.ts";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
const TOOL_SETTINGS = /^(ld\.so|ld-musl|alternatives$|localtime$|\.?java|php|python|perl|ruby)/;

const isWithin = (path: string, folder: string) => path === folder || path.startsWith(join(folder, "/"));
export const realPaths = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));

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
export function mountsFor(tools: string[], exposed: string[], secrets: string[]): string[] {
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
