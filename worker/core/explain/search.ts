// Finds the mistakes behind the wrong lines. It tries the strongest kind of proof first, on the directions still open.
import {
  bestOf,
  countOf,
  exactPairs,
  exactSingles,
  type Finding,
  flakyFinding,
  promising,
  signFindings,
} from "./fit.ts";
import { MISTAKES, type Mistake } from "./mistakes.ts";
import { type Model, singleModels } from "./model.ts";
import { edgeOf, type Group, groupsOf, repaired, rightIn, sidesOf, wrongIn } from "./scope.ts";
import { isWrong, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

const leftBy = (findings: Finding[], groups: Group[]) =>
  groups.filter((group) => !findings.some((finding) => finding.groups.includes(group)));

const linesShowing = (mistake: Mistake, findings: Finding[]) =>
  findings.reduce((lines, finding) => lines + (finding.mistake === mistake ? finding.shown.length : 0), 0);

/** A model can be exact on a few lines by chance, above all if it is nearly right for the lines that are still open. */
function isChanceFit({ model, groups }: Finding, open: SeenLine[]): boolean {
  const lines = wrongIn(groups).length;
  if (open.length === 0 || lines >= THRESHOLDS.linesToBeSure) return false;
  const nearMisses = countOf(open, (line) => Boolean(model?.reproduces(line)));
  return lines < THRESHOLDS.linesBesideOthers || nearMisses >= THRESHOLDS.smallestShare * open.length;
}

/** A line or two are enough only for a mistake that is the whole story, if next to nothing speaks against it. */
function hasEnoughLines({ mistake, model }: Finding, findings: Finding[], seen: SeenLine[]): boolean {
  if (linesShowing(mistake, findings) >= THRESHOLDS.linesForAName) return true;
  const isAlone = findings.every((finding) => finding.mistake === mistake);
  return isAlone && countOf(seen, (line) => !model?.reproduces(line)) < THRESHOLDS.linesForAName;
}

/** A loop from the far end that meets its own sums turns 4 2 2 into 8. That is two mistakes, and often it has a third. */
function loopFromFarEnd(models: Model[]): Model[] {
  const variantsOf = (id: string) => models.filter(({ mistake }) => mistake.id === id);
  const [{ variants }] = variantsOf("merges-back");
  return variantsOf("wrong-end").map((model) => model.with(variants[0]));
}

/** The best variants, and the best of each of the best mistakes, so that one mistake does not take every place. */
function firstsOfPairs(ranked: Model[], models: Model[]): Model[] {
  const isBestOfItsMistake = (model: Model) => ranked.find((other) => other.has(model.mistake)) === model;
  const best = [ranked, ranked.filter(isBestOfItsMistake)].flatMap((some) => some.slice(0, THRESHOLDS.firstsOfAPair));
  return best.concat(models.filter(({ mistake }) => mistake.isMaskedInPairs));
}

/** Models of one mistake, and then of two. `likely` holds those that are worth a try where nothing is exact. */
function exactFindings(models: Model[], groups: Group[], seen: SeenLine[]) {
  const exact = exactSingles(models, groups, seen);
  const found = exact.flatMap(({ model }) => model ?? []);
  let likely: Model[] = [];
  for (let open = leftBy(exact, groups); open.length > 0; open = leftBy(exact, groups)) {
    const ranked = promising(models, open);
    likely = [...new Set([...found, ...ranked])];
    const pairs = exactPairs([...new Set([...found, ...firstsOfPairs(ranked, models)])], models, open, seen);
    if (pairs.length === 0 && wrongIn(open).some(({ stage }) => stage === "too-many"))
      pairs.push(...exactPairs(loopFromFarEnd(models), models, open, seen));
    if (pairs.length === 0) break;
    exact.push(...pairs);
  }
  const open = wrongIn(leftBy(exact, groups));
  return { exact: exact.filter((finding) => !isChanceFit(finding, open)), likely };
}

/** Directions with the same commonest sign are judged together, so that no sign is proved on a lucky few. */
function signsIn(mistakes: Mistake[], groups: Group[], found: Finding[]): Finding[] {
  const explained = new Set(found.flatMap(({ shown }) => shown));
  const openIn = (some: Group[]) => wrongIn(some).filter((line) => !explained.has(line));
  const together = signFindings(mistakes, groups, openIn(groups));
  if (together.length > 0) return together;
  const commonest = groups.map((group) => {
    const open = openIn([group]);
    return bestOf(mistakes, ({ sign }) => (sign ? countOf(open, sign) : 0));
  });
  return [...new Set(commonest)]
    .map((mistake) => groups.filter((_, at) => commonest[at] === mistake))
    .filter((some) => some.length < groups.length && openIn(some).length >= THRESHOLDS.linesToBeSure)
    .flatMap((some) => signFindings(mistakes, some, openIn(some)));
}

/** A program that was written for 4 by 4 can go wrong in any way on larger boards, and yet show a mistake on its own side. */
function onSmallestSide(models: Model[], open: Group[], seen: SeenLine[]): Finding[] {
  const [side, ...larger] = sidesOf(wrongIn(open));
  if (larger.length === 0) return [];
  const lines = [...wrongIn(open), ...rightIn(open)].filter(({ before }) => before.length === side);
  const groups = groupsOf(lines);
  const exact = exactSingles(models, groups, seen);
  const left = wrongIn(leftBy(exact, groups));
  return exact.filter((finding) => finding.shown.length >= THRESHOLDS.linesBesideOthers && !isChanceFit(finding, left));
}

function logicFindings(seen: SeenLine[]): Finding[] {
  const groups = groupsOf(seen);
  const stages = new Set(wrongIn(groups).map(({ stage }) => stage));
  const isPossible = ({ stage }: Mistake) => !stage || stages.has(stage);
  const edge = edgeOf(wrongIn(groups));
  // A fault that keeps to one line does not turn or skip the others.
  const fitsEdge = (model: Model) => !edge || model.isLineByLine || model.mistake.isRandom;
  const models = singleModels().filter((model) => isPossible(model.mistake) && fitsEdge(model));
  const { exact, likely } = exactFindings(models, groups, seen);

  const findings = [...exact];
  let open = leftBy(findings, groups);
  while (open.length > 0) {
    const flaky = flakyFinding(likely, open);
    if (!flaky) break;
    findings.push(flaky);
    open = leftBy(findings, groups);
  }
  if (open.length > 0) findings.push(...signsIn(MISTAKES.filter(isPossible), open, findings));
  findings.push(...onSmallestSide(models, leftBy(findings, groups), seen));
  return findings.filter((finding) => hasEnoughLines(finding, findings, seen));
}

/** Misshapen lines are explained apart from the others, so that they hide nothing that the others show. */
export function search(seen: SeenLine[]): { findings: Finding[]; readable: SeenLine[] } {
  if (!seen.some(({ board }) => board.isMisshapen)) return { findings: logicFindings(seen), readable: seen };
  const readable = seen.flatMap((line) => repaired(line) ?? []);
  const misshapen = groupsOf(seen.filter((line) => line.stage === "shape" || !isWrong(line)));
  const aboutShape = MISTAKES.filter(({ stage }) => stage === "shape");
  return { findings: [...signsIn(aboutShape, misshapen, []), ...logicFindings(readable)], readable };
}
