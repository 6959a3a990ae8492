import type { Extension } from "@codemirror/state";
import { useEffect, useMemo, useState } from "preact/hooks";
import { cut } from "../../../worker/core/puzzle/index.ts";
import { type Doc, stringOf } from "../../shared/editor/doc.ts";
import { Editor, type EditorChange } from "../../shared/editor/editor.tsx";
import type { EditorIssue } from "../../shared/editor/view.ts";
import type { Workspace } from "../../shared/work/workspace.ts";
import { LANGUAGES, type PageLanguage, starterFor, type Work } from "../work.ts";
import { type KnownLanguage, recognise } from "./recognise.ts";

const MAX_MESSAGE_LENGTH = 200;
const FRAME = /^ *File "solution\.py", line (\d+)|\bsolution\.(?:js|py):(\d+)/gm;
const ERROR = /^(Uncaught |[\w.]*(Error|Exception|Iteration)\b)/;

/** The innermost of the program's own lines in a log. A traceback has it last, and "solution.js:4" first. */
export function errorPlaceIn(log: string, lineCount = Infinity): { line: number; message?: string } | undefined {
  const frames = [...log.matchAll(FRAME)].filter(([, traced, named]) => Number(traced ?? named) <= lineCount);
  const line = Number(frames.find(([, , named]) => named)?.[2] ?? frames.at(-1)?.[1]);
  const message = log.split("\n").findLast((line) => ERROR.test(line));
  return line > 0 ? { line, message: message && cut(message, MAX_MESSAGE_LENGTH) } : undefined;
}

/** Undefined if the page does not run it. */
export const languageCalled = (name?: string) =>
  (Object.keys(LANGUAGES) as PageLanguage[]).find((language) => LANGUAGES[language] === name);

function issuesIn(program: Doc, log: string): EditorIssue[] {
  const place = errorPlaceIn(log, program.lines);
  if (!place) return [];
  const { number, text } = program.line(place.line);
  const column = text.length - text.trimStart().length + 1;
  return [{ line: number, column, length: text.trim().length, message: place.message ?? "The program stopped here." }];
}

interface ProgramEditorProps {
  workspace: Workspace<Work>;
  /** The log of a run of this very program that went wrong, or "". */
  errorLog: string;
  openFolder(): void;
}

export function ProgramEditor({ workspace, errorLog, openFolder }: ProgramEditorProps) {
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

  const onChange = async (text: Doc, { isReplacement, fileName, pasted }: EditorChange) => {
    const program = fileName?.endsWith(".ipynb") ? (await import("./notebook.ts")).codeIn(text) : text;
    const isWhole = isReplacement || fileName !== undefined || pasted?.length === program.length;
    const found = isWhole ? languageCalled(recognise(stringOf(program), fileName)?.name) : undefined;
    const change = { program, language: found ?? language };
    if (isReplacement) workspace.replace(change, fileName && `Opened ${fileName}.`);
    else workspace.edit(change);
  };
  return (
    <Editor
      label="Program"
      hint="Write or paste a program, a whole game, or only a function that slides"
      aside={<span class="for-keyboard">Esc and then Tab leaves the editor</span>}
      openFolder={openFolder}
      doc={program}
      onChange={onChange}
      issues={issues}
      extensions={support}
    />
  );
}

interface OtherLanguageProps {
  workspace: Workspace<Work>;
  found: KnownLanguage;
  gradeAnyway(): void;
}

/** What to do with a text that is not in the chosen language. */
export function OtherLanguage({ workspace, found: { name, fileName }, gradeAnyway }: OtherLanguageProps) {
  const { work } = workspace;
  const chosen = LANGUAGES[work.language];
  const language = languageCalled(name);
  if (language) {
    const startAgain = () => workspace.replace({ program: starterFor(work) }, `Your ${name} is in Earlier work.`);
    return (
      <div class="card advice bar">
        <p class="grow">
          This looks like {name}, but {chosen} is chosen.
        </p>
        <button type="button" onClick={() => workspace.edit({ language })}>
          Switch to {name}
        </button>
        <button type="button" onClick={startAgain}>
          Start in {chosen}
        </button>
      </div>
    );
  }

  const suite = work.suite === "standard" ? "" : ` --suite ${work.suite}`;
  return (
    <div class="card advice stack" tabIndex={-1}>
      <h2>This looks like {name}</h2>
      <p>This page runs only Python and JavaScript. There are two other ways to be graded.</p>
      <p>
        <b>With the command.</b>{" "}
        {fileName
          ? `Save it as ${fileName}, and run:`
          : "Build it, and put the command that starts it after the dashes:"}
      </p>
      <pre>
        slide2048 grade{suite} {fileName ?? "-- ./my-program"}
      </pre>
      <p>
        <b>With nothing to install.</b> Open <a href="/">the verifier</a> and press Practice. Download the cases, run
        your program on them, and paste what it prints.
      </p>
      <p>
        <button type="button" class="quiet" onClick={gradeAnyway}>
          No, run it as {chosen}
        </button>
      </p>
    </div>
  );
}
