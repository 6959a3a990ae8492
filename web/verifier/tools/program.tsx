import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Editor } from "../editor/editor.tsx";
import { type Doc, docOf, parcelOf } from "../state/doc.ts";
import type { Workspace } from "../state/use-work.ts";
import type { Ran } from "./program-worker.ts";
import { useJob } from "./use-job.ts";

const startWorker = () => new Worker(new URL("./program-worker.ts", import.meta.url), { type: "module" });
const NOT_LOADED: Ran = { problem: "The sandbox could not be loaded. Check your connection, and reload." };

export default function Program({ work: { program, cases, actual }, edit, replace }: Workspace) {
  // What the visitor wrote here, or said to run. A program that came any other way, such as in a link, waits.
  const [allowed, allow] = useState<Doc>();
  const isBlank = program.length === 0;
  const isAllowed = program === allowed && !isBlank;
  const request = useMemo(
    () => (isAllowed ? () => ({ program: parcelOf(program), cases: parcelOf(cases) }) : undefined),
    [isAllowed, program, cases],
  );
  const reply = useJob<Ran>(startWorker, request);
  const ran = reply === "failed" ? NOT_LOADED : reply;

  const printed = useRef<Doc | undefined>(undefined);
  useEffect(() => {
    if (ran?.output === undefined) return;
    const losesText = actual.length > 0 && actual !== printed.current;
    printed.current = docOf(ran.output);
    if (losesText) replace({ actual: printed.current }, "The actual output is now the program's.");
    else edit({ actual: printed.current });
  }, [ran]);

  const onChange = (typed: Doc) => {
    if (isAllowed || isBlank) allow(typed);
    edit({ program: typed });
  };
  return (
    <>
      <Editor
        label="Program"
        aside="JavaScript, as for Node"
        hint="The cases come as a path in process.argv[2], and on stdin"
        doc={program}
        onChange={onChange}
      />
      <div class="stack" aria-live="polite">
        {isBlank && (
          <p class="soft">Paste a program. It runs in a sandbox in your browser, and fills the actual output.</p>
        )}
        {!isBlank && !isAllowed && (
          <div class="bar">
            <button type="button" class="primary" onClick={() => allow(program)}>
              Run the program
            </button>
            <p class="soft">It has not been run here. It would run in a sandbox, with no network.</p>
          </div>
        )}
        {isAllowed && (
          <p class={ran?.problem ? "bad" : "soft"}>
            {ran ? (ran.problem ?? "The program ran to its end. It runs again as you type.") : "Running…"}
          </p>
        )}
        {ran?.log && <pre>{ran.log}</pre>}
      </div>
    </>
  );
}
