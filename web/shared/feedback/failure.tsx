import { count, reveal } from "../../../worker/core/puzzle/index.ts";
import type { ShownFailure } from "../../../worker/core/report/index.ts";
import { Boards, LargeLine } from "../boards.tsx";
import { copy } from "../notices.tsx";

function View({ input, view }: Pick<ShownFailure, "input" | "view">) {
  if (view.kind === "boards") return <Boards puzzle={view.puzzle} expected={view.expected} actual={view.actual} />;
  if (view.kind === "texts") {
    const actual = reveal(view.actual) || "‹no answer›";
    return (
      <>
        <pre>{`Case:     ${input}\nExpected: ${reveal(view.expected)}\nActual:   ${actual}`}</pre>
        {view.remark && <p class="soft">{view.remark}</p>}
      </>
    );
  }
  return (
    <>
      {view.move && <p class="soft">{view.move}</p>}
      {view.lines.map((line) => (
        <LargeLine key={line.name} line={line} />
      ))}
      {view.moreLines > 0 && <p class="soft">And {count(view.moreLines, "more wrong line")}.</p>}
    </>
  );
}

export function Failure({ title, input, view }: ShownFailure) {
  return (
    <div class="stack feedback-failure">
      <div class="bar">
        <h2>{title}</h2>
        <button type="button" class="quiet" onClick={() => copy(input, "Case copied.")}>
          Copy case
        </button>
      </div>
      <View input={input} view={view} />
    </div>
  );
}
