import { useMemo, useState } from "preact/hooks";
import { type Case, stepsOf } from "../../../worker/core/puzzle/index.ts";
import { Board } from "../../shared/board.tsx";

export default function StepThrough({ puzzle }: { puzzle: Case }) {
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
