// Colours, indentation and keys for code. It is loaded after the page is shown.
import { indentLess, indentMore, standardKeymap, toggleComment } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { PageLanguage } from "../work.ts";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "light-dark(#9a3412, #f7a877)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], color: "light-dark(#7c3aa0, #d7aef2)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.definition(tags.variableName)],
    color: "light-dark(#1d5a9e, #93c2f5)",
  },
  { tag: tags.function(tags.definition(tags.variableName)), color: "light-dark(#1d5a9e, #93c2f5)", fontWeight: "600" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
]);

/** Tab indents once the student has clicked or typed here. Before that, and after Escape, it moves the focus on. */
function tabWhileEditing(): Extension {
  let isEditing = false;
  return [
    EditorView.domEventObservers({
      mousedown() {
        isEditing = true;
      },
      keydown({ key }) {
        if (key !== "Tab" && key !== "Shift") isEditing = key !== "Escape";
      },
      blur() {
        isEditing = false;
      },
    }),
    keymap.of([
      { key: "Tab", run: (view) => isEditing && indentMore(view), shift: (view) => isEditing && indentLess(view) },
    ]),
  ];
}

/** Left to itself, Chromium copies the colour of the replaced text into an inline style, which our policy refuses. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const GRAMMARS: Record<PageLanguage, () => Promise<Extension>> = {
  python: async () => [(await import("@codemirror/lang-python")).pythonLanguage, indentUnit.of("    ")],
  // A tokenizer, since the full grammar would take the first load past its budget.
  javascript: async () => [
    StreamLanguage.define((await import("@codemirror/legacy-modes/mode/javascript")).javascript),
    indentUnit.of("  "),
  ],
};

export const codeSupport = async (language: PageLanguage): Promise<Extension> => [
  await GRAMMARS[language](),
  syntaxHighlighting(COLOURS),
  indentOnInput(),
  bracketMatching(),
  tabWhileEditing(),
  typeOverSelection,
  keymap.of([...standardKeymap, { key: "Mod-/", run: toggleComment }]),
];
