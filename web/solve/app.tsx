import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { stringOf } from "../shared/editor/doc.ts";
import { Notices } from "../shared/notices.tsx";
import { lazy } from "../shared/page.tsx";
import { EarlierWork, StorageWarning } from "../shared/work/earlier-work.tsx";
import { useWork, type Workspace } from "../shared/work/workspace.ts";
import { languageCalled, OtherLanguage, ProgramEditor } from "./editor/program-editor.tsx";
import { recognise } from "./editor/recognise.ts";
import { Problem } from "./problem.tsx";
import { OwnCase } from "./results/own-case.tsx";
import { ProgressBar, StatusWords, type Words, wordsFor } from "./results/status.tsx";
import { isStale, type JobState, useJob } from "./use-job.ts";
import { BOARDS, LANGUAGES, starterFor, type Work, withSettings } from "./work.ts";

/** Anywhere on the page, and before the editor takes it for a new line. */
function useCtrlEnter(act: () => void): void {
  const latest = useRef(act);
  latest.current = act;
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target instanceof HTMLAnchorElement)
        return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) latest.current();
    };
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, []);
}

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <span class="choice">
      <label for={label}>{label}</label>
      <select id={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {Object.entries<string>(options).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}

function Toolbar({ workspace }: { workspace: Workspace<Work> }) {
  const { language, suite } = workspace.work;
  const choose = (settings: Partial<Work>) => workspace.edit(withSettings(workspace.work, settings));
  const reset = () => {
    const program = starterFor(workspace.work);
    if (!program.eq(workspace.work.program)) workspace.replace({ program }, "Back to the starter.");
  };
  return (
    <div class="bar toolbar">
      <div class="bar grow">
        <Choice label="Language" options={LANGUAGES} value={language} onChange={(language) => choose({ language })} />
        <Choice label="Boards" options={BOARDS} value={suite} onChange={(suite) => choose({ suite })} />
      </div>
      <div class="bar">
        <button type="button" title="Go back to the starter" onClick={reset}>
          Reset
        </button>
        <EarlierWork workspace={workspace} />
        <button type="button" onClick={() => workspace.share()}>
          Share link
        </button>
      </div>
    </div>
  );
}

const Graded = lazy(() => import("./results/graded.tsx"));
const NOT_GRADED: Words = { lead: "Not graded yet", rest: "It runs only when you ask." };
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

function logIn(state: JobState | undefined, work: Work): string | undefined {
  const result = state && !isStale(state, work) ? state.result : undefined;
  return result?.kind === "graded" ? result.report.log : result?.kind === "tried" ? result.trial.log : undefined;
}

export function App({ workspace }: { workspace: Workspace<Work> }) {
  const work = useWork(workspace);
  const grading = useJob();
  const trying = useJob();
  const gradeButton = useRef<HTMLButtonElement>(null);
  const [isTrying, setTrying] = useState(false);
  /** A language that the student has said the program is not in. */
  const [denied, setDenied] = useState<string>();

  const recognised = useMemo(() => recognise(stringOf(work.program)), [work.program]);
  const other = [denied, LANGUAGES[work.language]].includes(recognised?.name) ? undefined : recognised;
  const foreign = other && !languageCalled(other.name) ? other.name : undefined;

  const gradeAnyway = () => {
    setTrying(false);
    trying.clear();
    grading.start(workspace.work, { kind: "grade", suite: workspace.work.suite });
  };
  const grade = () => (foreign ? document.querySelector<HTMLElement>(".advice")?.focus() : gradeAnyway());
  useCtrlEnter(grade);
  const gradeOnFourByFour = () => {
    workspace.edit({ suite: "4x4" });
    gradeButton.current?.focus();
    grade();
  };
  const stop = () => {
    grading.stop();
    trying.stop();
    gradeButton.current?.focus();
  };

  const { state } = grading;
  const stale = state !== undefined && isStale(state, work);
  const report = state?.result?.kind === "graded" && !foreign ? state.result.report : undefined;
  const words = foreign
    ? { tone: "warn", lead: "Not graded", rest: `${foreign} does not run on this page.` }
    : state
      ? wordsFor(state)
      : NOT_GRADED;

  return (
    <main class="solve">
      <Problem work={work} />
      <div class="stack desk">
        <StorageWarning workspace={workspace} />
        <Toolbar workspace={workspace} />
        <ProgramEditor workspace={workspace} errorLog={logIn(state, work) || logIn(trying.state, work) || ""} />
        <div class="bar grade-bar">
          <button ref={gradeButton} type="button" class="primary" aria-keyshortcuts="Control+Enter" onClick={grade}>
            Grade
            <span class="for-keyboard" aria-hidden="true">
              {IS_APPLE ? "⌘" : "Ctrl"}+Enter
            </span>
          </button>
          <button type="button" aria-expanded={isTrying} onClick={() => setTrying(!isTrying)}>
            Try one case
          </button>
          {(state?.progress || trying.state?.progress) && (
            <button type="button" onClick={stop}>
              Stop
            </button>
          )}
          <p class="summary" role="status">
            <StatusWords words={words} isStale={stale && !foreign} />
          </p>
        </div>
        {state?.progress && <ProgressBar progress={state.progress} />}
        <OwnCase work={work} job={trying} report={report} hidden={!isTrying} />
        {other && (
          <OtherLanguage
            workspace={workspace}
            found={other}
            gradeAnyway={() => {
              setDenied(other.name);
              gradeAnyway();
            }}
          />
        )}
        {!state && !other && (
          <p class="soft">
            Already have a function, such as <code>merge(line)</code> or <code>move(board, direction)</code>? Paste only
            that, in place of the starter. It is found and called for you.
          </p>
        )}
        {report && (
          <section class={stale ? "stack result stale" : "stack result"} aria-label="Result">
            <Graded report={report} gradeOnFourByFour={gradeOnFourByFour} />
          </section>
        )}
      </div>
      <Notices />
    </main>
  );
}
