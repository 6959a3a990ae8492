import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { count, makeCase, numeral, range } from "../../../worker/core/puzzle/index.ts";
import { keyNameOf } from "../../shared/keys.ts";
import { ROW_WIDTH } from "../check/result.ts";
import type { Checked } from "../check/use-check.ts";
import { Detail } from "./detail.tsx";
import { BoardLine, excerpt, Revealed, type RowView, STATUS_LOOKS, viewOf } from "./row-view.tsx";

const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element && target.closest(".editor-text, input[type=text], select, textarea") !== null;

/** The feedback counts only cases that failed. An extra or badly formatted line needs attention too, but is none. */
function failuresInWords({ failures, report, readings }: Checked): string {
  const failed = report ? report.total - report.passed - readings.cases.badLineCount : 0;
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
    for (const part of visit ? [".detail > .bar", ".detail > p", ".large-line", "[aria-selected=true]"] : [])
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
      <Detail row={row} showsLine={isChosenShown || !checked.report?.smallestLine} onGoToLine={onGoToLine} />
    </div>
  );
}

const SPARE_ROWS = 6;
/** Browsers cap an element's height, so a longer list scrolls faster than its scrollbar. */
const MAX_HEIGHT = 10_000_000;
/** In pixels, at least, in a monospace font of 12. */
const CHARACTER_WIDTH = 7.3;

interface RowListProps {
  checked: Checked;
  count: number;
  /** From a position in the list to a row's index. */
  indexAt(position: number): number;
  /** The selected position, or -1. */
  selected: number;
  /** Changes when the selected row is asked for, even if it is the same row. */
  visit: unknown;
  onSelect(position: number): void;
}

function Cells({ row, isSolving, fit }: { row: RowView; isSolving: boolean; fit: number }) {
  const { mark, word, tone } = STATUS_LOOKS[row.status];
  const { expected, actual, puzzle } = row;
  const differs = row.status === "wrong" && expected && actual;
  const text = (whole: string) => <Revealed text={excerpt(whole, fit)} />;
  const left = isSolving && puzzle ? makeCase(puzzle) : row.expectedText;
  const right = isSolving ? row.expectedText : row.actualText;
  return (
    <>
      <span class="row-number">{row.caseNumber || ""}</span>
      <span class={`row-status ${tone}`}>
        <span aria-hidden="true">{mark}</span> {word}
      </span>
      <span class="row-text">
        {row.problem ? (
          <i>{row.problem}</i>
        ) : differs ? (
          <BoardLine grid={expected} against={actual} fit={fit} />
        ) : (
          text(left)
        )}
      </span>
      <span class="row-text">
        {row.status === "missing" ? (
          <i>no answer</i>
        ) : differs ? (
          <BoardLine grid={actual} against={expected} fit={fit} />
        ) : (
          text(right)
        )}
      </span>
    </>
  );
}

/** Draws only the rows in view. */
function RowList({ checked, count, indexAt, selected, visit, onSelect }: RowListProps) {
  const list = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [{ rowHeight, visibleRows, fit }, setSizes] = useState({ rowHeight: 32, visibleRows: 12, fit: 32 });
  const height = Math.min(MAX_HEIGHT, count * rowHeight);
  const viewHeight = Math.min(height, visibleRows * rowHeight);
  const speed = height > viewHeight ? (count * rowHeight - viewHeight) / (height - viewHeight) : 1;
  const top = Math.min(scrollTop, height - viewHeight);
  const first = Math.max(0, Math.floor((top * speed) / rowHeight) - SPARE_ROWS);
  const drawn = range(Math.min(count - first, visibleRows + 2 * SPARE_ROWS)).map((at) => first + at);

  useLayoutEffect(() => {
    const measure = () => {
      if (!list.current) return;
      const style = getComputedStyle(list.current);
      setSizes({
        rowHeight: Number.parseFloat(style.getPropertyValue("--row-height")),
        visibleRows: Number(style.getPropertyValue("--visible-rows")),
        fit: Math.floor((list.current.querySelector(".row-text")?.clientWidth ?? 0) / CHARACTER_WIDTH) - 1,
      });
    };
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);

  useLayoutEffect(() => {
    if (!list.current || selected < 0) return;
    const { clientHeight } = list.current;
    const lowest = ((selected + 1) * rowHeight - clientHeight) / speed;
    const highest = (selected * rowHeight) / speed;
    list.current.scrollTop = Math.max(lowest, Math.min(highest, list.current.scrollTop));
    setScrollTop(list.current.scrollTop);
  }, [checked, selected, visit, rowHeight, speed]);

  const onKeyDown = (event: KeyboardEvent) => {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: visibleRows,
      PageUp: -visibleRows,
      End: count,
      Home: -count,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(count - 1, selected + steps[event.key])));
  };

  const isSolving = checked.mode === "solve";
  return (
    <>
      <div class="row row-head" aria-hidden="true">
        <span class="row-number">Case</span>
        <span class="row-status" />
        <span class="row-text">{isSolving ? "Input" : "Expected"}</span>
        <span class="row-text">{isSolving ? "Answer" : "Actual"}</span>
      </div>
      <div
        ref={list}
        class="row-list"
        role="listbox"
        aria-label="Results, line by line"
        aria-activedescendant={drawn.includes(selected) ? `row-${selected}` : undefined}
        tabIndex={0}
        style={{ height: `${viewHeight}px` }}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      >
        <div class="row-space" style={{ height: `${height}px` }}>
          {drawn.map((position) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the focus and the keys.
            <div
              key={position}
              id={`row-${position}`}
              class="row"
              role="option"
              aria-selected={position === selected}
              aria-posinset={position + 1}
              aria-setsize={count}
              style={{ top: `${position * rowHeight - top * (speed - 1)}px` }}
              onClick={() => onSelect(position)}
            >
              <Cells row={viewOf(checked, indexAt(position))} isSolving={isSolving} fit={fit} />
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
