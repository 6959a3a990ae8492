// The three proofs that a mistake is behind some wrong lines. A wrong name is worse than none, so each asks for much.
import { CHALLENGE_SIDES, type Direction, sumOf } from "../puzzle/index.ts";
import { sharedCondition } from "./conditions.ts";
import type { Line } from "./line.ts";
import { stopsPartWay } from "./mistakes/board-signs.ts";
import type { Mistake } from "./mistakes.ts";
import { Model, modelsOf, textbookBoard, type Variant, worksOnTextbook } from "./model.ts";
import { directionsOf, type Group, reachesBothEdges, rightIn, wrongIn } from "./scope.ts";
import { isWrong, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

/** A mistake that was found in some directions, and on what grounds. */
export interface Finding {
  mistake: Mistake;
  /**
   * "exact": its model prints just what the program did. "flaky": it is what goes wrong, but only now and then.
   * "sign": the wrong lines bear its sign.
   */
  grounds: "exact" | "flaky" | "sign";
  groups: Group[];
  /** It may have a second mistake. There is none for a sign. */
  model?: Model;
  /** The wrong lines in which it shows. */
  shown: SeenLine[];
  /** How many lines should have shown it, but did not. */
  absences: number;
  /** Other mistakes that fit these lines just as well. */
  ties: Mistake[];
  showsIn(wrongLine: SeenLine): boolean;
}

/** A finding for each of a model's mistakes. */
function findingsOf(model: Model, grounds: Finding["grounds"], groups: Group[], absences = 0): Finding[] {
  const wrong = wrongIn(groups);
  return model.variants.map((variant): Finding => {
    const { mistake } = variant;
    const isAlone = model.variants.length === 1;
    const alone = new Model([variant]);
    const others = model.without(mistake);
    const takesPart = (line: SeenLine) => isAlone || alone.reproduces(line) || !others.reproduces(line);
    const showsIn = (line: SeenLine) => model.reproduces(line) && takesPart(line);
    const shown = wrong.filter(grounds === "exact" ? takesPart : showsIn);
    return { mistake, grounds, groups, model, shown, absences, ties: [], showsIn };
  });
}

/** The one that scores highest. The first wins a tie. */
export function bestOf<T>(items: T[], scoreOf: (item: T) => number): T | undefined {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.max(...scores))];
}

export const countOf = (lines: SeenLine[], holds: (line: SeenLine) => boolean): number =>
  lines.reduce((count, line) => count + Number(holds(line)), 0);

// Exact: a model prints just what the program did. Nearly every model fails on its first line, so this is quick.

const reproducesAll = (model: Model, lines: SeenLine[]) => lines.every((line) => model.reproduces(line));
const isExact = (model: Model, { wrong, right }: Group) => reproducesAll(model, wrong) && reproducesAll(model, right);

interface ExactFit {
  model: Model;
  groups: Group[];
}

/** Those that cost least. */
function cheapest(fits: ExactFit[], costOf: (fit: ExactFit) => number): ExactFit[] {
  const costs = fits.length > 1 ? fits.map(costOf) : [0];
  return fits.filter((_, at) => costs[at] === Math.min(...costs));
}

/** The fits that serve the most wrong lines, with the fewest new names, and that the right lines contradict least. */
function bestFits(fits: ExactFit[], found: Finding[], seen: SeenLine[]): ExactFit[] {
  const isNew = ({ mistake }: Variant) => !found.some((finding) => finding.mistake === mistake);
  const widest = cheapest(fits, ({ groups }) => -sumOf(groups.map(({ wrong }) => wrong.length)));
  const plainest = cheapest(widest, ({ model }) => model.variants.filter(isNew).length);
  if (new Set(plainest.map(({ model }) => model.mistake)).size === 1) return plainest;
  return cheapest(plainest, ({ model }) => countOf(seen, (line) => !isWrong(line) && model.goesWrongOn(line)));
}

/** Gives each direction a model that is exact for it. */
function shareOut(exact: Map<Model, Group[]>, seen: SeenLine[]): Finding[] {
  const findings: Finding[] = [];
  let fits = [...exact].map(([model, groups]): ExactFit => ({ model, groups }));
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

/** Beside "unchanged", "wrong-end" never shows: one mistake can hide another. A hidden one is not told. */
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
  const wrong = trialOf(groups.map((group) => group.wrong));
  const right = trialOf(groups.map((group) => group.right));
  const ranked = models.flatMap((model) => {
    const hits = countOf(wrong, (line) => model.resembles(line));
    const objections = hits > 0 ? countOf(right, (line) => model.goesWrongOn(line)) : 0;
    return hits > 0 ? { model, score: hits / (1 + objections) } : [];
  });
  return ranked.sort((a, b) => b.score - a.score).map(({ model }) => model);
}

// Where no model is exact: a mistake that shows only sometimes, or its sign.

const sparedBy = (model: Model, groups: Group[]) => rightIn(groups).filter((line) => model.goesWrongOn(line));

const linesIn = (groups: Group[]) => wrongIn(groups).concat(rightIn(groups));

const isRuledOut = ({ isRuledOutBy }: Mistake, groups: Group[]) =>
  isRuledOutBy !== undefined && countOf(linesIn(groups), isRuledOutBy) >= THRESHOLDS.linesForAName;

