import { useEffect, useRef, useState } from "preact/hooks";
import { startGame } from "../../worker/core/puzzle/game/game.ts";
import { drawGameSeed, type Setup } from "../../worker/core/puzzle/game/setup.ts";
import { type Action, act } from "../../worker/core/puzzle/game/turn.ts";
import { showPage } from "../shared/page.tsx";
import "./game.css";
import { loadProgress, onSavedElsewhere, type Progress, saveProgress } from "./saved.ts";
import { StartScreen } from "./start-screen.tsx";
import { Table } from "./table.tsx";

interface State extends Progress {
  remark?: string;
  /** The last thing that happened was a move, which is then shown sliding. */
  hasMoved?: boolean;
  isUnsaved?: boolean;
}

function App() {
  const [state, setState] = useState<State>(loadProgress);
  // Keys can come faster than the page is drawn.
  const latest = useRef(state);
  const update = (change: Partial<State>) => {
    const next = { ...latest.current, remark: "", hasMoved: false, ...change };
    next.best = Math.max(next.best, next.game?.score ?? 0);
    latest.current = { ...next, isUnsaved: !saveProgress(next) };
    setState(latest.current);
  };
  // Or a tab left open would write its old game over the one that was played on.
  useEffect(() => {
    const follow = () => {
      latest.current = { ...loadProgress(), isPlaying: latest.current.isPlaying };
      setState(latest.current);
    };
    return onSavedElsewhere(follow);
  }, []);
  const start = (setup: Setup) => update({ game: startGame(setup), isPlaying: true });
  const onAction = (action: Action) => {
    const before = latest.current.game;
    const turn = before && act(before, action);
    if (turn?.remark) update({ ...turn, hasMoved: turn.game.last?.from === before });
  };

  const { game, isPlaying, isUnsaved } = state;
  return (
    <main class="game stack">
      {game && isPlaying ? (
        <Table
          {...state}
          game={game}
          onAction={onAction}
          onAgain={() => start({ ...game.setup, seed: drawGameSeed(crypto) })}
          onQuit={() => update({ isPlaying: false })}
        />
      ) : (
        <StartScreen {...state} onStart={start} onResume={() => update({ isPlaying: true })} />
      )}
      {isUnsaved && <p class="soft">This browser is not keeping the game, so a reload will lose it.</p>}
    </main>
  );
}

showPage("/play", <App />);
