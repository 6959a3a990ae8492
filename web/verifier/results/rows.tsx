import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { count, numeral } from "../../../worker/core/puzzle/index.ts";
import { keyNameOf } from "../../shared/keys.ts";
import { ROW_WIDTH } from "../check/result.ts";
import type { Checked } from "../check/use-check.ts";
import { Detail } from "./detail.tsx";
import { RowList } from "./row-list.tsx";
import { viewOf } from "./row-view.ts";

const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element && target.closest(".editor-text, input[type=text], select, textarea") !== null;

/** The feedback counts only cases that failed. An extra or badly formatted line needs attention too, but is none. */
function failuresInWords({ failures, report, badLineCount }: Checked): string {
  const failed = report ? report.total - report.passed - badLineCount : 0;
  const others = failures.length - failed;
  return report && others > 0 ? `${numeral(failed)}, and ${count(others, "other line")}` : numeral(failures.length);
}

export function Rows({ checked, onGoToLine }: { checked: Checked; onGoToLine(line: number): void }) {
  const { failures } = checked;
  const rowCount = checked.rows.length / ROW_WIDTH;
  const [wantsFailuresOnly, setWantsFailuresOnly] = useState(false);
  const [visit, setVisit] = useState<{ row?: number; of: Checked }>();
  // A new result starts at its first failure.
  const chosen = visit?.of === checked ? visit.row : undefined;
  const setChosen = (row?: number) => setVisit({ row, of: checked });
  const isFiltered = wantsFailuresOnly && failures.length > 0;
  const isChosenShown = chosen !== undefined && (!isFiltered || failures.includes(chosen));
  const selected = isChosenShown ? chosen : (failures[0] ?? 0);
  const row = useMemo(() => viewOf(checked, selected), [checked, selected]);

  const next = () => setChosen(failures.find((index) => index > selected) ?? failures[0]);
  const previous = () => setChosen(failures.findLast((index) => index < selected) ?? failures.at(-1));
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (failures.length === 0 || isTyping(event)) return;
      if (keyNameOf(event) === "n") next();
      if (keyNameOf(event) === "p") previous();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const comparison = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The row comes last, so it is what stays in view if there is no room for all.
    for (const part of visit ? [".detail > .bar", ".large-line", "[aria-selected=true]"] : [])
      comparison.current?.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }, [visit]);

  return (
    <div class="comparison" ref={comparison}>
      <section class="card rows" aria-label="Line by line">
        <div class="bar">
          <h2 class="grow">Line by line</h2>
          {failures.length > 0 && (
            <>
              <label>
                <input type="checkbox" checked={isFiltered} onChange={() => setWantsFailuresOnly(!isFiltered)} />
                Failures only ({failuresInWords(checked)})
              </label>
              <button type="button" class="quiet" aria-keyshortcuts="P" onClick={previous}>
                Previous<span class="unseen"> failure</span> <kbd>P</kbd>
              </button>
              <button type="button" class="quiet" aria-keyshortcuts="N" onClick={next}>
                Next<span class="unseen"> failure</span> <kbd>N</kbd>
              </button>
            </>
          )}
        </div>
        <RowList
          checked={checked}
          count={isFiltered ? failures.length : rowCount}
          indexAt={(position) => (isFiltered ? failures[position] : position)}
          selected={isFiltered ? failures.indexOf(selected) : selected}
          visit={visit}
          onSelect={(position) => setChosen(isFiltered ? failures[position] : position)}
        />
      </section>
      <Detail row={row} onGoToLine={onGoToLine} />
    </div>
  );
}