/** If a mistake never shows in one edge line, or only from some line on, it is about the place and not the tiles. */
const isAboutPlace = (wrong: SeenLine[]) => !reachesBothEdges(wrong) || stopsPartWay(wrong);

/** For each cell: blank, equal to the tile before it, or different. 8 0 8 2 is "x.=x". */
function shapeOf(line: Line): string {
  let shape = "";
  let last = 0;
  for (const tile of line) {
    shape += tile === 0 ? "." : tile === last ? "=" : "x";
    last = tile || last;
  }
  return shape;
}

/** Whether lines of the same shape are right on one board and wrong on another. */
function isNowAndThen({ shown, groups, model }: Finding): boolean {
  const spared = model ? sparedBy(model, groups) : [];
  const wrongShapes = new Set(shown.map(({ before }) => shapeOf(before)));
  const twins = spared.filter(({ before }) => wrongShapes.has(shapeOf(before)));
  // 4 2 2 4 and 2 4 4 2 have one shape, but their answers have not. To fail again and again on only one is a rule.
  const wrongAnswers = new Set(shown.map(({ right }) => shapeOf(right)));
  const isRule =
    shown.length >= THRESHOLDS.linesForAPattern * wrongAnswers.size &&
    !twins.some(({ right }) => wrongAnswers.has(shapeOf(right)));
  return twins.length >= THRESHOLDS.linesForAName && !isRule;
}

function reproducesNearlyAll(model: Model, lines: SeenLine[]): boolean {
  let missesLeft = (1 - THRESHOLDS.nearlyAll) * lines.length;
  return lines.every((line) => model.reproduces(line) || --missesLeft >= 0);
}

/** A model that is nearly all that goes wrong, but that shows only now and then. */
export function flakyFinding(models: Model[], open: Group[]): Finding | undefined {
  const findings = models.flatMap((model) => {
    const groups = open.filter(({ wrong }) => reproducesNearlyAll(model, wrong));
    const wrong = wrongIn(groups);
    const isMostOfIt = wrong.length >= THRESHOLDS.linesToBeSure || groups.length === open.length;
    return isMostOfIt && !isAboutPlace(wrong) ? findingsOf(model, "flaky", groups, sparedBy(model, groups).length) : [];
  });
  const best = bestOf(findings, ({ shown, absences }) => shown.length + 1 / (1 + absences));
  if (!best?.model || sharedCondition(best.shown, sparedBy(best.model, best.groups))) return undefined;
  // A wider model that fits the same lines has more right lines to compare them with.
  return findings.some((finding) => finding.shown.length === best.shown.length && isNowAndThen(finding))
    ? best
    : undefined;
}

const isPlain = ({ isPlainIn }: Mistake, signed: SeenLine[]) =>
  isPlainIn !== undefined &&
  countOf(signed, isPlainIn) >= Math.max(THRESHOLDS.linesForAName, THRESHOLDS.clearSigns * signed.length);

/** Whether several lines that should have shown the mistake are right. */
export const showsOnlySometimes = ({ grounds, mistake, shown, groups }: Finding): boolean =>
  grounds === "flaky" ||
  (grounds === "sign" &&
    isPlain(mistake, shown) &&
    sparedBy(modelsOf(mistake)[0], groups).length >= THRESHOLDS.linesForAName);

/** Unless it is plain, a sign counts only if the mistake mostly shows where it can, and its textbook line was not seen to work. */
function isSignProved(mistake: Mistake, signed: SeenLine[], groups: Group[]): boolean {
  if (isPlain(mistake, signed)) return true;
  if (mistake.isProved) return mistake.isProved(signed, linesIn(groups));
  const spared = sparedBy(modelsOf(mistake)[0], groups);
  return (
    signed.length >= THRESHOLDS.clearSigns * (signed.length + spared.length) &&
    !worksOnTextbook(mistake, spared, wrongIn(groups)) &&
    !isRuledOut(mistake, groups)
  );
}

/** The fewest signs that mark nearly all of these wrong lines, or none if no signs do. */
export function signFindings(mistakes: Mistake[], groups: Group[], wrong: SeenLine[]): Finding[] {
  const least = Math.max(THRESHOLDS.linesForAName, THRESHOLDS.smallestShare * wrong.length);
  let candidates = mistakes.flatMap((mistake): Finding[] => {
    const { sign } = mistake;
    const shown = sign ? wrong.filter(sign) : [];
    if (!sign || shown.length < least) return [];
    return [{ mistake, grounds: "sign", groups, shown, absences: 0, ties: [], showsIn: sign }];
  });
  const findings: Finding[] = [];
  const unmarked = new Set(wrong);
  for (;;) {
    const newlyMarked = ({ shown }: Finding) => countOf(shown, (line) => unmarked.has(line));
    const best = bestOf(candidates, newlyMarked);
    if (!best || newlyMarked(best) < least) break;
    candidates = candidates.filter((candidate) => candidate !== best);
    if (!isSignProved(best.mistake, best.shown, groups)) continue;
    findings.push(best);
    const directions = best.mistake.hidesOtherSigns ? directionsOf(best.shown) : [];
    const hidden = wrong.filter(({ board }) => directions.includes(board.direction));
    for (const line of best.shown.concat(hidden)) unmarked.delete(line);
  }
  return unmarked.size <= (1 - THRESHOLDS.markedShare) * wrong.length ? findings : [];
}
