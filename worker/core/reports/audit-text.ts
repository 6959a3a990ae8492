import type { Audit } from "../judge/audit.ts";
import { MISTAKES } from "../judge/diagnose/mistakes.ts";
import { makeParagraphs } from "../puzzle/text.ts";

export const auditHeadline = ({ caught }: Audit): string =>
  `These cases catch ${caught.length === MISTAKES.length ? "all" : `${caught.length} of the`} ${MISTAKES.length} known mistakes.`;

export const missedMistakes = ({ missed }: Audit) => MISTAKES.filter(({ id }) => missed.includes(id));

export function makeAuditText(audit: Audit): string {
  const missed = missedMistakes(audit).map(({ id, title }) => `  ${id.padEnd(24)}${title}`);
  const paragraphs = [
    [auditHeadline(audit)],
    missed.length > 0 ? ["A program could pass them with:", ...missed] : [],
    audit.notes.map(({ message }) => `- ${message}`),
    audit.suggestedCases.length > 0 ? ["Add these to close the gap:", ...audit.suggestedCases] : [],
  ];
  return makeParagraphs(paragraphs);
}
