import { MISTAKES } from "../explain/index.ts";
import { DIRECTIONS, listOf, makeParagraphs, wrap } from "../puzzle/index.ts";
import type { Audit } from "../verify/index.ts";

const PROSE_WIDTH = 100;

export const auditHeadline = ({ caught }: Audit): string =>
  `These cases catch ${caught.length === MISTAKES.length ? "all" : `${caught.length} of the`} ${MISTAKES.length} known mistakes, in every known form and every direction.`;

/** Each title says for which directions, unless that is all of them. */
export const missedMistakes = ({ gaps }: Audit): { id: string; title: string }[] =>
  gaps.map(({ id, directions }) => {
    const where = directions.length < DIRECTIONS.length ? ` (for ${listOf(directions, "or")})` : "";
    return { id, title: `${MISTAKES.find((mistake) => mistake.id === id)?.title}${where}` };
  });

export function makeAuditText(audit: Audit): string {
  const missed = missedMistakes(audit).map(({ id, title }) => `  ${id.padEnd(24)}${title}`);
  const paragraphs = [
    [auditHeadline(audit)],
    missed.length > 0 ? ["A program could pass them with some form of:", ...missed] : [],
    audit.notes.flatMap(({ message }) => wrap(message, PROSE_WIDTH).map((line, at) => `${at > 0 ? " " : "-"} ${line}`)),
    audit.suggestedCases.length > 0 ? ["Add these to close the gap:", ...audit.suggestedCases] : [],
  ];
  return makeParagraphs(paragraphs);
}
