// Looks for models that print just what the program did. Nearly every model fails on its first line, so this is quick.
import { CHALLENGE_SIDES, type Direction, sumOf } from "../puzzle/index.ts";
import { countOf, type Finding, findingsOf } from "./finding.ts";
import type { Mistake } from "./mistakes/mistake.ts";
import type { Model, Variant } from "./model.ts";
import type { Group } from "./scope.ts";
import { isWrong, type SeenLine } from "./seen.ts";
import { textbookBoard } from "./textbook.ts";
import { THRESHOLDS } from "./thresholds.ts";

const reproducesAll = (model: Model, lines: SeenLine[]) => lines.every((line) => model.reproduces(line));
const isExact = (model: Model, { wrong, right }: Group) => reproducesAll(model, wrong) && reproducesAll(model, right);

interface Fit {
  model: Model;
  groups: Group[];
}

/** Those that cost least. */
function cheapest(fits: Fit[], costOf: (fit: Fit) => number): Fit[] {
  const costs = fits.length > 1 ? fits.map(costOf) : [0];
  return fits.filter((_, at) => costs[at] === Math.min(...costs));
}

/** The fits that serve the most wrong lines, with the fewest new names, and that the right lines contradict least. */
function bestFits(fits: Fit[], found: Finding[], seen: SeenLine[]): Fit[] {
  const isNew = ({ mistake }: Variant) => !found.some((finding) => finding.mistake === mistake);
  const widest = cheapest(fits, ({ groups }) => -sumOf(groups.map(({ wrong }) => wrong.length)));
  const plainest = cheapest(widest, ({ model }) => model.variants.filter(isNew).length);
  if (new Set(plainest.map(({ model }) => model.mistake)).size === 1) return plainest;
  return cheapest(plainest, ({ model }) => countOf(seen, (line) => !isWrong(line) && model.goesWrongOn(line)));
}

/** Gives each direction a model that is exact for it. */
function shareOut(exact: Map<Model, Group[]>, seen: SeenLine[]): Finding[] {
  const findings: Finding[] = [];
  let fits = [...exact].map(([model, groups]): Fit => ({ model, groups }));
  fits.sort((a, b) => a.model.variants[0].order - b.model.variants[0].order);
  for (;;) {
    fits = fits.filter(({ groups }) => groups.length > 0);
    const [best, ...equals] = bestFits(fits, findings, seen);
    if (!best) return findings;

    const rivals = equals.flatMap(({ model, groups }) => (groups[0] === best.groups[0] ? model : []));
    for (const finding of findingsOf(best.model, "exact", best.groups)) {
      const instead = rivals.flatMap((rival) => (rival.has(finding.mistake) ? [] : rival.variants));
      const ties = [...new Set(instead.map(({ mistake }) => mistake))].filter((mistake) => !best.model.has(mistake));
      findings.push({ ...finding, ties });
    }
    fits = fits.map(({ model, groups }) => ({ model, groups: groups.filter((group) => !best.groups.includes(group)) }));
  }
}

export function exactSingles(models: Model[], groups: Group[], seen: SeenLine[]): Finding[] {
  const exact = new Map<Model, Group[]>();
  let settled: Mistake | undefined;
  for (const model of models) {
    const fitting = settled && model.has(settled) ? [] : groups.filter((group) => isExact(model, group));
    if (fitting.length > 0) exact.set(model, fitting);
    // Its other variants can do no better.
    if (fitting.length === groups.length) settled = model.mistake;
  }
  return shareOut(exact, seen);
}

/** One mistake can hide or change another. Then the second is not what the student should be told. */
const failsEachTextbook = (model: Model, direction: Direction) =>
  !model.isLineByLine ||
  model.variants.every(({ mistake }) => textbookBoard(model, mistake, direction, CHALLENGE_SIDES));

/** Adds a second mistake to each of the `bases`. */
export function exactPairs(bases: Model[], singles: Model[], groups: Group[], seen: SeenLine[]): Finding[] {
  const exact = new Map<Model, Group[]>();
  for (const base of bases) {
    // Where the base alone fails is where a second mistake is ruled out soonest.
    const failsOn = (line: SeenLine) => !base.reproduces(line);
    const hardest = groups.map(({ wrong, right }) => wrong.find(failsOn) ?? right.find(failsOn));
    for (const [variant] of singles.map(({ variants }) => variants)) {
      if (base.has(variant.mistake)) continue;
      const model = base.with(variant);
      const fitting = groups.filter(
        (group, at) => hardest[at] && model.reproduces(hardest[at]) && isExact(model, group),
      );
      if (fitting.length > 0 && failsEachTextbook(model, fitting[0].direction)) exact.set(model, fitting);
    }
    if ([...exact.values()].some((fitting) => fitting.length === groups.length)) break;
  }
  return shareOut(exact, seen);
}

/** A few lines from all the groups. Each group starts with its smallest boards, which cost the least. */
function trialOf(groups: SeenLine[][]): SeenLine[] {
  const each = Math.ceil(THRESHOLDS.trialLines / groups.length);
  return groups.flatMap((lines) => {
    const stride = Math.ceil(lines.length / 2 / each);
    return lines.filter((_, at) => at % stride === 0 && at < each * stride);
  });
}

/** The models that resemble any of a few wrong lines. First come those that fit the most lines, wrong or right. */
export function promising(models: Model[], groups: Group[]): Model[] {
  const [wrong, right] = [groups.map(({ wrong }) => wrong), groups.map(({ right }) => right)].map(trialOf);
  const ranked = models.flatMap((model) => {
    const hits = countOf(wrong, (line) => model.resembles(line));
    const objections = hits > 0 ? countOf(right, (line) => model.goesWrongOn(line)) : 0;
    return hits > 0 ? { model, score: hits / (1 + objections) } : [];
  });
  return ranked.sort((a, b) => b.score - a.score).map(({ model }) => model);
}
