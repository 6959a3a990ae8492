// The class's summary, and what opens from it: a student's code beside their feedback, and the form that sets a score.
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type ClassRun,
  drawSummary,
  type GradebookRow,
  type Override,
  onlyMistakeIn,
  parseScore,
  readWork,
  type Scored,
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

function Dialog({ title, isWide, tools, onClose, children }: DialogProps) {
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
  /** With no score, to remove it. */
  onSet(score?: string, reason?: string): void;
}

function ScoreForm({ points, given, onSet }: ScoreFormProps) {
  const [earned, setEarned] = useState(given ? String(pointsFor(given.score, points)) : "");
  const [reason, setReason] = useState(given?.reason ?? "");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const score = earned.includes("/") ? earned.trim() : `${earned.trim()}/${points}`;
    if (parseScore(score) === undefined)
      return setProblem(`Give a number from 0 to ${points}, with no mark for thousands.`);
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
      {given && (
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

interface RunProps {
  session: ClassSession;
  run: ClassRun;
}

function StudentView({ session, run, row }: RunProps & { row: GradebookRow }) {
  const { points } = run.settings;
  const { report, score, override, setAside, flags } = row;
  const own = override?.mistake ? setAside : (override ?? setAside);
  return (
    <>
      <p class="summary" aria-live="polite">
        <strong>{score === undefined ? "No score" : `${pointsFor(score, points)} of ${points} points`}</strong>{" "}
        {report && headline(report)} {report?.function?.description}
      </p>
      {flags.map((flag) => (
        <p key={flag} class="warn">
          {asSentence(flag)}
        </p>
      ))}
      <ScoreForm points={points} given={own} onSet={(given, why) => session.setScore(row, given, why)} />
      <div class="class-work">
        <Code run={run} row={row} />
        {report && <FeedbackCard feedback={feedbackOf(report, NOTES)} />}
      </div>
    </>
  );
}

/** A score that is not for one student's work. */
interface Question {
  whose: Scored;
  title: string;
  about: string;
  given?: Override;
}

function Absent({ run, ask }: { run: ClassRun; ask(question: Question): void }) {
  const { points } = run.settings;
  const about = "The score goes into upload.csv. If their work comes later, the score is set aside.";
  const buttons = run.absent().map(({ id, name }) => {
    const title = reveal(`${name} (${id})`);
    const given = run.overrides.forAbsent(id);
    return (
      <button
        key={id}
        type="button"
        class="class-absent"
        onClick={() => ask({ whose: { absentId: id }, title, about, given })}
      >
        {title}
        {given && `: ${pointsFor(given.score, points)} of ${points}, ${reveal(given.reason)}`}
      </button>
    );
  });
  if (buttons.length === 0) return null;
  return (
    <section class="card stack">
      <h2>Handed in nothing</h2>
      <p class="soft">They keep the grade that the sheet has. To give another, press a name.</p>
      <div class="bar">{buttons}</div>
    </section>
  );
}

export function Results({ session, run }: RunProps) {
  const [entry, setEntry] = useState<string>();
  const [question, setQuestion] = useState<Question>();
  const { rows } = session;
  const { points } = run.settings;
  const at = rows.findIndex(({ student }) => student.entry === entry);

  const summary = drawSummary<ComponentChild>(rows, points, {
    element: h,
    nameOf: ({ student, name }) => (
      <button key={student.entry} type="button" class="class-name" onClick={() => setEntry(student.entry)}>
        {reveal(name)}
      </button>
    ),
    toolFor({ label: title, mistake = "" }) {
      const given = run.overrides.forMistake(mistake);
      const withOnlyThis = rows.filter(({ report }) => onlyMistakeIn(report)?.id === mistake).length;
      const about = `One score for everyone whose only named mistake this is: ${count(withOnlyThis, "student")} now. A score that you set for one student wins over it.`;
      return (
        <button type="button" onClick={() => setQuestion({ whose: { mistake }, title, about, given })}>
          {given ? `Set to ${pointsFor(given.score, points)} of ${points}: change` : "Set one score"}
          <span class="unseen"> for {mistake}</span>
        </button>
      );
    },
  });
  return (
    <>
      {summary}
      <Absent run={run} ask={setQuestion} />
      {at >= 0 && (
        <Dialog
          title={reveal(rows[at].name)}
          isWide
          onClose={() => setEntry(undefined)}
          tools={[-1, 1].map((step) => (
            <button
              key={step}
              type="button"
              onClick={() => setEntry(rows.at((at + step) % rows.length)?.student.entry)}
            >
              {step < 0 ? "Previous" : "Next"}
            </button>
          ))}
        >
          <StudentView key={entry} session={session} run={run} row={rows[at]} />
        </Dialog>
      )}
      {question && (
        <Dialog title={question.title} onClose={() => setQuestion(undefined)}>
          <p>{question.about}</p>
          <ScoreForm
            points={points}
            given={question.given}
            onSet={(score, reason) => {
              session.setScore(question.whose, score, reason);
              document.querySelector("dialog")?.close();
            }}
          />
        </Dialog>
      )}
    </>
  );
}
