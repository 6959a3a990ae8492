// Names a mistake when no model is exact. A wrong name is worse than none, so each way asks for its own proof.
import { sharedCondition } from "./conditions.ts";
import { bestOf, countOf, type Finding, findingsOf } from "./finding.ts";
import type { Line } from "./line.ts";
import { stopsPartWay } from "./mistakes/board-signs.ts";
import type { Mistake } from "./mistakes/mistake.ts";
import { type Model, modelsOf } from "./model.ts";
import { directionsOf, type Group, reachesBothEdges, rightIn, wrongIn } from "./scope.ts";
import type { SeenLine } from "./seen.ts";
import { worksOnTextbook } from "./textbook.ts";
import { THRESHOLDS } from "./thresholds.ts";

const sparedBy = (model: Model, groups: Group[]) => rightIn(groups).filter((line) => model.goesWrongOn(line));

const linesIn = (groups: Group[]) => wrongIn(groups).concat(rightIn(groups));

const isRuledOut = ({ isRuledOutBy }: Mistake, groups: Group[]) =>
  isRuledOutBy !== undefined && countOf(linesIn(groups), isRuledOutBy) >= THRESHOLDS.linesForAName;

/** If a mistake never shows in one edge line, or only from some line on, it is about the place and not the tiles. */
const isAboutPlace = (wrong: SeenLine[]) => !reachesBothEdges(wrong) || stopsPartWay(wrong);

/** For each cell: blank, equal to the tile before it, or different. */
function shapeOf(line: Line): string {
  let [shape, last] = ["", 0];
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
  return countOf(spared, ({ before }) => wrongShapes.has(shapeOf(before))) >= THRESHOLDS.linesForAName;
}

/** A model that is all that goes wrong, but that shows only now and then. */
export function flakyFinding(models: Model[], open: Group[]): Finding | undefined {
  const findings = models.flatMap((model) => {
    const groups = open.filter(({ wrong }) => wrong.every((line) => model.reproduces(line)));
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

/** Counts where a model shows and where it should have. It gives up once the model is clearly not steady. */
function tally(model: Model, { wrong, right }: Group) {
  let [hits, absences] = [0, 0];
  for (const lines of [wrong, right]) {
    for (const line of lines) {
      if (!model.goesWrongOn(line)) continue;
      if (model.reproduces(line)) hits++;
      else if (++absences > THRESHOLDS.linesForAName + THRESHOLDS.hopeless * hits) return { hits, absences };
    }
  }
  return { hits, absences };
}

/** For a model that does not always show: its textbook line works, or its absences may be about the place. */
const isRefuted = (model: Model, groups: Group[]) =>
  worksOnTextbook(model.mistake, sparedBy(model, groups), wrongIn(groups)) ||
  isAboutPlace(wrongIn(groups)) ||
  isRuledOut(model.mistake, groups);

/** A loop that leaves much undone also fits each model that leaves a part of that undone. */
function isPartOfWiderFault(model: Model, groups: Group[]): boolean {
  const undone = wrongIn(groups).filter(({ stage }) => stage === "packing" || stage === "pairing");
  const fitting = undone.filter((line) => model.reproduces(line));
  const stages = new Set(fitting.map(({ stage }) => stage));
  return fitting.length < THRESHOLDS.mostOfAStage * countOf(undone, ({ stage }) => stages.has(stage));
}

/** A model that shows nearly wherever it can is real, even beside some other fault. */
export function steadyFinding(models: Model[], open: Group[]): Finding | undefined {
  const findings = models.flatMap((model) => {
    const tallies = open.map((group) => ({ group, ...tally(model, group) }));
    const steady = tallies.filter(({ hits, absences }) => hits >= THRESHOLDS.steady * (hits + absences));
    const groups = steady.flatMap(({ group, hits }) => (hits > 0 ? group : []));
    const hits = steady.reduce((sum, one) => sum + one.hits, 0);
    const absences = steady.reduce((sum, one) => sum + one.absences, 0);
    const needed = steady.length === open.length ? THRESHOLDS.linesBesideOthers : THRESHOLDS.linesToBeSure;
    if (hits < needed || hits < THRESHOLDS.smallestShare * wrongIn(groups).length) return [];
    return (absences > 0 && isRefuted(model, groups)) || isPartOfWiderFault(model, groups)
      ? []
      : findingsOf(model, "steady", groups, absences);
  });
  return bestOf(findings, ({ shown, absences }) => shown.length - absences);
}

/** A sign counts only if the mistake mostly shows where it can, and its textbook line was not seen to work. */
function isSignProved(mistake: Mistake, signed: SeenLine[], groups: Group[]): boolean {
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
