import type { Extension } from "@codemirror/state";
import { useEffect, useMemo, useState } from "preact/hooks";
import { parseNotebook } from "../../../worker/core/grade/function/index.ts";
import { type Doc, docOf, stringOf } from "../../shared/editor/doc.ts";
import { type Edit, Editor } from "../../shared/editor/editor.tsx";
import type { EditorIssue } from "../../shared/editor/view.ts";
import type { Workspace } from "../../shared/work/workspace.ts";
import type { Language } from "../grading/job.ts";
import { LANGUAGES, type Work } from "../work.ts";
import { errorPlaceIn } from "./error-place.ts";
import { recognise } from "./recognise.ts";

/** Undefined if the page does not run it. */
export const languageCalled = (name?: string) =>
  (Object.keys(LANGUAGES) as Language[]).find((language) => LANGUAGES[language] === name);

function issuesIn(program: Doc, log: string): EditorIssue[] {
  const place = errorPlaceIn(log);
  if (!place) return [];
  const { number, text } = program.line(Math.min(place.line, program.lines));
  const column = text.length - text.trimStart().length + 1;
  return [{ line: number, column, length: text.trim().length, message: place.message ?? "The program stopped here." }];
}

/** The code cells, as the command takes them. */
async function codeInNotebook(text: Doc): Promise<Doc> {
  const notebook = parseNotebook(stringOf(text));
  return notebook ? docOf(notebook.code) : text;
}

interface ProgramEditorProps {
  workspace: Workspace<Work>;
  /** The log of a run of this very program that went wrong, or "". */
  errorLog: string;
}

export function ProgramEditor({ workspace, errorLog }: ProgramEditorProps) {
  const { program, language } = workspace.work;
  const [support, setSupport] = useState<Extension>();
  useEffect(() => {
    import("./code-support.ts")
      .then(({ codeSupport }) => codeSupport(language))
      .then((loaded) => workspace.work.language === language && setSupport(loaded))
      // The editor works without it.
      .catch(() => {});
  }, [language]);
  const issues = useMemo(() => issuesIn(program, errorLog), [errorLog]);

  const onChange = async (text: Doc, { isReplacement, fileName, pasted }: Edit) => {
    const program = fileName?.endsWith(".ipynb") ? await codeInNotebook(text) : text;
    const isWhole = isReplacement || fileName !== undefined || pasted?.length === program.length;
    const found = isWhole ? languageCalled(recognise(stringOf(program), fileName)?.name) : undefined;
    const change = { program, language: found ?? language };
    if (isReplacement) workspace.replace(change, fileName && `Opened ${fileName}.`);
    else workspace.edit(change);
  };
  return (
    <Editor
      label="Program"
      hint="Write or paste a program, or only a function that slides"
      aside={<span class="for-keyboard">Esc and then Tab leaves the editor</span>}
      doc={program}
      onChange={onChange}
      issues={issues}
      extensions={support}
    />
  );
}
