// Reads the answers of a comparison as boards to diagnose.
import type { CaseList, Comparison } from "../verify/index.ts";
import { type SeenBoard, seenBoard } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

export interface Sample {
  failed: SeenBoard[];
  passed: SeenBoard[];
  /** False if some answers are left out. */
  isComplete: boolean;
}

/** Boards from all over a list, as many as a sample holds. */
function sampleOf(count: number, boardAt: (index: number) => SeenBoard | undefined): Map<number, SeenBoard> {
  const boards = new Map<number, SeenBoard>();
  // A large prime stride visits every index once, and falls in step with no pattern in the file.
  for (let step = 0, cells = 0; step < count && boards.size < THRESHOLDS.sampleBoards; step++) {
    const index = (step * 15_485_863) % count;
    const board = boardAt(index);
    if (board) boards.set(index, board);
    cells += (board?.lines.length ?? 0) ** 2;
    if (cells >= THRESHOLDS.sampleCells) break;
  }
  return boards;
}

/** A sample of the answers, and a way to visit all that are wrong or malformed without keeping them. */
export function readAnswers(cases: CaseList, comparison: Comparison) {
  const { wrongCases, wrongOffsets, malformedCases, malformedOffsets, output, isPassed } = comparison;
  const failedCount = wrongCases.length + malformedCases.length;
  const failedAt = (index: number) =>
    index < wrongCases.length
      ? seenBoard(cases.packedAt(wrongCases.at(index)), output.valueAt(wrongOffsets.at(index)))
      : seenBoard(
          cases.packedAt(malformedCases.at(index - wrongCases.length)),
          output.valueAt(malformedOffsets.at(index - wrongCases.length)),
        );
  const failed = sampleOf(failedCount, failedAt);
  const passed = sampleOf(cases.count, (index) => (isPassed[index] ? seenBoard(cases.packedAt(index)) : undefined));
  const sample: Sample = {
    failed: [...failed.values()],
    passed: [...passed.values()],
    isComplete: failed.size + passed.size === failedCount + comparison.passed,
  };
  const forEachFailed = (visit: (board: SeenBoard) => void) => {
    for (let index = 0; index < failedCount; index++) visit(failed.get(index) ?? failedAt(index));
  };
  return { sample, forEachFailed };
}
