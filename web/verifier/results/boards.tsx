import type { Case, Grid } from "../../../worker/core/puzzle/board.ts";
import type { Journey } from "../../../worker/core/puzzle/slide.ts";
import { Board } from "../../shared/board.tsx";

const ARROWS = { LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓" };

interface BoardsProps {
  puzzle?: Case;
  expected: Grid;
  actual?: Grid;
  expectedLabel?: string;
  actualLabel?: string;
  /** Plays the move on the expected board; a new `take` plays it again. */
  playing?: { take: number; journeys: Journey[] };
}

export function Boards({
  puzzle,
  expected,
  actual,
  expectedLabel = "Expected",
  actualLabel = "Actual",
  playing,
}: BoardsProps) {
  return (
    <div class={expected.length > 5 ? "boards large" : "boards"} style={{ "--side": expected.length }}>
      {puzzle && (
        <figure>
          <Board label="Before" grid={puzzle.grid} />
          <figcaption>
            Before{" "}
            <b>
              {ARROWS[puzzle.direction]} {puzzle.direction}
            </b>
          </figcaption>
        </figure>
      )}
      <figure>
        <Board key={playing?.take} label={expectedLabel} grid={expected} journeys={playing?.journeys} />
        <figcaption>{expectedLabel}</figcaption>
      </figure>
      {actual && (
        <figure>
          <Board label={actualLabel} grid={actual} against={expected} />
          <figcaption>{actualLabel}</figcaption>
        </figure>
      )}
    </div>
  );
}
