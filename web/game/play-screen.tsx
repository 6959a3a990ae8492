import { useLayoutEffect, useRef } from "preact/hooks";
import {
  type Action,
  casesOf,
  type Direction,
  endingOf,
  type Game,
  KEYS,
  makeCases,
  makeTarget,
  numeral,
  slide,
  stageOf,
} from "../../worker/core/puzzle/index.ts";
import { Board, gridInWords } from "../shared/board.tsx";
import { keyNameOf } from "../shared/keys.ts";
import { makeFragment } from "../shared/link.ts";
import { download } from "../shared/notices.tsx";

interface PlayScreenProps {
  game: Game;
  best: number;
  remark?: string;
  hasMoved?: boolean;
  onAction(action: Action): void;
  onRemark(remark: string): void;
  onAgain(): void;
  onQuit(): void;
}

async function openInVerifier(game: Game, onRemark: (remark: string) => void): Promise<void> {
  const cases = makeCases(casesOf(game));
  const fragment = await makeFragment({ cases });
  if (fragment) return location.assign(`/${fragment}`);
  download("cases.txt", cases);
  onRemark("There are too many moves for a link, so they were downloaded as cases.txt. Open that in the verifier.");
}

export function PlayScreen({ game, best, remark, hasMoved, onAction, onRemark, onAgain, onQuit }: PlayScreenProps) {
  const { grid, score, setup, last, moveCount } = game;
  const stage = stageOf(game);
  const goOnOrAgain = stage === "won" ? () => onAction("go on") : onAgain;
  const journeys = hasMoved && last ? slide({ direction: last.direction, grid: last.from.grid }).journeys : undefined;
  const swipe = useSwipe(onAction);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = KEYS.get(keyNameOf(event).replace("arrow", ""));
      if (!key) return;
      event.preventDefault();
      if (key === "quit") onQuit();
      else if (key !== "yes" && key !== "no") onAction(key);
      else if (stage !== "playing" && !event.repeat) (key === "yes" ? goOnOrAgain : onQuit)();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const area = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (area.current?.querySelector<HTMLElement>(".primary") ?? area.current)?.focus({ preventScroll: true }),
    [stage],
  );

  return (
    <>
      <dl class="scores">
        {Object.entries({ Score: numeral(score), Best: numeral(best), Target: makeTarget(setup.target) }).map(
          ([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
        )}
      </dl>
      <div
        ref={area}
        class="area"
        role="application"
        aria-label="Game. Arrow keys or W A S D move."
        tabIndex={-1}
        {...swipe}
      >
        <Board key={moveCount} label="Board" grid={grid} journeys={journeys} />
        {stage !== "playing" && (
          <div class="ending card stack">
            <h2>{endingOf(game)}</h2>
            {/* Both buttons keep their places, so a double tap on "Go on" cannot land on "Play again". */}
            <div class="bar">
              <button
                type="button"
                class={stage === "won" ? "primary" : ""}
                disabled={stage === "lost"}
                onClick={goOnOrAgain}
              >
                Go on
              </button>
              <button type="button" class={stage === "lost" ? "primary" : ""} onClick={onAgain}>
                Play again
              </button>
            </div>
          </div>
        )}
      </div>
      <p class="remark soft" role="status">
        {remark}{" "}
        <span class="unseen">
          {endingOf(game)} Score {numeral(score)}. {gridInWords(grid)}
        </span>
      </p>
      <div class="bar controls">
        <button type="button" aria-keyshortcuts="U" onClick={() => onAction("undo")}>
          Undo
        </button>
        <button type="button" aria-keyshortcuts="Q Escape" onClick={onQuit}>
          New game…
        </button>
        <button type="button" disabled={!last} onClick={() => openInVerifier(game, onRemark)}>
          Open moves in the verifier
        </button>
      </div>
      <p class="soft help">
        <span class="for-touch">Swipe on the board to slide the tiles.</span>
        <span class="for-keys">
          Use the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>, or drag. <kbd>U</kbd> undoes, and{" "}
          <kbd>Q</kbd> leaves.
        </span>{" "}
        Seed <code>{setup.seed}</code>
      </p>
    </>
  );
}

const MIN_PIXELS = 24;

/** Handlers for an element. The move is made as soon as the finger has gone far enough, once a touch. */
function useSwipe(onSwipe: (direction: Direction) => void) {
  const start = useRef<PointerEvent | undefined>(undefined);
  const end = () => {
    start.current = undefined;
  };
  return {
    onPointerDown(event: PointerEvent) {
      start.current = event.isPrimary && event.button === 0 ? event : undefined;
    },
    onPointerMove({ clientX, clientY, pointerId }: PointerEvent) {
      if (start.current?.pointerId !== pointerId) return;
      const across = clientX - start.current.clientX;
      const down = clientY - start.current.clientY;
      if (Math.hypot(across, down) < MIN_PIXELS) return;
      end();
      if (Math.abs(across) > Math.abs(down)) onSwipe(across > 0 ? "RIGHT" : "LEFT");
      else onSwipe(down > 0 ? "DOWN" : "UP");
    },
    onPointerUp: end,
    onPointerLeave: end,
  };
}
