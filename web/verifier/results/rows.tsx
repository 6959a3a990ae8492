import { useEffect, useMemo, useState } from "preact/hooks";
import { numeral } from "../../../worker/core/puzzle/text.ts";
import { ROW_WIDTH } from "../check/result.ts";
import type { Checked } from "../check/use-check.ts";
import { Detail } from "./detail.tsx";
import { RowList } from "./row-list.tsx";
import { viewOf } from "./row-view.ts";

const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element && target.closest(".editor, input[type=text], select, textarea") !== null;

export function Rows({ checked }: { checked: Checked }) {
  const { failures } = checked;
  const rowCount = checked.rows.length / ROW_WIDTH;
  const [wantsFailuresOnly, setWantsFailuresOnly] = useState(false);
  const [visit, setVisit] = useState<{ row?: number }>({});
  const chosen = visit.row;
  const setChosen = (row?: number) => setVisit({ row });
  const isFiltered = wantsFailuresOnly && failures.length > 0;
  const isChosenShown = chosen !== undefined && chosen < rowCount && (!isFiltered || failures.includes(chosen));
  const selected = isChosenShown ? chosen : (failures[0] ?? 0);
  const row = useMemo(() => viewOf(checked, selected), [checked, selected]);

  const next = () => setChosen(failures.find((index) => index > selected) ?? failures[0]);
  const previous = () => setChosen(failures.findLast((index) => index < selected) ?? failures.at(-1));
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (failures.length === 0 || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() === "n") next();
      if (event.key.toLowerCase() === "p") previous();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div class="comparison">
      <section class="card rows" aria-label="Line by line">
        <div class="bar">
          <h2 class="grow">Line by line</h2>
          {failures.length > 0 && (
            <>
              <label>
                <input type="checkbox" checked={isFiltered} onChange={() => setWantsFailuresOnly(!isFiltered)} />
                Failures only ({numeral(failures.length)})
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
      <Detail row={row} />
    </div>
  );
}
