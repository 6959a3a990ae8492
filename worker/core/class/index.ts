// A class, from a course site's download to its upload. The host keeps the run's folder, and grades each student.

export { type DownloadEntry, entriesAmong, entriesInZip, MAX_CLASS_FILES, withoutSystemFiles } from "./download.ts";
export type { GradebookRow } from "./gradebook.ts";
export { writeResults } from "./outputs.ts";
export { type Override, onlyMistakeIn, parseScore, rounded, type Scored } from "./overrides.ts";
export { RETURN_STEPS, ZIP_DATE } from "./returns.ts";
export { gradeColumnsOf, rosterOf } from "./roster.ts";
export { type ClassGrader, ClassRun, ROSTER_FILE, type SheetChoice } from "./run.ts";
export {
  appendLine,
  FOLDER_VERSION,
  MAX_POINTS,
  RESULTS_FILE,
  type RunFolder,
  type RunSettings,
  readLines,
  readRecord,
  readSettings,
  storedExamOf,
} from "./run-folder.ts";
export { hasUnclearComma, numberIn, parseTable, refuseLargeSheet, type Sheet } from "./sheet.ts";
export { parseSiteName } from "./site-names.ts";
export { type Roll, takeRoll } from "./students.ts";
export { drawSummary, groupByVerdict, overviewOf, SUMMARY_STYLE } from "./summary.ts";
export { readWork } from "./work.ts";
