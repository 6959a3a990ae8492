import "./boards.css";
import { type Case, type Grid, type Journey, sumOf } from "../../worker/core/puzzle/index.ts";
import type { WrongLine } from "../../worker/core/report/index.ts";
import { Board, colourOf } from "./board.tsx";

const ARROWS = { LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓" };

const digitsIn = (tiles: number[]) => Math.max(...tiles.map((tile) => String(tile).length));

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

/** One row or column before the move, as expected and as printed. It stays readable where a whole board does not. */
export function LargeLine({ line: { name, before, expected, actual } }: { line: WrongLine }) {
  const rows = Object.entries({ ...(before && { Before: before }), Expected: expected, Actual: actual });
  const digits = sumOf(expected.map((_, at) => digitsIn(rows.map(([, tiles]) => tiles[at]))));
  return (
    <div class="large-line" style={{ "--side": expected.length, "--all-digits": digits }}>
      <table>
        <caption>{name}</caption>
        <tbody>
          {rows.map(([title, tiles]) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              {tiles.map((tile, at) => (
                <td
                  key={at}
                  data-tile={colourOf(tile)}
                  class={tiles === actual && tile !== expected[at] ? "wrong" : ""}
                >
                  {tile || <span class="unseen">blank</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
