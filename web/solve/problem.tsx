// The statement, from the same source as the teacher's handout.
import { useEffect, useState } from "preact/hooks";
import { type Block, spansOf, statementOf } from "../../worker/core/handout/index.ts";
import { slide } from "../../worker/core/puzzle/index.ts";
import { Board } from "../shared/board.tsx";
import { Printout } from "../shared/result.tsx";
import { isUntouched, type Work } from "./work.ts";

const FIRST_PLAY_MS = 900;

const Spans = ({ text }: { text: string }) => (
  <>{spansOf(text).map(({ text, isCode }) => (isCode ? <code key={text}>{text}</code> : text))}</>
);

function Move({ text, case: puzzle, after }: Extract<Block, { kind: "move" }>) {
  const [take, setTake] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTake(1), FIRST_PLAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <figure class="move" aria-label={text}>
      <Board label="Before" grid={puzzle.grid} />
      <div class="move-arrow">
        <b>{puzzle.direction}</b>
        <button type="button" class="quiet" onClick={() => setTake(take + 1)}>
          Replay
        </button>
      </div>
      <Board key={take} label="After" grid={after} journeys={take > 0 ? slide(puzzle).journeys : undefined} />
    </figure>
  );
}

function BlockView({ block }: { block: Block }) {
  switch (block.kind) {
    case "paragraph":
      return (
        <p>
          <Spans text={block.text} />
        </p>
      );
    case "list":
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>
              <Spans text={item} />
            </li>
          ))}
        </ul>
      );
    case "table":
      return (
        <table>
          <thead>
            <Row cells={block.head} Cell="th" />
          </thead>
          <tbody>
            {block.rows.map((cells) => (
              <Row key={cells[0]} cells={cells} Cell="td" />
            ))}
          </tbody>
        </table>
      );
    case "code":
      return <Printout {...block} />;
    case "move":
      return <Move {...block} />;
  }
}

const Row = ({ cells, Cell }: { cells: string[]; Cell: "th" | "td" }) => (
  <tr>
    {cells.map((cell) => (
      <Cell key={cell}>
        <Spans text={cell} />
      </Cell>
    ))}
  </tr>
);

export function Problem({ work, hasRun }: { work: Work; hasRun: boolean }) {
  const [isWide] = useState(() => matchMedia("(width >= 960px)").matches);
  const [isNewcomer] = useState(() => isUntouched(work));
  // On a phone the statement stands above the editor, so only the rules are open, and only until the first run.
  const sectionsOpen = isWide ? Infinity : Number(isNewcomer && !hasRun);
  const { title, summary, sections } = statementOf({ isFourByFour: work.suite === "4x4" });
  return (
    <article class="card problem stack">
      <h2>{title}</h2>
      <p>{summary}</p>
      {sections.map(({ id, heading, blocks }, place) => (
        <details key={id} open={place < sectionsOpen}>
          <summary>
            <h3>{heading}</h3>
          </summary>
          <div class="stack">
            {blocks.map((block, index) => (
              <BlockView key={index} block={block} />
            ))}
          </div>
        </details>
      ))}
    </article>
  );
}
