import "./boards.css";
import { type Case, type Grid, type Journey, range, sumOf } from "../../worker/core/puzzle/index.ts";
import type { AnswerCell, WrongLine } from "../../worker/core/report/index.ts";
import { Board, colourOf } from "./board.tsx";

const ARROWS = { LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓" };

const digitsIn = (cells: (AnswerCell | undefined)[]) => Math.max(...cells.map((cell) => String(cell ?? "").length));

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
    <div class="boards" style={{ "--side": expected.length, "--longest": digitsIn([expected, actual ?? []].flat(2)) }}>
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
      <div style={{ "--boards": actual ? 2 : 1 }}>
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
    </div>
  );
}

function LineCell({ cell, isWrong }: { cell: AnswerCell | undefined; isWrong: boolean }) {
  if (cell === undefined)
    return <td class={isWrong ? "lacking" : ""}>{isWrong && <span class="unseen">missing</span>}</td>;
  return (
    <td data-tile={typeof cell === "number" ? colourOf(cell) : "other"} class={isWrong ? "wrong" : ""}>
      {cell || <span class="unseen">blank</span>}
    </td>
  );
}

/** One row or column as three rows of tiles. It stays readable where a whole board does not. */
export function LargeLine({ line: { name, before, expected, actual } }: { line: WrongLine }) {
  const rows = Object.entries({ ...(before && { Before: before }), "Should be": expected, Yours: actual });
  const places = range(Math.max(expected.length, actual.length));
  const digits = sumOf(places.map((at) => digitsIn(rows.map(([, cells]) => cells[at]))));
  return (
    <div class="large-line" style={{ "--side": places.length, "--all-digits": digits }}>
      <table>
        {name && <caption>{name}</caption>}
        <tbody>
          {rows.map(([title, cells]) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              {places.map((at) => (
                <LineCell key={at} cell={cells[at]} isWrong={cells === actual && cells[at] !== expected[at]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
