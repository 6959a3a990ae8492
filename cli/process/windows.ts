// On Windows, ending a process does not end its children, and there is no process group to end.
// So a program runs in a job object. Where none can be made, its processes are found and ended one by one.
import { spawnSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { kill } from "./processes.ts";
import { IS_WINDOWS, locate, pythonTool } from "./tools.ts";

const runSystemTool = (path: string, args: string[]) =>
  spawnSync(join(process.env.SystemRoot ?? "C:\\Windows", "System32", path), args, {
    encoding: "utf8",
    windowsHide: true,
  });

/** Works only while the process itself still runs. */
export function killTree(pid: number): void {
  runSystemTool("taskkill.exe", ["/PID", String(pid), "/T", "/F"]);
}

/** Times are as `Date.now()` gives them. */
interface Lifetime {
  pid: number;
  started: number;
  ended?: number;
}

/** Windows uses a number again, so a process is a child only if it started during its parent's life. */
export function descendantsOf(root: Lifetime, running: (Lifetime & { parent: number })[]): number[] {
  const family = new Set([root]);
  for (const { pid, started, ended = Number.POSITIVE_INFINITY } of family)
    for (const one of running)
      if (one.parent === pid && one.started >= started && one.started <= ended) family.add(one);
  return [...family].slice(1).map(({ pid }) => pid);
}

const LIST_PROCESSES =
  "Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }";

/** Windows renames no folder in which a process works, or has a file open. */
function isInUse(folder: string): boolean {
  try {
    renameSync(folder, `${folder}-free`);
  } catch {
    return true;
  }
  renameSync(`${folder}-free`, folder);
  return false;
}

/** Ends what a program left running. Listing the processes is slow, so it is done only if one still uses `folder`. */
export function killOrphans(program: Lifetime, folder: string): void {
  if (!isInUse(folder)) return;
  const { stdout } = runSystemTool("WindowsPowerShell/v1.0/powershell.exe", ["-NoProfile", "-Command", LIST_PROCESSES]);
  const running = (stdout ?? "").split("\n").map((line) => {
    const [pid, parent, started] = line.split(" ").map(Number);
    return { pid, parent, started };
  });
  descendantsOf(program, running).forEach(kill);
}

// Windows ends all the processes of a "job object" together. Node cannot make one, but Python can.

/** Node cannot make a job, but Python can. This joins a new job, and runs its arguments. It holds the job's only handle, so its own end closes the job. */
const LAUNCHER = `
import ctypes as c, os, subprocess, sys
windows = c.windll.kernel32
windows.CreateJobObjectW.restype = c.c_void_p
job, this_process = c.c_void_p(windows.CreateJobObjectW(None, None)), c.c_void_p(-1)
EXTENDED_LIMIT_INFORMATION, LIMIT_FLAGS, KILL_ON_JOB_CLOSE = 9, 4, 0x2000
limits = (c.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
limits[LIMIT_FLAGS] = KILL_ON_JOB_CLOSE
assert windows.SetInformationJobObject(job, EXTENDED_LIMIT_INFORMATION, limits, c.sizeof(limits))
assert windows.AssignProcessToJobObject(job, this_process)
status = subprocess.call([os.path.abspath(sys.argv[1])] + sys.argv[2:], stdin=0, stdout=1, stderr=2)
os._exit(c.c_int(status).value)
`;

function findLauncher(): string[] {
  const python = IS_WINDOWS && locate(pythonTool(3));
  const args = ["-I", "-S", "-c", LAUNCHER];
  return python && spawnSync(python, [...args, process.execPath, "--version"]).status === 0 ? [python, ...args] : [];
}

let launcher: string[] | undefined;

/** What goes before a command to run it in a job. Empty where that cannot be done. */
export function jobLauncher(): string[] {
  launcher ??= findLauncher();
  return launcher;
}
