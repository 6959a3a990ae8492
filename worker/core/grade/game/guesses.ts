// What a person would try on a game that came with no manual. Only the order is guessed: each guess is then tried.
import type { Order, Sight } from "./player.ts";

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const WASD = ["a", "d", "w", "s"];
const WORDS = ["left", "right", "up", "down"];
const INITIALS = ["l", "r", "u", "d"];
const upper = (keys: string[]) => keys.map((key) => key.toUpperCase());

/** The keys whose meaning everyone knows. Any other key means what it is seen to do. */
export function usualKeys({ wantsLine, kind }: Sight): string[][] {
  if (wantsLine) return [WASD, WORDS, INITIALS].flatMap((keys) => [keys, upper(keys)]);
  // A terminal sends an arrow as several characters, of which a game may take the last for a letter.
  return kind === "terminal" ? [WASD, ARROWS, upper(WASD)] : [ARROWS, WASD, upper(WASD)];
}

/** The letters and words that the game has named come first, the last of them before the others. */
export function otherKeys({ wantsLine, text = "" }: Sight): string[] {
  const named = [...new Set(text.match(/\p{L}+|\d+/gu)?.reverse())];
  const characters = named.filter((word) => /^\w$/.test(word)).slice(0, 12);
  const words = wantsLine ? named.filter((word) => /^\p{L}{2,9}$/u.test(word)).slice(0, 12) : [];
  return [...new Set([...characters, ...words, ..."4826135hjkliezqxfcbg790mnoprtuvywasd"])];
}

export const orderFor = (key: string, { wantsLine }: Sight): Order =>
  wantsLine ? { act: "type", text: key } : { act: "press", key };

/** A terminal's last line. A bare prompt, such as ">", comes with the line above it. */
export function questionIn({ text = "" }: Sight): string {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.slice(/\p{L}{2}/u.test(lines.at(-1) ?? "") ? -1 : -2).join(" ");
}

function answersTo(sight: Sight, last?: Order): string[] {
  const question = questionIn(sight);
  const hints: [isSo: boolean, answer: string][] = [
    [/default/i.test(question), ""],
    [/target|goal|reach|\bwin(s|ning)?\b/i.test(question), "2048"],
    [/size|side|dimension|rows|col|width|height/i.test(question), "4"],
    // The target is most often asked for straight after the side.
    [last?.act === "type" && last.text === "4", "2048"],
    [/(^|\D)1 ?[-.):\]]/.test(sight.text ?? ""), "1"],
  ];
  const likely = hints.flatMap(([isSo, answer]) => (isSo ? answer : []));
  return [...new Set([...likely, "", "4", "y", "1", "n", "2048", "2", "yes", "start", "play", "p", "s", "4 4", "0"])];
}

/** What might get past a menu or a question, the likeliest first. `last` is the order that led there. */
export function waysOn(sight: Sight, last?: Order): Order[] {
  const keys = (names: string[]) => names.map((key) => orderFor(key, sight));
  if (sight.wantsLine) return keys(answersTo(sight, last));
  const clicks = (isWanted: (label: string) => boolean) =>
    (sight.buttons ?? []).flatMap((label, button): Order[] =>
      isWanted(label) && !/quit|exit|\bai\b|auto|bot|solve/i.test(label) ? [{ act: "click", button }] : [],
    );
  const isLikely = (label: string) => /start|play|new|begin|classic|normal|\b4/i.test(label);
  const others = clicks((label) => !isLikely(label)).slice(0, 10);
  return [...clicks(isLikely), ...keys(["Enter", " "]), ...others, ...keys(["1", "y", "n", "4", "s", "p"])];
}
