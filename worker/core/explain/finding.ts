import type { Mistake } from "./mistakes/mistake.ts";
import { Model } from "./model.ts";
import type { Group } from "./scope.ts";
import { wrongIn } from "./scope.ts";
import type { SeenLine } from "./seen.ts";

/** A mistake that was found in some directions, and on what grounds. */
export interface Finding {
  mistake: Mistake;
  /**
   * "exact": its model prints just what the program did. "steady": it shows nearly wherever it can, beside some other
   * fault. "flaky": it is all that goes wrong, but only now and then. "sign": the wrong lines bear its sign.
   */
  grounds: "exact" | "steady" | "flaky" | "sign";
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
export function findingsOf(model: Model, grounds: Finding["grounds"], groups: Group[], absences = 0): Finding[] {
  const wrong = wrongIn(groups);
  return model.variants.map((variant): Finding => {
    const { mistake } = variant;
    const isAlone = model.variants.length === 1;
    const [alone, others] = [new Model([variant]), model.without(mistake)];
    const takesPart = (line: SeenLine) => isAlone || alone.reproduces(line) || !others.reproduces(line);
    const showsIn = (line: SeenLine) => model.reproduces(line) && takesPart(line);
    const shown = wrong.filter(grounds === "steady" ? showsIn : takesPart);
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
