import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Graded, Tried } from "../../worker/core/grade/index.ts";
import { stringOf } from "../shared/editor/doc.ts";
import { runJob } from "../shared/grading/client.ts";
import { Notices } from "../shared/notices.tsx";
import { lazy, showPage } from "../shared/page.tsx";
import { type Status, StatusWords } from "../shared/result.tsx";
import { EarlierWork, StorageWarning } from "../shared/work/earlier-work.tsx";
import { openWorkspace, useWork, type Workspace } from "../shared/work/workspace.ts";
import { languageCalled, OtherLanguage, ProgramEditor } from "./editor/program-editor.tsx";
import { recognise } from "./editor/recognise.ts";
import { ProjectOr } from "./game/project.tsx";
import { Problem } from "./problem.tsx";
import { logOf, ProgressBar, statusOf } from "./results/status.tsx";
import { isStale, useJob } from "./use-job.ts";
import { BOARDS, type HandedIn, LANGUAGES, SOLVE, starterFor, type Work, withSettings } from "./work.ts";
import "./solve.css";

const Result = lazy(() => import("./results/graded.tsx"));
const OwnCase = lazy(() => import("./results/own-case.tsx"));
const NOT_GRADED: Status = { lead: "Not graded yet", rest: "It runs only when you ask." };
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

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

/** Does nothing if it starts in the upper half of the window already. */
function bringIntoView(element: HTMLElement | null, block: ScrollLogicalPosition): void {
  const top = element?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top >= innerHeight / 2) element?.scrollIntoView({ block });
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

function App({ workspace }: { workspace: Workspace<Work> }) {
  const [project, setProject] = useState<HandedIn["project"]>();
  const work = { ...useWork(workspace), project };
  const grading = useJob<Graded>();
  const trying = useJob<Tried>();
  const { state } = grading;
  const gradeButton = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLElement>(null);
  const showResult = () => bringIntoView(panel.current, "start");
  const stage = state && (state.progress ? "running" : "ended");
  const showsMoves = state?.progress?.step === "playing";
  useEffect(() => stage && bringIntoView(panel.current, stage === "ended" ? "start" : "nearest"), [stage, showsMoves]);
  const [isTrying, setTrying] = useState(false);
  const [typed, setTyped] = useState<string>();
  /** A language that the student has said the program is not in. */
  const [denied, setDenied] = useState<string>();

  const recognised = useMemo(() => recognise(stringOf(work.program)), [work.program]);
  const other = project || [denied, LANGUAGES[work.language]].includes(recognised?.name) ? undefined : recognised;
  const foreign = other && !languageCalled(other.name) ? other.name : undefined;

  const gradeAnyway = () => {
    setTrying(false);
    trying.clear();
    const { suite } = workspace.work;
    grading.start({ ...workspace.work, project }, (files, watcher) =>
      runJob({ files, task: { kind: "any" }, suite }, watcher),
    );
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

  const report = state?.result && "report" in state.result && !foreign ? state.result.report : undefined;
  const status: Status | undefined = foreign
    ? { tone: "warn", lead: "Not graded", rest: `${foreign} does not run on this page.` }
    : state && statusOf(state, work);
  const errorLog = [state, trying.state].map((one) => one && !isStale(one, work) && logOf(one)).find(Boolean) || "";

  return (
    <main class="solve">
      <Problem work={work} hasRun={state !== undefined} />
      <div class="stack desk">
        <StorageWarning workspace={workspace} />
        <ProjectOr project={project} onChange={setProject}>
          {(openFolder) => (
            <>
              <Toolbar workspace={workspace} />
              <ProgramEditor workspace={workspace} errorLog={project ? "" : errorLog} openFolder={openFolder} />
            </>
          )}
        </ProjectOr>
        <div class="bar grade-bar">
          <button ref={gradeButton} type="button" class="primary" aria-keyshortcuts="Control+Enter" onClick={grade}>
            Grade
            <span class="for-keyboard" aria-hidden="true">
              {IS_APPLE ? "⌘" : "Ctrl"}+Enter
            </span>
          </button>
          {!project && (
            <button type="button" aria-expanded={isTrying} onClick={() => setTrying(!isTrying)}>
              Try one case
            </button>
          )}
          {(state?.progress || trying.state?.progress) && (
            <button type="button" onClick={stop}>
              Stop
            </button>
          )}
        </div>
        {isTrying && !project && <OwnCase work={work} job={trying} report={report} typed={typed} onType={setTyped} />}
        {!state && !other && !isTrying && !project && (
          <p class="soft">
            Have only a function, such as <code>merge(line)</code>, or a whole game? Paste it in place of the starter,
            or open its file, folder or zip.
          </p>
        )}
      </div>
      <section ref={panel} class={status || other ? "stack result" : "result idle"} aria-label="Result">
        <p class="summary" role="status">
          <StatusWords {...(status ?? NOT_GRADED)} />
        </p>
        {state?.progress && <ProgressBar progress={state.progress} />}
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
        {report && (
          <div class={state?.progress || status?.isStale ? "stack stale" : "stack"}>
            <Result
              report={report}
              isOutdated={!!state?.progress}
              gradeOnFourByFour={gradeOnFourByFour}
              onShown={showResult}
            />
          </div>
        )}
      </section>
      <Notices />
    </main>
  );
}

openWorkspace(SOLVE).then((workspace) => showPage("/solve", <App workspace={workspace} />));
