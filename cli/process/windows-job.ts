// Windows ends all the processes of a "job object" together. Node cannot make one, but Python can.
import { spawnSync } from "node:child_process";
import { PYTHON_3 } from "./python.ts";
import { locate } from "./tools.ts";
import { IS_WINDOWS } from "./windows.ts";

/** Joins a new job, and runs its arguments. It holds the job's only handle, so its own end closes the job. */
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
  const python = IS_WINDOWS && locate(PYTHON_3.tool);
  const args = ["-I", "-S", "-c", LAUNCHER];
  return python && spawnSync(python, [...args, process.execPath, "--version"]).status === 0 ? [python, ...args] : [];
}

let launcher: string[] | undefined;

/** What goes before a command to run it in a job. Empty where that cannot be done. */
export function jobLauncher(): string[] {
  launcher ??= findLauncher();
  return launcher;
}
