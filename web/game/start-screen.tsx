import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  count,
  DEFAULT_SETUP,
  drawGameSeed,
  makeTarget,
  numeral,
  parseSide,
  parseTarget,
  SEED_PATTERN,
  SEED_RULE,
  type Setup,
  SIDES,
  sentence,
  stageOf,
  whyTargetIsOutOfReach,
} from "../../worker/core/puzzle/index.ts";
import { AS_TYPED } from "../shared/keys.ts";
import { type GameProgress, otherGames, type SavedGame } from "./saved.ts";

interface StartProps extends GameProgress {
  onStart(setup: Setup): void;
  onResume(): void;
  onOpen(saved: SavedGame): void;
}

interface FieldProblem {
  field: string;
  text: string;
}

function setupIn(form: HTMLFormElement | null): Setup | FieldProblem {
  const data = new FormData(form ?? undefined);
  const side = parseSide(String(data.get("side")));
  const target = parseTarget(String(data.get("target")));
  const seed = String(data.get("seed")).trim() || drawGameSeed(crypto);
  if (typeof side === "string") return { field: "side", text: side };
  if (typeof target === "string") return { field: "target", text: target };
  if (!SEED_PATTERN.test(seed)) return { field: "seed", text: sentence(SEED_RULE) };
  return { side, target, seed, hasFours: data.has("fours") };
}

export function StartScreen({ id, game, best, onStart, onResume, onOpen }: StartProps) {
  const usual = game?.setup ?? DEFAULT_SETUP;
  const isLost = game && stageOf(game) === "lost";
  const earlier = otherGames(id).filter(({ moves }) => moves);
  // Enter in a field starts a new game, so from then on that is the button to highlight.
  const [isChoosing, setIsChoosing] = useState(false);
  const suggestsResume = game && !isLost && !isChoosing;
  const [warning, setWarning] = useState(whyTargetIsOutOfReach(usual));
  const [problem, setProblem] = useState<FieldProblem>();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(
    () => form.current?.querySelector<HTMLElement>(problem ? `[name=${problem.field}]` : ".primary")?.focus(),
    [problem],
  );

  const submit = (event: Event) => {
    event.preventDefault();
    const setup = setupIn(form.current);
    if ("field" in setup) setProblem(setup);
    else onStart(setup);
  };
  const warn = () => {
    const setup = setupIn(form.current);
    setWarning("field" in setup ? "" : whyTargetIsOutOfReach(setup));
  };
  const field = (name: string, label: string, hint: string, value = "") => (
    <label>
      <b>{label}</b>
      <input
        type="text"
        name={name}
        inputMode={value ? "numeric" : "text"}
        {...AS_TYPED}
        onFocus={() => setIsChoosing(true)}
        defaultValue={value}
        aria-invalid={problem?.field === name}
      />
      <span class="soft">{hint}</span>
    </label>
  );

  return (
    <form ref={form} class="card stack start" onSubmit={submit} onInput={warn}>
      <h2>Play 2048</h2>
      <p>Slide the tiles. Two equal tiles that meet become their sum. Make the target before the board fills up.</p>
      <div class="fields">
        {field("side", "Side", `${SIDES.min} to ${SIDES.max}`, String(usual.side))}
        {field("target", "Target", "a power of two", makeTarget(usual.target))}
        {field("seed", "Seed", "optional")}
      </div>
      <label>
        <input type="checkbox" name="fours" defaultChecked={usual.hasFours} onFocus={() => setIsChoosing(true)} />
        Classic mix: one new tile in ten is a 4
      </label>
      <p class="warn" aria-live="polite">
        {warning}
      </p>
      {problem && (
        <p class="bad" role="alert">
          {problem.text}
        </p>
      )}
      <div class="bar">
        {game && (
          <button type="button" class={suggestsResume ? "primary" : ""} onClick={onResume}>
            {isLost ? "See the last game" : "Resume"}, at {numeral(game.score)} points
          </button>
        )}
        <button type="submit" class={suggestsResume ? "" : "primary"}>
          Start a new game
        </button>
        <span class="grow" />
        {best > 0 && <span class="soft">Best score {numeral(best)}</span>}
      </div>
      {earlier.length > 0 && (
        <div class="stack">
          <h3>Previous games</h3>
          {earlier.map((saved) => (
            <button key={saved.id} type="button" onClick={() => onOpen(saved)}>
              Back to the {saved.side} by {saved.side} game of {count(saved.moves.length, "move")}
            </button>
          ))}
        </div>
      )}
    </form>
  );
}
