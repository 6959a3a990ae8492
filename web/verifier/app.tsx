import { useCallback, useState } from "preact/hooks";
import { FIELDS, NO_WORK } from "../shared/work.ts";
import { useCheck } from "./check/use-check.ts";
import { Editor } from "./editor/editor.tsx";
import { lazy } from "./lazy.tsx";
import { Diagnosis } from "./results/diagnosis.tsx";
import { Exports } from "./results/exports.tsx";
import { Rows } from "./results/rows.tsx";
import { Summary } from "./results/summary.tsx";
import { EXAMPLE } from "./state/example.ts";
import { type Notice, NoticeBar, Notify } from "./state/notices.tsx";
import { docsOf, type Opening, useWork } from "./state/use-work.ts";

const TOOLS = {
  Practice: lazy(() => import("./tools/practice.tsx")),
  Audit: lazy(() => import("./tools/audit.tsx")),
  Program: lazy(() => import("./tools/program.tsx")),
};
type ToolName = keyof typeof TOOLS;

export function App({ opening }: { opening: Opening }) {
  const [notice, notify] = useState<Notice | undefined>(
    opening.problem ? { text: opening.problem, isProblem: true } : undefined,
  );
  const closeNotice = useCallback(() => notify(undefined), []);
  const workspace = useWork(opening, notify);
  const { work, edit, replace } = workspace;
  const [tool, setTool] = useState<ToolName | undefined>(work.program.length > 0 ? "Program" : undefined);
  const toggle = (name: ToolName) => ({
    "aria-expanded": name === tool,
    onClick: () => setTool(name === tool ? undefined : name),
  });
  const Tool = tool && TOOLS[tool];
  const state = useCheck(work);
  const { checked } = state;
  const isBlank = FIELDS.every((field) => work[field].length === 0);

  return (
    <Notify.Provider value={notify}>
      <main class="stack">
        <div class="bar">
          {(["Practice", "Audit"] as const).map((name) => (
            <button key={name} type="button" {...toggle(name)}>
              {name}
            </button>
          ))}
          <span class="grow" />
          <label title="Allow only canonical spelling, and nothing outside the challenge">
            <input type="checkbox" checked={work.strict} onChange={() => edit({ strict: !work.strict })} />
            Strict
          </label>
          <button
            type="button"
            onClick={() => (isBlank ? edit(docsOf(EXAMPLE)) : replace(docsOf(NO_WORK), "Cleared."))}
          >
            {isBlank ? "Show an example" : "Clear"}
          </button>
        </div>
        {Tool && (
          <section class="card stack" aria-label={tool} tabIndex={-1}>
            <Tool {...workspace} />
          </section>
        )}
        <div class="editors">
          <Editor
            label="Test cases"
            hint="LEFT; 4; 2 2 0 0|0 0 0 0|…"
            doc={work.cases}
            onChange={(cases) => edit({ cases })}
            issues={checked?.work.cases === work.cases ? checked.issues : undefined}
          />
          <Editor
            label="Actual output"
            aside={
              <button type="button" class="quiet" {...toggle("Program")}>
                From a program
              </button>
            }
            hint="What your program printed"
            doc={work.actual}
            onChange={(actual) => edit({ actual })}
          />
          <Editor
            label="Expected output"
            aside="optional"
            hint="Computed from the cases"
            doc={work.expected}
            onChange={(expected) => edit({ expected })}
          />
        </div>
        <div class="bar">
          <Summary {...state} />
          {checked && <Exports checked={checked} work={work} />}
        </div>
        {checked && <Diagnosis checked={checked} />}
        {checked && checked.rows.length > 0 && <Rows checked={checked} />}
        <NoticeBar notice={notice} onClose={closeNotice} />
      </main>
    </Notify.Provider>
  );
}
