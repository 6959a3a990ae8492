// Which of several files has the move. As within one file, the highest shape wins, and it never guesses.
import { listOf, type Note, reveal } from "../../puzzle/index.ts";
import type { Finding, Found } from "./grade-function.ts";
import { rankOf } from "./shape.ts";

export interface FileFinding {
  path: string;
  finding: Finding;
}

const hasMove = <File extends FileFinding>(file: File): file is File & { finding: Found } => "trial" in file.finding;
const doesNotLoad = ({ finding }: FileFinding) => "fault" in finding;
const isUnclear = ({ finding }: FileFinding) => "unclear" in finding && finding.hasCandidates;

const pathsOf = (files: FileFinding[]) => reveal(listOf(files.map(({ path }) => path)));
const preferring = <File>(files: File[], test: (file: File) => boolean) =>
  files.some(test) ? files.filter(test) : files;

/** The likeliest file comes first. */
export function chooseFile<File extends FileFinding>(files: File[]): { file: File; notes: Note[] } {
  const defining = preferring(files.filter(hasMove), ({ finding }) => !finding.trial.facts.isImported);
  const highest = Math.max(...defining.map(({ finding }) => rankOf(finding.trial)));
  const tied = defining.filter(({ finding }) => rankOf(finding.trial) === highest);
  // An untouched starter moves nothing.
  const best = preferring(tied, ({ finding }) => finding.trial.variety > 0);
  const [broken, unclear] = [files.filter(doesNotLoad), files.filter(isUnclear)];

  if (best.length === 0) return { file: broken[0] ?? unclear[0] ?? files[0], notes: [] };
  // A right line must not stand in for a move of the board that we cannot call.
  if (highest === 0 && unclear.length > 0) return { file: unclear[0], notes: [] };
  if (best.length > 1) {
    const [message, cure] = [`${pathsOf(best)} each have a move.`, "Keep only one of them."];
    const cause = { code: "unclear-function", message, cure };
    const finding = { unclear: `${message} ${cure}`, hasCandidates: true, cause };
    return { file: { ...best[0], finding }, notes: [] };
  }

  const [file] = best;
  const isOwnHelper = (other: Found) =>
    other.trial.merges && rankOf(other.trial) < highest && file.finding.trial.merges;
  const rivals = [...defining.filter((other) => other !== file && !isOwnHelper(other.finding)), ...unclear];
  const notes = [
    rivals.length > 0 && { code: "entry-tried", message: `The move could also be in ${pathsOf(rivals)}.` },
    broken.length > 0 && { code: "not-loaded", message: `${pathsOf(broken)} could not be loaded.` },
  ];
  return { file, notes: notes.filter((note) => note !== false) };
}
