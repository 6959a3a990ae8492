// Chooses the few mistakes that best explain the wrong lines, and drops any that the evidence does not carry.
import { sumOf } from "../../puzzle/board.ts";
import type { Attempt } from "./attempt.ts";
import { BITS_A_LINE, type Finding, fit, howMany, isActive, type Remainder, remainderOf } from "./finding.ts";
import { MISTAKES } from "./mistakes.ts";

const MAX_FINDINGS = 3;
/** A blunt mistake can cover most of two sharp ones, so the best first choice is not the only one tried. */
const OPENINGS = 3;
/** Beside a second mistake that is not yet found, a real one still gets this share of the wrong lines that it touches. */
const PROMISING = 0.15;
const BITS_A_FINDING = 20;

const openLines = (remainders: Remainder[]) => sumOf(remainders.map(({ isOpen }) => isOpen.filter(Boolean).length));
const leftBy = (findings: Finding[], attempts: Attempt[]) => attempts.map((attempt) => remainderOf(attempt, findings));
const without = (findings: Finding[], finding: Finding) => findings.filter((other) => other !== finding);

const precision = ({ inside }: Finding) => howMany(inside, "hit") / (inside.length - howMany(inside, "against"));
const reliability = ({ inside }: Finding) => howMany(inside, "hit") / inside.length;

function ranked(found: Finding[], attempts: Attempt[]): Finding[] {
  const remainders = leftBy(found, attempts);
  if (openLines(remainders) === 0) return [];
  const unused = MISTAKES.filter((mistake) => !found.some((finding) => finding.mistake === mistake));
  return unused
    .flatMap((mistake) => fit(mistake, remainders) ?? [])
    .filter((finding) => precision(finding) >= PROMISING)
    .sort((a, b) => b.gain - a.gain);
}

/** Fits each again beside the others, the least reliable first, so that none keeps credit for what another explains. */
function refit(findings: Finding[], attempts: Attempt[]): Finding[] {
  let settled = findings;
  for (const finding of findings.toSorted((a, b) => reliability(a) - reliability(b))) {
    const others = without(settled, finding);
    const again = fit(finding.mistake, leftBy(others, attempts));
    settled = again ? [...others, again] : others;
  }
  return settled;
}

function isCredible(finding: Finding, remainders: Remainder[], wrongLines: number): boolean {
  const { inside, outside } = finding;
  const hits = howMany(inside, "hit");
  const against = howMany(inside, "against");
  const allAgainst = against + howMany(outside, "against");
  const open = openLines(remainders);
  // Where the program goes wrong and the mistake would show, it must go wrong in this very way.
  if (precision(finding) < 0.7) return false;
  // A line or two can fit by chance, unless next to nothing speaks against them.
  if (hits < 3) return open === 0 && (hits === 1 ? allAgainst <= 2 : against <= 2);
  // What happens every time it can is real, even beside some larger fault that has no name.
  if (hits >= 5 && hits >= 0.9 * (inside.length + howMany(outside, "against")) && hits >= 0.1 * wrongLines) return true;
  const openInScope = openLines(remainders.filter(({ attempt }) => isActive(finding, attempt)));
  return open <= 0.4 * wrongLines && hits >= 2 * openInScope * (against > hits ? 1 : 0.5);
}

function credible(candidates: Finding[], attempts: Attempt[], wrongLines: number): Finding[] {
  // Twice, since fitting one changes what is left for the other.
  const findings = candidates.length > 1 ? refit(refit(candidates, attempts), attempts) : candidates;
  const remainders = leftBy(findings, attempts);
  const [weakest] = findings
    .filter((finding) => !isCredible(finding, remainders, wrongLines))
    .sort((a, b) => a.gain - b.gain);
  return weakest ? credible(refit(without(findings, weakest), attempts), attempts, wrongLines) : findings;
}

/** The bits saved by the whole set. */
function worth(findings: Finding[], attempts: Attempt[], wrongLines: number): number {
  const explained = wrongLines - openLines(leftBy(findings, attempts));
  const costs = findings.map(({ inside, gain }) => howMany(inside, "hit") * BITS_A_LINE - gain + BITS_A_FINDING);
  return explained * BITS_A_LINE - sumOf(costs);
}

export interface Diagnosis {
  findings: Finding[];
  /** Other mistakes that fit the same lines just as well. */
  ties: Finding[];
}

export function search(attempts: Attempt[]): Diagnosis {
  const wrongLines = openLines(leftBy([], attempts));
  const singles = ranked([], attempts);
  const narrowed = singles.slice(0, 1).flatMap(({ mistake, inside }) => {
    const sure = fit(mistake, leftBy([], attempts), true);
    return sure && sure.inside.length < inside.length ? sure : [];
  });
  let best: Finding[] = [];
  let bestWorth = Number.NEGATIVE_INFINITY;
  for (const opening of [...singles.slice(0, OPENINGS), ...narrowed]) {
    const chosen = [opening];
    while (chosen.length < MAX_FINDINGS) {
      const [next] = ranked(chosen, attempts);
      if (!next) break;
      chosen.push(next);
    }
    const findings = credible(chosen, attempts, wrongLines);
    const value = worth(findings, attempts, wrongLines);
    if (findings.length > 0 && value > bestWorth) [best, bestWorth] = [findings, value];
    const isPerfect = howMany(opening.inside, "hit") === wrongLines && opening.inside.length === wrongLines;
    if (isPerfect) break;
  }
  const ties =
    best.length === 1
      ? singles.filter(({ mistake, gain }) => mistake !== best[0].mistake && gain === best[0].gain)
      : [];
  return { findings: best, ties };
}
