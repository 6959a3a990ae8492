import type { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Doc, stringOf } from "../shared/editor/doc.ts";
import { Editor, type EditorChange } from "../shared/editor/editor.tsx";
import { goToLine } from "../shared/editor/view.ts";
import { makeFragment } from "../shared/link.ts";
import { download, Notices } from "../shared/notices.tsx";
import { lazy, showPage } from "../shared/page.tsx";
import { EarlierWork, StorageWarning } from "../shared/work/earlier-work.tsx";
import { openWorkspace, useWork, type Workspace } from "../shared/work/workspace.ts";
import { type Checked, useCheck } from "./check/use-check.ts";
import { Exports } from "./results/exports.tsx";
import { Rows } from "./results/rows.tsx";
import { Diagnosis, Summary } from "./results/summary.tsx";
import { EXAMPLE, isBlank, isExample, migrateDrafts, NO_TEXTS, VERIFIER, type VerifierWork, withText } from "./work.ts";
import "./verifier.css";
import "./results/results.css";

const TOOLS = {
  Practice: lazy(() => import("./tools/practice.tsx")),
  Audit: lazy(() => import("./tools/audit.tsx")),
};
type ToolName = keyof typeof TOOLS;

function App({ workspace }: { workspace: Workspace<VerifierWork> }) {
  const work = useWork(workspace);
  const [tool, setTool] = useState<ToolName>();
  const Tool = tool && TOOLS[tool];
  const state = useCheck(work);
  const { checked } = state;
  const outputView = useRef<EditorView | undefined>(undefined);

  return (
    <main class="stack">
      <StorageWarning workspace={workspace} />
      <div class="bar">
        {(["Practice", "Audit"] as const).map((name) => (
          <button
            key={name}
            type="button"
            aria-expanded={name === tool}
            onClick={() => setTool(name === tool ? undefined : name)}
          >
            {name}
          </button>
        ))}
        <label class="grow" title="Allow only canonical spelling, and nothing outside the challenge">
          <input type="checkbox" checked={work.strict} onChange={() => workspace.edit({ strict: !work.strict })} />
          Strict
        </label>
        <div class="bar">
          <EarlierWork workspace={workspace} />
          <button type="button" onClick={() => isBlank(workspace.work) || workspace.replace(NO_TEXTS, "Cleared.")}>
            Clear
          </button>
        </div>
      </div>
      {Tool && (
        <section class="card stack" aria-label={tool} tabIndex={-1}>
          <Tool workspace={workspace} work={work} />
        </section>
      )}
      <Guide workspace={workspace} />
      <Editors workspace={workspace} checked={checked} outputView={outputView} />
      <div class="bar">
        <Summary {...state} />
        {checked && <Exports checked={checked} workspace={workspace} />}
      </div>
      {checked && <Diagnosis checked={checked} />}
      {checked && checked.rows.length > 0 && (
        <Rows checked={checked} onGoToLine={(line) => goToLine(outputView.current, line)} />
      )}
      <Notices />
    </main>
  );
}

/** A program too long for a link is saved as a file instead. */
async function openInSolve(program: string): Promise<void> {
  const fragment = await makeFragment({ program, language: "javascript" });
  if (fragment) location.assign(`/solve${fragment}`);
  else download("solution.js", program);
}

/** One line above the editors, on what they hold and where a program goes. */
function Guide({ workspace }: { workspace: Workspace<VerifierWork> }) {
  const { work } = workspace;
  if (work.program.length > 0)
    return (
      <p class="guide">
        This work holds a JavaScript program. Programs run on the Solve page.{" "}
        <button type="button" onClick={() => openInSolve(stringOf(work.program))}>
          Open the program
        </button>
      </p>
    );
  return (
    <p class="guide soft">
      {isExample(work) && (
        <>
          <b>This is an example.</b> Your first edit puts it away.{" "}
        </>
      )}
      Have a program in Python or JavaScript? <a href="/solve">Grade it in the browser</a>.{" "}
      {isBlank(work) && (
        <button type="button" class="quiet" onClick={() => workspace.edit(EXAMPLE)}>
          Show an example
        </button>
      )}
    </p>
  );
}

interface EditorsProps {
  workspace: Workspace<VerifierWork>;
  checked?: Checked;
  outputView: RefObject<EditorView | undefined>;
}

function Editors({ workspace, checked, outputView }: EditorsProps) {
  const { work } = workspace;
  const bind = (field: "cases" | "actual" | "expected") => ({
    doc: work[field],
    onChange(doc: Doc, { isReplacement, pasted }: EditorChange) {
      if (isExample(workspace.work)) workspace.edit(withText(workspace.work, field, pasted ?? doc));
      else if (isReplacement) workspace.replace({ [field]: doc });
      else workspace.edit({ [field]: doc });
    },
  });
  return (
    <div class="editors">
      <Editor
        label="Test cases"
        hint="LEFT; 4; 2 2 0 0|0 0 0 0|…"
        issues={checked?.work.cases === work.cases ? checked.issues : undefined}
        keepsMark
        issueCount={checked?.badLineCount}
        {...bind("cases")}
      />
      <Editor label="Actual output" hint="What your program printed" viewRef={outputView} {...bind("actual")} />
      <Editor label="Expected output" aside="optional" hint="Computed from the cases" {...bind("expected")} />
    </div>
  );
}

openWorkspace(VERIFIER, migrateDrafts).then((workspace) => showPage("/", <App workspace={workspace} />));
