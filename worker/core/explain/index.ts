// Says how the wrong lines are wrong, and names the mistake. Start at diagnose.ts.

export { diagnose } from "./diagnose.ts";
export { bestOf } from "./finding.ts";
export { boardWith, compareLines, type Line } from "./line.ts";
export type { Mistake } from "./mistakes/mistake.ts";
export { MISTAKES } from "./mistakes.ts";
export { CORRECT_MODEL, Model, modelsOf, singleModels } from "./model.ts";
export { exampleOf, inWords, predictedExample } from "./naming.ts";
export { sidesInWords } from "./scope.ts";
export { isWrong, type SeenBoard, type SeenLine, seenBoard, turn, unturn } from "./seen.ts";
export { boardsOfSmallLines, bySize, smallerThan } from "./shrink.ts";
export { describeLine, smallerLine } from "./smallest-line.ts";
export { STAGE_IDS, type StageId } from "./stages.ts";
export type { Board } from "./steps.ts";
export { showsMistake, textbookBoard, textbookLines } from "./textbook.ts";
export { THRESHOLDS } from "./thresholds.ts";
