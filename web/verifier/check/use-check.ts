import { useEffect, useMemo, useState } from "preact/hooks";
import { isLarge, payloadOf } from "../../shared/editor/doc.ts";
import type { VerifierWork } from "../work.ts";
import { CHECKED_FIELDS, type CheckReply, type CheckRequest, type CheckResult } from "./result.ts";

/** A result with the texts that its rows point into. */
export interface Checked extends CheckResult {
  work: VerifierWork;
}

export interface CheckState {
  checked?: Checked;
  /** From 0 to 1 while a long check runs. */
  progress?: number;
  hasFailed?: boolean;
}

/** A check of a large text waits for a pause in the typing, and shows its progress. */
const PAUSE_MS = 200;

/** One check runs at a time. Edits made meanwhile are checked together when it ends. */
function createChecker(update: (change: CheckState) => void): (work: VerifierWork) => void {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let sent: VerifierWork | undefined;
  let waiting: VerifierWork | undefined;
  let isBusy = false;
  let timer = 0;

  const send = () => {
    const work = waiting;
    if (isBusy || !work) return;
    const request: CheckRequest = { strict: work.strict, practice: work.practice };
    for (const field of CHECKED_FIELDS) if (work[field] !== sent?.[field]) request[field] = payloadOf(work[field]);
    sent = work;
    waiting = undefined;
    isBusy = true;
    worker.postMessage(request);
  };
  const settle = (change: CheckState) => {
    isBusy = false;
    update(waiting ? change : { ...change, progress: undefined });
    if (timer === 0) send();
  };

  worker.onmessage = ({ data }: MessageEvent<CheckReply>) => {
    if ("progress" in data) update(data);
    else if (sent) settle({ checked: { ...data.result, work: sent }, hasFailed: false });
  };
  worker.onerror = () => settle({ checked: undefined, hasFailed: true });

  return (work) => {
    const isSlow = CHECKED_FIELDS.some((field) => isLarge(work[field]));
    waiting = work;
    clearTimeout(timer);
    if (isSlow) update({ progress: 0 });
    const start = () => {
      timer = 0;
      send();
    };
    timer = window.setTimeout(start, isSlow ? PAUSE_MS : 0);
  };
}

export function useCheck(work: VerifierWork): CheckState {
  const [state, setState] = useState<CheckState>({});
  const submit = useMemo(() => createChecker((change) => setState((before) => ({ ...before, ...change }))), []);
  useEffect(() => submit(work), [submit, work]);
  return state;
}
