// What summary.html shows, with each name as a way to the student's work.
import { useState } from "preact/hooks";
import {
  type Bar,
  type ClassRun,
  type ClassSummary,
  type GradebookRow,
  onlyMistakeIn,
  remarksOn,
  rounded,
  type Student,
} from "../../worker/core/class/index.ts";
import { count, reveal } from "../../worker/core/puzzle/index.ts";
import { pointsFor, VERDICT_WORDS } from "../../worker/core/report/index.ts";
import { Dialog, ScoreForm, StudentView } from "./dialogs.tsx";
import type { ClassSession } from "./session.ts";

/** A longer list opens with a click. */
const SHOWN_NAMES = 6;

type OpenRow = (student: Student) => void;

const Name = ({ row, open }: { row: GradebookRow; open: OpenRow }) => (
  <button type="button" class="class-name" onClick={() => open(row.student)}>
    {reveal(row.name)}
  </button>
);

function Names({ rows, open }: { rows: GradebookRow[]; open: OpenRow }) {
  const [isWhole, setWhole] = useState(false);
  const isLong = rows.length > SHOWN_NAMES;
  return (
    <div class="class-names">
      {isLong && (
        <button type="button" class="class-name" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Hide" : "Show"} {count(rows.length, "student")}
        </button>
      )}
      {(isWhole || !isLong) && rows.map((row) => <Name key={row.student.entry} row={row} open={open} />)}
    </div>
  );
}

interface RowsProps {
  rows: GradebookRow[];
  points: number;
  open: OpenRow;
  remarksOn(row: GradebookRow): string[];
}

const Rows = ({ rows, points, open, remarksOn }: RowsProps) => (
  <table class="class-rows">
    <thead>
      <tr>
        <th scope="col">Student</th>
        <th scope="col">Verdict</th>
        <th scope="col">Score</th>
        {points !== 100 && <th scope="col">Of {points}</th>}
      </tr>
    </thead>
    <tbody>
      {rows.map((row) => (
        <tr key={row.student.entry}>
          <th scope="row">
            <Name row={row} open={open} />
          </th>
          <td>
            <span class={!row.report ? "warn" : row.verdict === "accepted" ? "good" : "bad"}>
              {row.report ? VERDICT_WORDS[row.report.verdict] : "Not graded"}
            </span>
            {remarksOn(row).map((remark) => (
              <p key={remark} class="soft">
                {remark}
              </p>
            ))}
          </td>
          <td>{row.score === undefined ? "–" : rounded(row.score)}</td>
          {points !== 100 && <td>{row.score === undefined ? "–" : pointsFor(row.score, points)}</td>}
        </tr>
      ))}
    </tbody>
  </table>
);

interface ResultsProps {
  session: ClassSession;
  run: ClassRun;
  summary: ClassSummary;
}

export function Results({ session, run, summary }: ResultsProps) {
  const [student, setStudent] = useState<Student>();
  const [mistake, setMistake] = useState<Bar>();
  const { rows, flagged, charts } = summary;
  const { points } = run.settings;
  const waiting = run.roll.students.length - rows.length;
  const at = rows.findIndex((row) => row.student.entry === student?.entry);

  const chart = ({ title, bars }: ClassSummary["charts"][number]) => {
    const most = Math.max(...bars.map((bar) => bar.rows.length));
    return (
      <section key={title} class="card stack">
        <h2>{title}</h2>
        <ul class="class-chart">
          {bars
            .filter((bar) => bar.rows.length > 0)
            .map((bar) => {
              const override = bar.mistake ? run.overrides.forMistake(bar.mistake) : undefined;
              return (
                <li key={bar.label} class={bar.label.length > 20 || bar.mistake ? "is-wide" : undefined}>
                  <span>{bar.label}</span>
                  <b>{bar.rows.length}</b>
                  <div>
                    <div class="class-bar" style={{ width: `${(100 * bar.rows.length) / most}%` }} />
                    <Names rows={bar.rows} open={setStudent} />
                  </div>
                  {bar.mistake && (
                    <button type="button" onClick={() => setMistake(bar)}>
                      {override ? `Set to ${pointsFor(override.score, points)} of ${points}: change` : "Set one score"}
                      <span class="unseen"> for {bar.mistake}</span>
                    </button>
                  )}
                </li>
              );
            })}
        </ul>
      </section>
    );
  };

  const id = mistake?.mistake;
  const withOnlyThis = rows.filter(({ report }) => onlyMistakeIn(report)?.id === id).length;
  return (
    <div class="class-results">
      <div class="stack">
        <section class="card stack">
          <h2>Flagged</h2>
          {flagged.length > 0 ? (
            <Rows
              rows={flagged}
              points={points}
              open={setStudent}
              remarksOn={({ flags }) => flags.map((flag) => flag.replace(/^not graded: /, ""))}
            />
          ) : (
            <p class="soft">None.</p>
          )}
        </section>
        {charts.filter(({ bars }) => bars.some((bar) => bar.rows.length > 0)).map(chart)}
      </div>
      <section class="card stack">
        <h2>Students</h2>
        <Rows rows={rows} points={points} open={setStudent} remarksOn={remarksOn} />
        {waiting > 0 && <p class="soft">{count(waiting, "more student")} to grade.</p>}
      </section>

      {at >= 0 && (
        <Dialog
          title={reveal(rows[at].name)}
          isWide
          onClose={() => setStudent(undefined)}
          tools={[-1, 1].map((step) => (
            <button key={step} type="button" onClick={() => setStudent(rows.at((at + step) % rows.length)?.student)}>
              {step < 0 ? "Previous" : "Next"}
            </button>
          ))}
        >
          <StudentView key={rows[at].student.entry} session={session} run={run} row={rows[at]} />
        </Dialog>
      )}
      {id && (
        <Dialog title={mistake.label} onClose={() => setMistake(undefined)}>
          <p>
            One score for everyone whose only named mistake this is: {count(withOnlyThis, "student")} now. A score that
            you set for one student wins over it.
          </p>
          <ScoreForm
            points={points}
            given={run.overrides.forMistake(id)}
            canRemove={Boolean(run.overrides.forMistake(id))}
            onSet={(score, reason) => {
              session.setScore(id, score, reason);
              setMistake(undefined);
            }}
          />
        </Dialog>
      )}
    </div>
  );
}
