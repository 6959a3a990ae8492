import "./editor.css";
import type { Extension } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import type { ComponentChild, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { decodeText, numeral, sniff, whyNotText } from "../../../worker/core/puzzle/index.ts";
import { notify } from "../notices.tsx";
import { noteEdit } from "../work/texts.ts";
import { type Doc, docOf } from "./doc.ts";
import { createView, type EditorIssue, extras, goToIssue, isReplacement, setText, underline } from "./view.ts";

const MAX_FILE_BYTES = 32 * 1024 * 1024;
const BYTE_ORDER_MARK = "\ufeff";

export interface EditorChange {
  /** It threw much of the text away, as a file or a paste over everything does. */
  isReplacement: boolean;
  fileName?: string;
  /** What was pasted, if it was a paste. */
  pasted?: Doc;
}

interface EditorProps {
  label: string;
  hint: string;
  doc: Doc;
  onChange(doc: Doc, edit: EditorChange): void;
  /** Undefined while the text is newer than its check; the underlines then move with the edits. */
  issues?: EditorIssue[];
  /** How many there are in all, if `issues` holds only the first. */
  issueCount?: number;
  /** A file that is not plain UTF-8 then starts with a byte order mark, so that a strict reader can refuse it. */
  keepsMark?: boolean;
  aside?: ComponentChild;
  /** Adds a button, and lets several files be chosen. The page must then catch the events that bring them. */
  openFolder?(): void;
  /** Applied again whenever it is another object. */
  extensions?: Extension;
  viewRef?: RefObject<EditorView | undefined>;
}

/** The file's text, or a message that says why there is none. */
async function readFile(file: File, keepsMark = false): Promise<Doc | string> {
  if (file.size > MAX_FILE_BYTES) return "it is over 32 MiB; the slide2048 command takes any length";
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = sniff(bytes);
    const mark = keepsMark && encoding.start.length > 0 ? BYTE_ORDER_MARK : "";
    return whyNotText(encoding) ?? docOf(mark + decodeText(bytes));
  } catch {
    return "it cannot be read";
  }
}

function editOf(update: ViewUpdate): EditorChange {
  const edit: EditorChange = { isReplacement: isReplacement(update) };
  if (update.transactions.some((transaction) => transaction.isUserEvent("input.paste")))
    update.changes.iterChanges((_from, _to, _newFrom, _newTo, inserted) => {
      edit.pasted = inserted;
    });
  return edit;
}

export function Editor(props: EditorProps) {
  const { label, hint, doc, onChange, issues, issueCount, aside, extensions, viewRef } = props;
  const host = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const ownView = useRef<EditorView | undefined>(undefined);
  const view = viewRef ?? ownView;
  /** The text that the view shows, as the page knows it, and the latest listener. */
  const known = useRef({ doc: docOf(""), onChange });
  known.current.onChange = onChange;
  const [firstIssue, setFirstIssue] = useState<{ issue: EditorIssue; others: number }>();

  useLayoutEffect(() => {
    const onEdit = (update: ViewUpdate) => {
      noteEdit(known.current.doc, update.state.doc, update.changes);
      known.current.doc = update.state.doc;
      known.current.onChange(update.state.doc, editOf(update));
    };
    if (host.current) view.current = createView(host.current, { label, hint, onEdit });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => view.current?.dispatch({ effects: extras.reconfigure(extensions ?? []) }), [extensions]);

  useLayoutEffect(() => {
    if (!view.current || doc === known.current.doc) return;
    known.current.doc = doc;
    setText(view.current, doc);
  }, [doc]);

  useLayoutEffect(() => {
    if (!view.current || !issues) return;
    underline(view.current, issues);
    setFirstIssue(issues[0] && { issue: issues[0], others: Math.max(issues.length, issueCount ?? 0) - 1 });
  }, [issues]);

  const open = async (file: File) => {
    if (/\.zip$/i.test(file.name))
      return notify({
        text: `${file.name} was not opened: it is a zip archive. If it holds a class's work, grade it on the teachers' page.`,
        isProblem: true,
        action: { label: "Open /class", act: () => location.assign("/class") },
      });
    const read = await readFile(file, props.keepsMark);
    if (typeof read === "string") return notify({ text: `${file.name} was not opened: ${read}.`, isProblem: true });
    notify(undefined);
    known.current.onChange(read, { isReplacement: known.current.doc.length > 0, fileName: file.name });
  };
  // Caught on the way down, before CodeMirror reads the file as UTF-8.
  const takeFile = (event: Event, transfer: DataTransfer | null) => {
    if (!transfer?.files[0] || transfer.types.includes("text/html")) return;
    event.preventDefault();
    event.stopPropagation();
    open(transfer.files[0]);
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
        {props.openFolder && (
          <button type="button" class="quiet" onClick={props.openFolder}>
            Open folder
          </button>
        )}
        <input
          ref={picker}
          type="file"
          multiple={props.openFolder !== undefined}
          hidden
          onChange={({ currentTarget }) => {
            if (currentTarget.files?.[0]) open(currentTarget.files[0]);
            currentTarget.value = "";
          }}
        />
      </div>
      <div class="editor-text" ref={host} />
      {firstIssue && (
        <button type="button" class="editor-issue" onClick={() => goToIssue(view.current, firstIssue.issue)}>
          Line {firstIssue.issue.line}: {firstIssue.issue.message}
          {firstIssue.others > 0 && ` (and ${numeral(firstIssue.others)} more)`}
        </button>
      )}
    </div>
  );
}
