import { spawnSync } from "node:child_process";
import { reveal } from "../../worker/core/puzzle/index.ts";
import { type Isolation, noIsolation } from "./isolation.ts";
import { mountsFor } from "./mounts.ts";
import { programsNamed } from "./tools.ts";

const NAMESPACES = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"];
const READ_ONLY = ["--remount-ro", "/dev", "--remount-ro", "/"];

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
