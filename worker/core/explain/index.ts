// Says how the wrong lines are wrong, and names the mistake. Start at diagnose.ts.

export { diagnose } from "./diagnose.ts";
export { bestOf } from "./fit.ts";
export { boardWith, compareLines, type Line, STAGE_IDS, type StageId } from "./line.ts";
export { MISTAKE_FAMILIES, MISTAKES, type Mistake } from "./mistakes.ts";
export { CORRECT_MODEL, Model, modelsOf, showsMistake, singleModels, textbookBoard, textbookLines } from "./model.ts";
export { exampleOf, inWords, MISTAKE_LIMITS, type MistakeLimit, placesOf, predictedExample } from "./naming.ts";
export { describeLine, smallerLine } from "./overview.ts";
export { sidesInWords } from "./scope.ts";
export { isWrong, type SeenBoard, type SeenLine, seenBoard, turn, unturn } from "./seen.ts";
export { boardsOfSmallLines, bySize, smallerThan } from "./shrink.ts";
export type { TurnedBoard } from "./steps.ts";
export { THRESHOLDS } from "./thresholds.ts";
