import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { ComponentChild } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { decodeText, sniff, whyNotText } from "../../../worker/core/puzzle/decode.ts";
import type { Issue } from "../../../worker/core/puzzle/issue.ts";
import { count } from "../../../worker/core/puzzle/text.ts";
import { type Doc, docOf } from "../state/doc.ts";
import { Notify } from "../state/notices.tsx";
import { createView, diagnosticOf } from "./view.ts";

const MAX_FILE_BYTES = 32 * 1024 * 1024;

interface EditorProps {
  label: string;
  hint: string;
  doc: Doc;
  onChange(doc: Doc): void;
  /** Undefined while the text is newer than its check; the underlines then move with the edits. */
  issues?: Issue[];
  aside?: ComponentChild;
}

/** The file's text, or a message that says why there is none. */
async function readFile(file: File): Promise<Doc | string> {
  if (file.size > MAX_FILE_BYTES) return "it is over 32 MiB; the slide2048 command takes any length";
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return whyNotText(sniff(bytes)) ?? docOf(decodeText(bytes));
  } catch {
    return "it cannot be read";
  }
}

export function Editor({ label, hint, doc, onChange, issues, aside }: EditorProps) {
  const notify = useContext(Notify);
  const host = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  /** The text that the view shows, as the page knows it, and the latest listener. */
  const known = useRef({ doc: undefined as Doc | undefined, isSetting: false, onChange });
  known.current.onChange = onChange;
  const [firstIssue, setFirstIssue] = useState<{ issue: Issue; others: number }>();

  useLayoutEffect(() => {
    const report = (typed: Doc) => {
      if (known.current.isSetting) return;
      known.current.doc = typed;
      known.current.onChange(typed);
    };
    if (host.current) view.current = createView(host.current, { label, hint, onChange: report });
    return () => view.current?.destroy();
  }, [label, hint]);

  useLayoutEffect(() => {
    if (!view.current || doc === known.current.doc) return;
    Object.assign(known.current, { doc, isSetting: true });
    view.current.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: doc },
      selection: { anchor: 0 },
      scrollIntoView: true,
    });
    known.current.isSetting = false;
  }, [doc]);

  useLayoutEffect(() => {
    if (!view.current || !issues) return;
    const { state } = view.current;
    view.current.dispatch(
      setDiagnostics(
        state,
        issues.map((issue) => diagnosticOf(state.doc, issue)),
      ),
    );
    setFirstIssue(issues[0] && { issue: issues[0], others: issues.length - 1 });
  }, [issues]);

  const open = async (file: File) => {
    const read = await readFile(file);
    if (typeof read === "string") notify({ text: `${file.name} was not opened: ${read}.`, isProblem: true });
    else onChange(read);
  };
  // Caught on the way down, before CodeMirror reads the file as UTF-8.
  const takeFile = (event: Event, transfer: DataTransfer | null) => {
    if (!transfer?.files[0] || transfer.types.includes("text/html")) return;
    event.preventDefault();
    event.stopPropagation();
    open(transfer.files[0]);
  };
  const goTo = (issue: Issue) => {
    if (!view.current) return;
    const { from, to } = diagnosticOf(view.current.state.doc, issue);
    view.current.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.current.focus();
  };

  return (
    <div
      class="editor"
      onDragOverCapture={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDropCapture={(event) => takeFile(event, event.dataTransfer)}
      onPasteCapture={(event) => takeFile(event, event.clipboardData)}
    >
      <div class="editor-head bar">
        <h2>{label}</h2>
        <span class="grow soft">{aside}</span>
        <button type="button" class="quiet" onClick={() => picker.current?.click()}>
          Open file<span class="unseen"> for {label.toLowerCase()}</span>
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            if (currentTarget.files?.[0]) open(currentTarget.files[0]);
            currentTarget.value = "";
          }}
        />
      </div>
      <div class="editor-text" ref={host} />
      {firstIssue && (
        <button type="button" class="editor-issue" onClick={() => goTo(firstIssue.issue)}>
          Line {firstIssue.issue.line}: {firstIssue.issue.message}
          {firstIssue.others > 0 && ` (and ${count(firstIssue.others, "more", "more")})`}
        </button>
      )}
    </div>
  );
}
