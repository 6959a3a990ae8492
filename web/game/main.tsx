import { useEffect, useRef, useState } from "preact/hooks";
import { type Action, act, drawGameSeed, firstTurn, type Setup } from "../../worker/core/puzzle/index.ts";
import { showPage } from "../shared/page.tsx";
import { newId } from "../shared/storage.ts";
import "./game.css";
import { PlayScreen } from "./play-screen.tsx";
import { followed, type GameProgress, loadProgress, onSavedElsewhere, replay, saveProgress } from "./saved.ts";
import { StartScreen } from "./start-screen.tsx";

interface GameState extends GameProgress {
  remark?: string;
  /** The last thing that happened was a move, which is then shown sliding. */
  hasMoved?: boolean;
  isUnsaved?: boolean;
}

function App() {
  const [state, setState] = useState<GameState>(loadProgress);
  // Keys can come faster than the page is drawn.
  const latest = useRef(state);
  const update = (change: Partial<GameState>) => {
    const next = { ...latest.current, remark: "", hasMoved: false, ...change };
    next.best = Math.max(next.best, next.game?.score ?? 0);
    latest.current = { ...next, isUnsaved: !saveProgress(next) };
    setState(latest.current);
  };
  useEffect(() => {
    const follow = () => {
      latest.current = { ...followed(latest.current), remark: "", hasMoved: false };
      setState(latest.current);
    };
    onSavedElsewhere(follow);
  }, []);
  const start = (setup: Setup) => update({ ...firstTurn(setup), id: newId(), isPlaying: true });
  const onAction = (action: Action) => {
    const before = latest.current.game;
    const turn = before && act(before, action);
    if (turn?.remark) update({ ...turn, hasMoved: turn.game.last?.from === before });
  };

  const { game, isPlaying, isUnsaved } = state;
  return (
    <main class="game stack">
      {game && isPlaying ? (
        <PlayScreen
          {...state}
          game={game}
          onAction={onAction}
          onRemark={(remark) => update({ remark })}
          onAgain={() => start({ ...game.setup, seed: drawGameSeed(crypto) })}
          onQuit={() => update({ isPlaying: false })}
        />
      ) : (
        <StartScreen
          {...state}
          onStart={start}
          onResume={() => update({ isPlaying: true })}
          onOpen={(saved) => update({ id: saved.id, game: replay(saved), isPlaying: true })}
        />
      )}
      {isUnsaved && <p class="soft">This browser is not keeping the game, so a reload will lose it.</p>}
    </main>
  );
}

showPage("/play", <App />);
