import * as commands from "@codemirror/commands";
import type { Diagnostic } from "@codemirror/lint";
import { Annotation, Compartment } from "@codemirror/state";
import {
  type Command,
  EditorView,
  highlightSpecialChars,
  highlightTrailingWhitespace,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { Doc } from "./doc.ts";

export interface EditorIssue {
  line: number;
  column: number;
  message: string;
  code?: string;
  /** Of the underline. Without it, one word is underlined. */
  length?: number;
}

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5", scrollbarWidth: "thin" },
  ".cm-content": { caretColor: "var(--ink)", padding: "6px 0" },
  ".cm-gutters": { background: "var(--card)", color: "var(--soft)", border: "none", paddingLeft: "4px" },
  ".cm-placeholder": { color: "var(--soft)" },
  ".cm-specialChar": { color: "var(--bad)" },
  '.cm-specialChar[title$="zero width no-break space"]': { color: "var(--soft)" },
  ".cm-trailingSpace": { background: "var(--bad-wash)", borderBottom: "1px dotted var(--bad)" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    background: "var(--bad-wash)",
    textDecoration: "underline wavy var(--bad)",
  },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--edge)", maxWidth: "min(30rem, 90vw)" },
});

/** Deletes the selection, or else the character on one side of the cursor. */
const erase =
  (side: "before" | "after"): Command =>
  (view) => {
    const { main } = view.state.selection;
    const { from, to } = main.empty ? main.extend(view.moveByChar(main, side === "after").head) : main;
    view.dispatch({ changes: { from, to }, scrollIntoView: true, userEvent: "delete" });
    return true;
  };

/**
 * The keys that the browser gets wrong when only some lines are drawn. CodeMirror's `standardKeymap` indents code,
 * and so brings its parser: a tenth of the verifier's first load. An editor of code adds it as an extension.
 */
const KEYS = keymap.of([
  { key: "Mod-a", run: commands.selectAll },
  { key: "Mod-Home", mac: "Cmd-ArrowUp", run: commands.cursorDocStart, shift: commands.selectDocStart },
  { key: "Mod-End", mac: "Cmd-ArrowDown", run: commands.cursorDocEnd, shift: commands.selectDocEnd },
  { key: "PageUp", run: commands.cursorPageUp, shift: commands.selectPageUp },
  { key: "PageDown", run: commands.cursorPageDown, shift: commands.selectPageDown },
  { key: "Enter", run: commands.insertNewline, shift: commands.insertNewline },
  { key: "Backspace", run: erase("before"), shift: erase("before") },
  { key: "Delete", run: erase("after") },
  { key: "Mod-Backspace", mac: "Alt-Backspace", run: commands.deleteGroupBackward },
  { key: "Mod-Delete", mac: "Alt-Delete", run: commands.deleteGroupForward },
  ...commands.historyKeymap,
]);

interface ViewOptions {
  label: string;
  hint: string;
  /** Called for the user's edits, and not for `setText`. */
  onEdit(update: ViewUpdate): void;
}

/** Holds the extensions that a page adds. */
export const extras = new Compartment();
const setByPage = Annotation.define<true>();

/** In a shadow root CodeMirror adopts its styles instead of writing a <style>, which our policy would refuse. */
export function createView(host: HTMLElement, { label, hint, onEdit }: ViewOptions): EditorView {
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({
    parent: root,
    root,
    extensions: [
      extras.of([]),
      THEME,
      lineNumbers(),
      commands.history(),
      placeholder(hint),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u2000-\u200a\u202f\u3000]/ }),
      highlightTrailingWhitespace(),
      KEYS,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const { docChanged, transactions, state, startState, view } = update;
        if (docChanged && !transactions.some((transaction) => transaction.annotation(setByPage))) onEdit(update);
        // After a paste of many lines, their starts say more than the end of the last.
        if (Math.abs(state.doc.lines - startState.doc.lines) > 1)
          requestAnimationFrame(() => view.scrollDOM.scrollTo({ left: 0 }));
      }),
    ],
  });
}

export function setText(view: EditorView, doc: Doc): void {
  const changes = { from: 0, to: view.state.doc.length, insert: doc };
  view.dispatch({ changes, selection: { anchor: 0 }, annotations: setByPage.of(true) });
  // Not `scrollIntoView`, which would move the whole page.
  view.scrollDOM.scrollTo(0, 0);
}

/** Whether more than half of the text was removed at once. A key that deletes the only character does not count. */
export function isReplacement({ changes, startState }: ViewUpdate): boolean {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  // Text that is typed over a selection is reported without the ends that it shares with it.
  removed = Math.max(removed, startState.selection.main.to - startState.selection.main.from);
  return removed > 1 && removed > changes.length / 2;
}

function select(view: EditorView, { from, to }: { from: number; to: number }): void {
  view.dom.scrollIntoView({ block: "nearest" });
  // The head is at the start, so that the start of a long line is what comes into view.
  view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
  view.focus();
}

export function goToLine(view: EditorView | undefined, line: number): void {
  if (view) select(view, view.state.doc.line(Math.min(line, view.state.doc.lines)));
}

export function goToIssue(view: EditorView | undefined, issue: EditorIssue): void {
  if (view) select(view, diagnosticOf(view.state.doc, issue));
}

let lint: Promise<typeof import("@codemirror/lint") | undefined> | undefined;

/** The code for this is fetched at the first issue, to keep the first load small. The message shows without it. */
export async function underline(view: EditorView, issues: EditorIssue[]): Promise<void> {
  if (issues.length > 0) lint ??= import("@codemirror/lint").catch(() => undefined);
  const loaded = await lint;
  const diagnostics = issues.map((issue) => diagnosticOf(view.state.doc, issue));
  if (loaded) view.dispatch(loaded.setDiagnostics(view.state, diagnostics));
}

/** Underlines the word at the issue's column, or the last character if the line ends too soon. */
function diagnosticOf(doc: Doc, issue: EditorIssue): Diagnostic {
  const { from, text } = doc.line(Math.min(issue.line, doc.lines));
  const start = Math.max(0, Math.min(issue.column, text.length) - 1);
  const word = issue.code === "row-length" ? /^[^|]+/ : /^[^\s;|]+/;
  const length = issue.length ?? word.exec(text.slice(start, start + 200))?.[0].length ?? Math.min(1, text.length);
  return { from: from + start, to: from + start + length, severity: "error", message: issue.message };
}
