// A game's moves: each one while the game is played, and afterwards the wrong one.
import "./game.css";
import { useEffect, useState } from "preact/hooks";
import { type SeenMove, withoutNewTile } from "../../../worker/core/grade/index.ts";
import { type Grid, numeral, slide } from "../../../worker/core/puzzle/index.ts";
import { keyInWords } from "../../../worker/core/report/messages/index.ts";
import { Board } from "../../shared/board.tsx";

/** How long a replay shows the board before the key. */
const PAUSE_MS = 700;

export function LiveMove({ move: { key, after }, count }: { move: SeenMove; count: number }) {
  return (
    <figure class="live-move">
      <Board label="Your game" grid={after} />
      <figcaption>
        Move {numeral(count)}: {keyInWords(key)}
      </figcaption>
    </figure>
  );
}

/** What the game would have shown with a right slide, so that its new tile is not marked as wrong. */
function expectedWithNewTile(move: SeenMove): Grid {
  const slid = withoutNewTile(move).grid;
  return move.expected.map((tiles, row) =>
    tiles.map((tile, column) => (slid[row][column] === tile ? move.after[row][column] : tile)),
  );
}

export function WrongMove({ move }: { move: SeenMove }) {
  const { key, direction, before, after, expected } = move;
  const [replay, setReplay] = useState({ take: 0, isPressed: true });
  const { take, isPressed } = replay;
  useEffect(() => {
    const timer = setTimeout(() => setReplay({ take, isPressed: true }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [take]);
  const journeys = take > 0 && isPressed ? slide({ direction, grid: before }).journeys : undefined;
  return (
    <section class="stack wrong-move" aria-label="The wrong move">
      <div class="bar">
        <h3 class="grow">The wrong move: {keyInWords(key)}</h3>
        <button type="button" onClick={() => setReplay({ take: take + 1, isPressed: false })}>
          Replay the move
        </button>
      </div>
      <div class="moved" style={{ "--side": before.length }}>
        <figure>
          <Board label="Before" grid={before} />
          <figcaption>Before</figcaption>
        </figure>
        <figure>
          <Board
            label="Your game"
            grid={isPressed ? after : before}
            against={isPressed ? expectedWithNewTile(move) : undefined}
          />
          <figcaption>Yours, with any new tile</figcaption>
        </figure>
        <figure>
          <Board
            key={`${take} ${isPressed}`}
            label="Should be"
            grid={isPressed ? expected : before}
            journeys={journeys}
          />
          <figcaption>Should be, with none</figcaption>
        </figure>
      </div>
    </section>
  );
}
