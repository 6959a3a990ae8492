import { useEffect, useReducer, useState } from "preact/hooks";
import { type ClassSummary, summaryOf } from "../../worker/core/class/index.ts";
import { count } from "../../worker/core/puzzle/index.ts";
import { Notices } from "../shared/notices.tsx";
import { filesDropped } from "./picking.ts";
import { Results } from "./results.tsx";
import { Returning } from "./returning.tsx";
import type { ClassSession } from "./session.ts";
import { Setup, takeFiles, Welcome } from "./setup.tsx";

/** The whole page takes a drop. Returns whether files are being dragged over it. */
function useDrops(session: ClassSession): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    window.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    };
    window.ondragleave = ({ relatedTarget }) => setOver(relatedTarget !== null);
    window.ondrop = (event) => {
      setOver(false);
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      filesDropped(event.dataTransfer).then(
        (files) => takeFiles(session, files),
        (error) => session.pickDownload(() => Promise.reject(error)),
      );
    };
  }, [session]);
  return isOver;
}

function Status({ session, overview }: { session: ClassSession; overview?: ClassSummary["overview"] }) {
  const { run, rows, isGrading, finished } = session;
  const total = run?.roll.students.length ?? 0;
  const flagged = rows.filter(({ flags }) => flags.length > 0).length;
  return (
    <div class={run ? "card bar class-status" : "unseen"}>
      <p role="status" class="summary grow">
        {run && finished && (
          <>
            <strong>Done.</strong> {overview?.tally}. {overview?.findings}{" "}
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

export function App({ session }: { session: ClassSession }) {
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  session.onChange = () => redraw(undefined);
  const isOver = useDrops(session);
  const { run } = session;

  if (session.isInOtherTab)
    return (
      <main class="card stack class-elsewhere">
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

  const summary = run && summaryOf(session.rows, run.settings);
  return (
    <main class={isOver ? "stack class-page is-over" : "stack class-page"}>
      <div class="class-top">
        <Setup session={session} />
        {run ? <Returning session={session} run={run} /> : <Welcome session={session} />}
      </div>
      <Status session={session} overview={summary?.overview} />
      {run && summary && <Results session={session} run={run} summary={summary} />}
      <Notices />
    </main>
  );
}
