// Says where a mistake was seen, and how often.
import { count, listOf, numeral, sumOf } from "../puzzle/index.ts";
import type { Finding } from "./finding.ts";
import { directionsOf, edgeOf, sidesInWords, sidesOf } from "./scope.ts";
import { isWrong, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

/** Whether the program does without the mistake in several of these lines, although it would show in them. */
function isAbsentFrom(lines: SeenLine[], { model, mistake }: Finding, countsOtherFaults: boolean): boolean {
  const others = model?.without(mistake);
  const isAbsent = (line: SeenLine) => {
    if (!model || !others) return !isWrong(line);
    return !model.reproduces(line) && (others.reproduces(line) || (countsOtherFaults && model.goesWrongOn(line)));
  };
  let absences = 0;
  return lines.some((line) => isAbsent(line) && ++absences >= THRESHOLDS.linesForAPattern);
}

function limitsOf(finding: Finding, shown: SeenLine[], seen: SeenLine[]): string[] {
  const [directions, sides, edge] = [directionsOf(shown), sidesOf(shown), edgeOf(shown)];
  const isInDirection = ({ board }: SeenLine) => directions.includes(board.direction);
  const isOnOtherSide = (line: SeenLine) => isInDirection(line) && !sides.includes(line.before.length);
  const isSideTelling = finding.grounds === "exact" || shown.length >= THRESHOLDS.linesToBeSure;
  return [
    isAbsentFrom(
      seen.filter((line) => !isInDirection(line)),
      finding,
      true,
    ) && `only for ${listOf(directions)}`,
    // Other sides run the same code, so a worse fault there may only hide this one.
    isSideTelling && isAbsentFrom(seen.filter(isOnOtherSide), finding, false) && `only on ${sidesInWords(sides)}`,
    edge && `only in the ${edge} row or column`,
  ].flatMap((limit) => limit || []);
}

/** A student takes "lines" for lines of code. A sign has no model that could say where else it should have shown. */
function howOften(shown: number, absences: number, isSign: boolean): string {
  const lines = count(shown + (isSign ? 0 : absences), "row or column", "rows and columns");
  if (isSign) return lines;
  return `${absences > 0 ? `${numeral(shown)} of the` : shown > 2 ? "all" : "the"} ${lines} where it could`;
}

/** For the findings of one mistake, and the lines that they show in. */
export function evidenceFor(findings: Finding[], shown: SeenLine[], seen: SeenLine[], isComplete: boolean): string {
  const [{ ties }] = findings;
  const has = (grounds: Finding["grounds"]) => findings.some((finding) => finding.grounds === grounds);
  const limits = limitsOf(findings[0], shown, seen);
  const often = howOften(shown.length, sumOf(findings.map(({ absences }) => absences)), has("sign"));
  const rivals = listOf(
    ties.map(({ id }) => id),
    "or",
  );
  return [
    `It shows ${limits.length > 0 ? `${limits.join(", ")}: ` : ""}in ${often}${isComplete ? "" : ", in a sample of the cases"}.`,
    has("flaky") && "It shows only now and then: lines of the same shape are right on one board and wrong on another.",
    rivals && `These cases cannot tell it from ${rivals}; a suite can.`,
  ]
    .filter(Boolean)
    .join(" ");
}
