import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import type { Diagnostic } from "@codemirror/lint";
import {
  EditorView,
  highlightSpecialChars,
  highlightTrailingWhitespace,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Issue } from "../../../worker/core/puzzle/issue.ts";
import type { Doc } from "../state/doc.ts";

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5", scrollbarWidth: "thin" },
  ".cm-content": { caretColor: "var(--ink)", padding: "6px 0" },
  ".cm-gutters": { background: "var(--card)", color: "var(--soft)", border: "none", paddingLeft: "4px" },
  ".cm-placeholder": { color: "var(--soft)" },
  ".cm-specialChar": { color: "var(--bad)" },
  ".cm-trailingSpace": { background: "var(--bad-wash)", borderBottom: "1px dotted var(--bad)" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    background: "var(--bad-wash)",
    textDecoration: "underline wavy var(--bad)",
  },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--edge)", maxWidth: "min(30rem, 90vw)" },
});

interface ViewOptions {
  label: string;
  hint: string;
  onChange(doc: Doc): void;
}

/** In a shadow root CodeMirror adopts its styles instead of writing a <style>, which our policy would refuse. */
export function createView(host: HTMLElement, { label, hint, onChange }: ViewOptions): EditorView {
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({
    parent: root,
    root,
    extensions: [
      THEME,
      lineNumbers(),
      history(),
      placeholder(hint),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u2000-\u200a\u202f\u3000]/ }),
      highlightTrailingWhitespace(),
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, startState, view }) => {
        if (docChanged) onChange(state.doc);
        // After a paste of many lines, their starts say more than the end of the last.
        if (Math.abs(state.doc.lines - startState.doc.lines) > 1)
          requestAnimationFrame(() => view.scrollDOM.scrollTo({ left: 0 }));
      }),
    ],
  });
}

/** Underlines the word at the issue's column, or the last character if the line ends too soon. */
export function diagnosticOf(doc: Doc, issue: Issue): Diagnostic {
  const { from, text } = doc.line(Math.min(issue.line, doc.lines));
  const start = Math.max(0, Math.min(issue.column, text.length) - 1);
  const word = issue.code === "row-length" ? /^[^|]+/ : /^[^\s;|]+/;
  const length = word.exec(text.slice(start, start + 200))?.[0].length ?? Math.min(1, text.length);
  return { from: from + start, to: from + start + length, severity: "error", message: issue.message };
}
