import { type Issue, solve } from "../../../worker/core/puzzle/index.ts";
import {
  checkKey,
  isRefusal,
  judge,
  judgeByKey,
  prefixOf,
  type Row,
  readCaseList,
  withNotes,
} from "../../../worker/core/verify/index.ts";
import type { Settings } from "../work.ts";
import type { Result, Texts } from "./result.ts";
import { RowTable } from "./row-table.ts";

const MAX_UNDERLINES = 1000;
const ROWS_A_REPORT = 5000;
const hasText = (text: string) => /\S/.test(text);

export async function check(
  texts: Texts,
  { strict, practice }: Settings,
  onProgress: (share: number) => void,
): Promise<Result> {
  const lines: number[] = [];
  const issues: Issue[] = [];
  const problems = new Map<number, string>();
  const { cases, reading } = readCaseList(texts.cases, {
    strict,
    onLine(line, issue) {
      lines.push(line);
      if (issue) problems.set(lines.length, `Line ${line}: ${issue.message}`);
      if (issue && issues.length < MAX_UNDERLINES) issues.push(issue);
    },
  });

  const table = new RowTable(cases, lines);
  const onRow = (row: Row) => {
    const { target } = row;
    table.addRow(row, strict);
    if (target && cases.count > 0 && target.index % ROWS_A_REPORT === ROWS_A_REPORT - 1)
      onProgress(target.index / cases.count);
  };
  const finish = (mode: Result["mode"], more: Pick<Result, "report" | "answers" | "remarks"> = {}): Result => ({
    mode,
    ...table.pack(),
    problems,
    caseCount: reading.caseCount,
    badLineCount: reading.badLineCount,
    issues: issues.length > 0 || !hasText(texts.cases) ? issues : reading.issues,
    remarks: more.report,
    ...more,
  });

  if (cases.count === 0) {
    if (hasText(texts.cases) || !hasText(texts.actual)) return finish("empty");
    const report = judgeByKey(prefixOf(texts.expected).bytes, prefixOf(texts.actual), { strict, onRow });
    return isRefusal(report) ? finish("empty") : finish("key", { report });
  }

  const key = hasText(texts.expected) ? prefixOf(texts.expected) : undefined;
  if (!hasText(texts.actual)) {
    for (const index of lines.keys()) table.addCase(cases.isReadable(index) ? "solved" : "unchecked", index);
    const { keyErrors = [], notes = [] } = key ? checkKey(cases, key) : {};
    const remarks = { keyErrors, notes: [...notes, ...reading.notes] };
    return finish("solve", { answers: solve(texts.cases, { strict }).answers, remarks });
  }
  const report = withNotes(judge(cases, prefixOf(texts.actual), { strict, onRow, key }), reading.notes);
  return finish("cases", {
    report: practice ? (await import("./practice-score.ts")).scoreFor(report, cases, practice) : report,
  });
}
