import { useReducer } from "preact/hooks";
import { overviewOf, SUMMARY_STYLE } from "../../worker/core/class/index.ts";
import { count } from "../../worker/core/puzzle/index.ts";
import { Notices } from "../shared/notices.tsx";
import { showPage } from "../shared/page.tsx";
import { pickedIn } from "../shared/picked-files.ts";
import "./class.css";
import { Results } from "./results.tsx";
import { Returning } from "./returning.tsx";
import { ClassSession } from "./session.ts";
import { Setup, takeFiles, Welcome } from "./setup.tsx";

const session = new ClassSession();

function Status() {
  const { run, rows, isGrading, finished } = session;
  const total = run?.roll.students.length ?? 0;
  const flagged = rows.filter(({ flags }) => flags.length > 0).length;
  return (
    <div class={run ? "card bar class-status" : "unseen"}>
      <p role="status" class="summary grow">
        {run && finished && (
          <>
            <strong>Done.</strong> {overviewOf(rows, run.settings)}{" "}
            {flagged > 0 && `Look at the ${count(flagged, "flagged row")} before you return the grades.`}
          </>
        )}
        {run && !finished && (
          <>
            <strong>{isGrading ? "Grading…" : "Stopped."}</strong> {rows.length} of {count(total, "student")} so far.
            {!isGrading && " Press “Grade the class” to go on."}
          </>
        )}
      </p>
      {run && !finished && <progress aria-label="Progress" value={rows.length} max={total} />}
      {isGrading && !finished && (
        <button type="button" onClick={() => session.stop()}>
          Stop
        </button>
      )}
    </div>
  );
}

function App() {
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  session.onChange = () => redraw(undefined);
  const { run } = session;

  if (session.isInOtherTab)
    return (
      <main class="card stack">
        <p role="status">
          This page is now open in another tab. Only one tab works on a class, so that no score is lost.
        </p>
        <p>
          <button type="button" class="primary" onClick={() => session.restore()}>
            Go on in this tab
          </button>
        </p>
      </main>
    );

  return (
    <main class="stack">
      <div class="class-top">
        <Setup session={session} />
        {run ? <Returning session={session} run={run} /> : <Welcome session={session} />}
      </div>
      <Status />
      {run && <Results session={session} run={run} />}
      <Notices />
    </main>
  );
}

// The whole page takes a drop.
const showDrag = (isOver: boolean) => document.body.classList.toggle("is-over", isOver);
window.ondragleave = ({ relatedTarget }) => void showDrag(relatedTarget !== null);
window.ondragover = (event) => {
  if (showDrag(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
};
window.ondrop = (event) => {
  showDrag(false);
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  takeFiles(session, pickedIn(event.dataTransfer));
};

const summaryStyle = new CSSStyleSheet();
summaryStyle.replaceSync(SUMMARY_STYLE);
document.adoptedStyleSheets = [summaryStyle];
session.restore().then(() => showPage("/class", <App />));
