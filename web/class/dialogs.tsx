// One student's code beside their feedback, and the form that sets a score.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type ClassRun,
  type GradebookRow,
  type Override,
  parseScore,
  readWork,
} from "../../worker/core/class/index.ts";
import { type Files, messageOf } from "../../worker/core/files/index.ts";
import { decodeSource, languageOf, projectOf } from "../../worker/core/grade/index.ts";
import { count, reveal, sniff, whyNotText } from "../../worker/core/puzzle/index.ts";
import { feedbackOf, headline, pointsFor } from "../../worker/core/report/index.ts";
import { NOTES } from "../../worker/core/report/messages/index.ts";
import { FeedbackCard } from "../shared/feedback.tsx";
import { asSentence } from "./returning.tsx";
import type { ClassSession } from "./session.ts";

const MAX_SHOWN_BYTES = 100_000;
const MAX_SHOWN_LINES = 2000;

interface DialogProps {
  title: string;
  isWide?: boolean;
  tools?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, tools, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // It is closed, and not only removed, so that the browser gives the focus back.
  return (
    <dialog
      ref={dialog}
      class={isWide ? "class-dialog is-wide" : "class-dialog"}
      aria-labelledby="dialog-title"
      onClose={onClose}
    >
      <div class="bar">
        <h2 id="dialog-title" class="grow">
          {title}
        </h2>
        {tools}
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

interface ScoreFormProps {
  points: number;
  /** What the form starts with. */
  given?: Override;
  canRemove: boolean;
  /** With no score, to remove it. */
  onSet(score?: string, reason?: string): void;
}

export function ScoreForm({ points, given, canRemove, onSet }: ScoreFormProps) {
  const [earned, setEarned] = useState(given ? String(pointsFor(given.score, points)) : "");
  const [reason, setReason] = useState(given?.reason ?? "");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const score = earned.includes("/") ? earned.trim() : `${earned.trim()}/${points}`;
    if (parseScore(score) === undefined) return setProblem(`Give a number from 0 to ${points}.`);
    if (!reason.trim()) return setProblem("Give a reason, which the student will see.");
    setProblem("");
    return onSet(score, reason);
  };
  return (
    <form class="class-fields class-score" onSubmit={submit}>
      <div>
        <label for="earned">Your score, of {points}</label>
        <input
          id="earned"
          type="text"
          size={6}
          inputMode="decimal"
          value={earned}
          onInput={(event) => setEarned(event.currentTarget.value)}
        />
      </div>
      <div class="grow">
        <label for="reason">Reason, which the student sees</label>
        <input id="reason" type="text" value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </div>
      <button type="submit" class="primary">
        Set the score
      </button>
      {canRemove && (
        <button type="button" onClick={() => onSet()}>
          Remove it
        </button>
      )}
      {problem && (
        <p role="alert" class="class-problem">
          {problem}
        </p>
      )}
    </form>
  );
}

function Source({ content }: { content: Uint8Array }) {
  const text = decodeSource(content.subarray(0, MAX_SHOWN_BYTES));
  if (whyNotText(sniff(content)) || text.includes("\0")) return <p class="soft">This file is not text.</p>;
  const lines = text.trimEnd().split(/\r\n?|\n/);
  return (
    <>
      <pre class="class-code">
        {lines.slice(0, MAX_SHOWN_LINES).map((line, at) => (
          <span key={at}>{`${line}\n`}</span>
        ))}
      </pre>
      {(content.length > MAX_SHOWN_BYTES || lines.length > MAX_SHOWN_LINES) && (
        <p class="soft">The rest is too long to show.</p>
      )}
    </>
  );
}

function Code({ run, row }: { run: ClassRun; row: GradebookRow }) {
  const [files, setFiles] = useState<Files | string>("reading the files");
  const [chosen, setChosen] = useState<string>();
  useEffect(() => {
    // A project also has the code of a notebook, as a file of its own.
    readWork(row.student, run.settings)
      .then((work) => setFiles(projectOf(work.files).files))
      .catch((error) => setFiles(messageOf(error)));
  }, [run, row.student]);
  if (typeof files === "string") return <p class="soft">{asSentence(files)}</p>;

  const paths = [...files.keys()];
  const graded = row.report?.function?.file;
  const path = chosen ?? paths.find((one) => graded && one.endsWith(graded)) ?? paths.find(languageOf) ?? paths[0];
  const content = files.get(path);
  return (
    <div class="stack">
      {paths.length > 1 ? (
        <label>
          {count(paths.length, "file")}
          <select value={path} onInput={(event) => setChosen(event.currentTarget.value)}>
            {paths.map((one) => (
              <option key={one} value={one}>
                {reveal(one)}
              </option>
            ))}
          </select>
        </label>
      ) : (
        <h3>{reveal(path ?? "No files")}</h3>
      )}
      {content && <Source content={content} />}
    </div>
  );
}

export function StudentView({ session, run, row }: { session: ClassSession; run: ClassRun; row: GradebookRow }) {
  const { points } = run.settings;
  const { report, reason, score, override, setAside, flags } = row;
  const own = override?.mistake ? setAside : (override ?? setAside);
  return (
    <>
      <p class="summary" aria-live="polite">
        <strong>{score === undefined ? "No score" : `${pointsFor(score, points)} of ${points} points`}</strong>{" "}
        {report ? headline(report) : `Not graded: ${reason}.`} {report?.function?.description}
      </p>
      {flags
        .filter((flag) => !flag.startsWith("not graded"))
        .map((flag) => (
          <p key={flag} class="warn">
            {asSentence(flag)}
          </p>
        ))}
      <ScoreForm
        points={points}
        given={own}
        canRemove={Boolean(own)}
        onSet={(given, why) => session.setScore(row, given, why)}
      />
      <div class="class-work">
        <Code run={run} row={row} />
        {report && <FeedbackCard feedback={feedbackOf(report, NOTES)} />}
      </div>
    </>
  );
}
