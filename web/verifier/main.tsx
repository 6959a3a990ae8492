import type { EditorView } from "@codemirror/view";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Doc, stringOf } from "../shared/editor/doc.ts";
import { Editor, type EditorChange } from "../shared/editor/editor.tsx";
import { goToLine } from "../shared/editor/view.ts";
import { makeFragment } from "../shared/link.ts";
import { download, Notices, notify } from "../shared/notices.tsx";
import { lazy, showPage } from "../shared/page.tsx";
import { EarlierWork, StorageWarning } from "../shared/work/earlier-work.tsx";
import { openWorkspace, useWork, type Workspace } from "../shared/work/workspace.ts";
import type { CheckedField } from "./check/result.ts";
import { useCheck } from "./check/use-check.ts";
import { Exports } from "./results/exports.tsx";
import { Rows } from "./results/rows.tsx";
import { Diagnosis, Summary } from "./results/summary.tsx";
import {
  EXAMPLE,
  followOtherTabs,
  isBlank,
  isExample,
  lineCount,
  migrateDrafts,
  NO_TEXTS,
  type ToolProps,
  VERIFIER,
  type VerifierWork,
} from "./work.ts";
import "./verifier.css";
import "./results/results.css";

const loadPractice = () => import("./tools/practice.tsx");
const TOOLS = {
  Practice: lazy(loadPractice),
  Audit: lazy(() => import("./tools/audit.tsx")),
};

function App({ workspace }: { workspace: Workspace<VerifierWork> }) {
  const work = useWork(workspace);
  const [tool, setTool] = useState<keyof typeof TOOLS>();
  const Tool = tool && TOOLS[tool];
  const state = useCheck(work);
  const { checked } = state;
  const isStale = checked !== undefined && checked.work !== work;
  const outputView = useRef<EditorView | undefined>(undefined);
  const keyView = useRef<EditorView | undefined>(undefined);

  useEffect(() => followOtherTabs(workspace), [workspace]);
  const awaitsCases = work.handedOut && work.cases.length + work.expected.length === 0 && work.actual.length > 0;
  useEffect(() => {
    if (!awaitsCases) return;
    loadPractice().then(
      ({ takeHandedOut }) => takeHandedOut(workspace),
      () =>
        notify({ text: "The practice cases could not be loaded. Check your connection, and reload.", isProblem: true }),
    );
  }, [awaitsCases, workspace]);

  const editorOf = (field: CheckedField) => ({
    doc: work[field],
    onChange: (doc: Doc, change: EditorChange) => takeText(workspace, field, doc, change),
  });
  const underlines = (field: "cases" | "expected") => ({
    issues: checked?.work[field] === work[field] ? checked.readings[field].issues : undefined,
    issueCount: checked?.readings[field].badLineCount,
  });

  return (
    <main class="stack verifier">
      <StorageWarning workspace={workspace} />
      <div class="bar tools">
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
        <label title="Allow only canonical spelling, and nothing outside the challenge">
          <input type="checkbox" checked={work.strict} onChange={() => workspace.edit({ strict: !work.strict })} />
          Strict
        </label>
        <p class="guide soft grow">
          <Guide workspace={workspace} work={work} />
        </p>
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
      <div class={work.expected.length > 0 ? "editors" : "editors no-key"}>
        <Editor
          label="Test cases"
          hint="LEFT; 4; 2 2 0 0|0 0 0 0|…"
          keepsMark
          {...editorOf("cases")}
          {...underlines("cases")}
        />
        <Editor label="Actual output" hint="What your program printed" viewRef={outputView} {...editorOf("actual")} />
        <Editor
          label="Expected output"
          aside="optional"
          hint="Computed from the cases"
          viewRef={keyView}
          {...editorOf("expected")}
          {...underlines("expected")}
        />
      </div>
      <div class={isStale ? "results stale" : "results"}>
        <Summary {...state} />
        {checked && <Diagnosis checked={checked} onGoToKey={(line) => goToLine(keyView.current, line)} />}
        {checked && <Exports checked={checked} workspace={workspace} isStale={isStale} />}
        {checked && checked.rows.length > 0 && (
          <Rows checked={checked} onGoToLine={(line) => goToLine(outputView.current, line)} />
        )}
      </div>
      <Notices />
    </main>
  );
}

/** A new text, unlike a small edit, is not about the example or about older cases. So it puts those away. */
function takeText(workspace: Workspace<VerifierWork>, field: CheckedField, doc: Doc, change: EditorChange): void {
  const { work } = workspace;
  const wasBlank = work[field].length === 0;
  const brought = change.isReplacement || wasBlank ? doc : change.pasted;
  const isNewText = brought && (change.isReplacement || change.fileName || lineCount(brought) > 1);
  // Whoever brings cases or a key has left the practice.
  const settings = field === "actual" ? {} : { handedOut: undefined };

  if (field === "actual" && work.handedOut && (isNewText || wasBlank))
    workspace.replace({ ...NO_TEXTS, actual: brought }, "The suite is in the editor.");
  else if (isNewText && isExample(work)) workspace.edit({ ...NO_TEXTS, [field]: brought, ...settings });
  else if (change.isReplacement) workspace.replace({ [field]: doc, ...settings });
  else workspace.edit({ [field]: doc, ...settings });
}

/** A program too long for a link is saved as a file instead. */
async function openInSolve(program: string): Promise<void> {
  const fragment = await makeFragment({ program, language: "javascript" });
  if (fragment) location.assign(`/solve${fragment}`);
  else download("solution.js", program);
}

/** A few words on what the editors hold, or on where a program goes. */
function Guide({ work, workspace }: ToolProps) {
  const offer = (label: string, onClick: () => void) => (
    <button type="button" class="quiet" onClick={onClick}>
      {label}
    </button>
  );
  if (work.handedOut)
    return (
      <>
        <b>
          Your next output is scored against {work.handedOut.suite}, seed {work.handedOut.seed}.
        </b>{" "}
        {offer("Cancel", () => workspace.edit({ handedOut: undefined }))}
      </>
    );
  if (work.program.length > 0)
    return (
      <>This work holds a JavaScript program. {offer("Open the program", () => openInSolve(stringOf(work.program)))}</>
    );
  return (
    <>
      {isExample(work) && <b>This is an example.</b>}
      {isBlank(work) && offer("Show an example", () => workspace.edit(EXAMPLE))} <a href="/solve">Grade your code</a>
    </>
  );
}

openWorkspace(VERIFIER, migrateDrafts).then((workspace) => showPage("/", <App workspace={workspace} />));
