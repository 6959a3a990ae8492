// Lays out the core's feedback, in its order. The page shows the verdict itself, in its status region.
import { count, RULES, reveal } from "../../../worker/core/puzzle/index.ts";
import {
  feedbackOf,
  type Log,
  type Report,
  type RuleResult,
  type Section,
  type ShownFailure,
} from "../../../worker/core/report/index.ts";
import { Boards, LargeLine } from "../boards.tsx";
import { copy } from "../notices.tsx";
import "./feedback.css";

function View({ input, view }: Pick<ShownFailure, "input" | "view">) {
  if (view.kind === "boards") return <Boards puzzle={view.puzzle} expected={view.expected} actual={view.actual} />;
  if (view.kind === "texts") {
    const actual = reveal(view.actual) || "‹no answer›";
    return (
      <>
        <pre>{`Case:     ${input}\nExpected: ${reveal(view.expected)}\nActual:   ${actual}`}</pre>
        {view.remark && <p class="soft">{view.remark}</p>}
      </>
    );
  }
  return (
    <>
      {view.move && <p class="soft">{view.move}</p>}
      {view.lines.map((line) => (
        <LargeLine key={line.name} line={line} />
      ))}
      {view.moreLines > 0 && <p class="soft">And {count(view.moreLines, "more wrong line")}.</p>}
    </>
  );
}

function Failure({ title, input, view }: ShownFailure) {
  return (
    <div class="stack feedback-failure">
      <div class="bar">
        <h2>{title}</h2>
        <button type="button" class="quiet" onClick={() => copy(input, "Case copied.")}>
          Copy case
        </button>
      </div>
      <View input={input} view={view} />
    </div>
  );
}

const SHOWN_ENTRIES = 3;

function Sections({ sections }: { sections: Section[] }) {
  return (
    <div class="feedback-sections">
      {sections.map(({ title, points }) => (
        <div key={title}>
          <h2>{title}</h2>
          <div class="stack">
            {points.map(({ lead, text, input }) => (
              <p key={text}>
                {lead && <strong>{lead} </strong>}
                {text}
                {input && (
                  <span class="feedback-case">
                    <code>{input}</code>{" "}
                    <button type="button" class="quiet" onClick={() => copy(input, "Case copied.")}>
                      Copy case
                    </button>
                  </span>
                )}
              </p>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

const Said = ({ title, lines }: Log) => (
  <div class="stack">
    <h2>{title}</h2>
    <pre>{lines.join("\n")}</pre>
  </div>
);

export function Remarks({ remarks, keyErrors }: { remarks: string[]; keyErrors: Report["keyErrors"] }) {
  if (remarks.length === 0) return null;
  return (
    <ul class="feedback-remarks">
      {remarks.map((remark) => (
        <li key={remark}>{remark}</li>
      ))}
      {keyErrors.slice(0, SHOWN_ENTRIES).map((error) => (
        <li key={error.case}>
          For case {error.case} the expected output has <code>{reveal(error.given) || "nothing"}</code>, and the answer
          is <code>{error.correct}</code>.
        </li>
      ))}
    </ul>
  );
}

const ScoreByRule = ({ rules }: { rules: RuleResult[] }) => (
  <ul class="feedback-rules" aria-label="Score by rule">
    {rules.map(({ id, passed, total, weight = 0 }) => (
      <li key={id}>
        <b class={passed === total ? "good" : "bad"}>
          {passed === total ? "✓" : "✗"} {passed}/{total}
        </b>
        <span class="grow">{RULES[id]}</span>
        <span class="soft">{Math.round(weight)}%</span>
      </li>
    ))}
  </ul>
);

interface FeedbackProps {
  report: Report;
  /** The page lists every case and line below, so they are not repeated here. */
  isAboveRows?: boolean;
}

export function Feedback({ report, isAboveRows = false }: FeedbackProps) {
  const { opening, sections, log, failures, remarks, rules } = feedbackOf(report);
  const told = [...opening, ...sections];
  const extraLines = report.extraLines.slice(0, SHOWN_ENTRIES).map(({ line, text }) => `line ${line}: ${reveal(text)}`);
  const hasRules = report.score !== undefined && rules.length > 0;
  if (told.length === 0 && remarks.length === 0 && !log && !hasRules) return null;
  return (
    <section class="card stack feedback" aria-label="Diagnosis">
      {told.length > 0 && <Sections sections={told} />}
      {log?.isUrgent && <Said {...log} />}
      {!isAboveRows && failures.map((failure) => <Failure key={failure.title} {...failure} />)}
      <Remarks remarks={remarks} keyErrors={report.keyErrors} />
      {!isAboveRows && extraLines.length > 0 && <Said title="Extra lines" lines={extraLines} />}
      {hasRules && <ScoreByRule rules={rules} />}
      {log && !log.isUrgent && <Said {...log} />}
    </section>
  );
}
