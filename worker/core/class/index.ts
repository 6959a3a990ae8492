// A class, from a course site's download to its upload. The host keeps the run's folder, and grades each student.

export { type DownloadEntry, entriesInZip, withoutSystemFiles } from "./download.ts";
export type { GradebookRow } from "./gradebook.ts";
export { ClassRun } from "./run.ts";
export { examOf, FOLDER_VERSION, type RunFolder, type RunSettings, readSettings } from "./run-folder.ts";
export { parseTable, refuseLargeSheet, type Table } from "./sheet.ts";
export { groupByVerdict } from "./summary.ts";
