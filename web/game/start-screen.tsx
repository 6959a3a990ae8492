import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { stageOf } from "../../worker/core/puzzle/game/game.ts";
import {
  DEFAULT_SETUP,
  drawGameSeed,
  makeTarget,
  parseSide,
  parseTarget,
  type Setup,
  SIDES,
} from "../../worker/core/puzzle/game/setup.ts";
import { SEED_PATTERN, SEED_RULE } from "../../worker/core/puzzle/random.ts";
import { numeral, sentence } from "../../worker/core/puzzle/text.ts";
import type { Progress } from "./saved.ts";

interface StartProps extends Progress {
  onStart(setup: Setup): void;
  onResume(): void;
}

export function StartScreen({ game, best, onStart, onResume }: StartProps) {
  const usual = game?.setup ?? DEFAULT_SETUP;
  const canResume = game && stageOf(game) !== "lost";
  const [problem, setProblem] = useState<{ name: string; text: string }>();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(
    () => form.current?.querySelector<HTMLElement>(problem ? `[name=${problem.name}]` : ".primary")?.focus(),
    [problem],
  );

  const submit = (event: Event) => {
    event.preventDefault();
    const data = new FormData(form.current ?? undefined);
    const [side, target] = [parseSide(String(data.get("side"))), parseTarget(String(data.get("target")))];
    const seed = String(data.get("seed")).trim() || drawGameSeed(crypto);
    if (typeof side === "string") return setProblem({ name: "side", text: side });
    if (typeof target === "string") return setProblem({ name: "target", text: target });
    if (!SEED_PATTERN.test(seed)) return setProblem({ name: "seed", text: sentence(SEED_RULE) });
    return onStart({ side, target, seed, hasFours: data.has("fours") });
  };
  const field = (name: string, label: string, hint: string, value = "") => (
    <label>
      <b>{label}</b>
      <input
        type="text"
        name={name}
        inputMode={value ? "numeric" : "text"}
        autoComplete="off"
        defaultValue={value}
        aria-invalid={problem?.name === name}
      />
      <span class="soft">{hint}</span>
    </label>
  );

  return (
    <form ref={form} class="card stack start" onSubmit={submit}>
      <h2>Play 2048</h2>
      <p>Slide the tiles. Two equal tiles that meet become their sum. Make the target before the board fills up.</p>
      <div class="fields">
        {field("side", "Side", `${SIDES.min} to ${SIDES.max}`, String(usual.side))}
        {field("target", "Target", "a power of two", makeTarget(usual.target))}
        {field("seed", "Seed", "optional")}
      </div>
      <label>
        <input type="checkbox" name="fours" defaultChecked={usual.hasFours} />
        Classic mix: one new tile in ten is a 4
      </label>
      {problem && (
        <p class="bad" role="alert">
          {problem.text}
        </p>
      )}
      <div class="bar">
        {canResume && (
          <button type="button" class="primary" onClick={onResume}>
            Resume, at {numeral(game.score)} points
          </button>
        )}
        <button type="submit" class={canResume ? "" : "primary"}>
          Start a new game
        </button>
        <span class="grow" />
        {best > 0 && <span class="soft">Best score {numeral(best)}</span>}
      </div>
    </form>
  );
}
