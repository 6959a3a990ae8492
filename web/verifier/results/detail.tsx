import { useMemo, useState } from "preact/hooks";
import { type Case, count, makeBoard, makeCase, numeral, slide, stepsOf } from "../../../worker/core/puzzle/index.ts";
import { wrongLinesOf } from "../../../worker/core/report/index.ts";
import { Board } from "../../shared/board.tsx";
import { Boards, LargeLine } from "../../shared/boards.tsx";
import { Revealed, type RowView, STATUS_LOOKS } from "./row-view.tsx";

const REMARKS: Partial<Record<RowView["status"], string>> = {
  misformatted: "The tiles are right, but the line is not spelled as the answer is.",
  malformed: "This line is not a board of the case's size.",
  missing: "The output has no answer in this case's place.",
  extra: "This line answers no case.",
  "extra-board": "This board answers no case. Only the first board in a case's place counts.",
};

interface DetailProps {
  row: RowView;
  /** Not at first, when the feedback above shows a wrong line already. */
  showsLine: boolean;
  onGoToLine(line: number): void;
}

export function Detail({ row, showsLine, onGoToLine }: DetailProps) {
  const { status, puzzle, expected, actual, expectedText, actualText } = row;
  const [isStepping, setIsStepping] = useState(false);
  const [played, setPlayed] = useState<{ input: string; take: number }>();
  const input = puzzle ? makeCase(puzzle) : "";
  const playing =
    puzzle && played?.input === input ? { take: played.take, journeys: slide(puzzle).journeys } : undefined;
  const remark = row.problem ?? REMARKS[status];
  const [wrongLine, ...others] = expected && actual ? wrongLinesOf(puzzle, expected, actual) : [];
  const move = puzzle ? `, moved ${puzzle.direction}` : "";
  const more = others.length > 0 ? ` (${count(others.length, "more is", "more are")} wrong)` : "";

  return (
    <section class="card stack detail" aria-label="Selected row">
      <div class="bar">
        <h2 class="grow">
          {row.caseNumber ? `Case ${row.caseNumber}` : `Output line ${row.outputLine}`}{" "}
          <span class={`badge ${STATUS_LOOKS[status].tone}`}>{STATUS_LOOKS[status].word}</span>
        </h2>
        {row.outputLine > 0 && (
          <button type="button" class="quiet" onClick={() => onGoToLine(row.outputLine)}>
            Go to line {numeral(row.outputLine)} of the output
          </button>
        )}
      </div>
      {remark && <p class="soft">{remark}</p>}
      {showsLine && wrongLine && <LargeLine line={{ ...wrongLine, name: wrongLine.name + move + more }} />}
      {puzzle && (
        <div class="bar">
          <button
            type="button"
            onClick={() => {
              setIsStepping(false);
              setPlayed({ input, take: (played?.take ?? 0) + 1 });
            }}
          >
            Play the move
          </button>
          <button type="button" aria-expanded={isStepping} onClick={() => setIsStepping(!isStepping)}>
            Step through
          </button>
        </div>
      )}
      {isStepping && puzzle ? (
        <StepThrough key={input} puzzle={puzzle} />
      ) : (
        expected && (
          <Boards
            puzzle={puzzle}
            expected={expected}
            actual={actual}
            playing={playing}
            expectedLabel={status === "solved" ? "Answer" : "Expected"}
          />
        )
      )}
      {!expected && expectedText && (
        <pre>
          <Revealed text={expectedText} />
        </pre>
      )}
      {actualText && (!actual || actualText !== makeBoard(actual)) && (
        <pre>
          <Revealed text={actualText} />
        </pre>
      )}
    </section>
  );
}

function StepThrough({ puzzle }: { puzzle: Case }) {
  const steps = useMemo(() => stepsOf(puzzle), [puzzle]);
  const [{ at, isPlayed }, setPlace] = useState({ at: 0, isPlayed: false });
  const { title, explanation, grid, journeys } = steps[at];
  const isLast = at === steps.length - 1;
  const go = (to: number) => setPlace({ at: to, isPlayed: to === at + 1 });
  return (
    <div class="steps" style={{ "--side": grid.length }}>
      <Board key={at} label={title} grid={grid} journeys={isPlayed ? journeys : undefined} />
      <div class="stack">
        <ol>
          {steps.map((step, index) => (
            <li key={step.title} aria-current={index === at ? "step" : undefined}>
              <button type="button" class="quiet" onClick={() => go(index)}>
                {step.title}
              </button>
            </li>
          ))}
        </ol>
        <p class="soft" aria-live="polite">
          {explanation} {isLast && "This is the answer."}
        </p>
        <div class="bar">
          <button type="button" class="primary" onClick={() => go(isLast ? 0 : at + 1)}>
            {isLast ? "Start again" : "Next step"}
          </button>
        </div>
      </div>
    </div>
  );
}
