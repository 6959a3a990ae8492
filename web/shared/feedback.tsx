// Lays out the core's feedback: one problem at a glance, and the rest folded. The page shows the verdict itself.
import "./feedback.css";
import type { ComponentChildren } from "preact";
import { reveal } from "../../worker/core/puzzle/index.ts";
import { type Feedback, type Picture, type ShownExample, withTilesGlued } from "../../worker/core/report/index.ts";
import { Boards, LargeLine } from "./boards.tsx";
import { copy } from "./notices.tsx";
import { Printout } from "./result.tsx";

const glued = (prose = "") => withTilesGlued(prose, "\u00a0");

/** Code breaks only between its rows. Its spaces are plain ones, so that it can be selected and pasted. */
const Code = ({ text }: { text: string }) => (
  <code>
    {text.split(/(\[+[^[\]]*\]+[,;)]*|[\d ]{7,}\|?)/).map((part, at) => (at % 2 ? <span key={at}>{part}</span> : part))}
  </code>
);

function Tiles({ picture }: { picture: Picture }) {
  if (picture.kind === "boards") return <Boards {...picture} expectedLabel="Should be" actualLabel="Yours" />;
  if (picture.kind === "texts")
    return <pre>{`Should be: ${reveal(picture.expected)}\nYours:     ${reveal(picture.actual) || "‹no answer›"}`}</pre>;
  return (
    <>
      {picture.lines.map((line) => (
        <LargeLine key={line.name} line={line} />
      ))}
    </>
  );
}

function Example({ example: { title, call, picture, remark, input } }: { example: ShownExample }) {
  const toCopy = call?.code ?? input;
  const noun = call ? "call" : "case";
  return (
    <div class="stack feedback-example">
      {title && <h3>{title}</h3>}
      {picture && <Tiles picture={picture} />}
      {remark && <p class="soft">{remark}</p>}
      {toCopy && (
        <p>
          {call && <Code text={`${call.code} ${call.outcome}`} />}
          {!call && (!picture || picture.kind === "texts") && <Code text={toCopy} />}{" "}
          <button type="button" class="quiet" onClick={() => copy(toCopy, `The ${noun} was copied.`)}>
            Copy {noun}
          </button>
        </p>
      )}
    </div>
  );
}

const Quoted = ({ title, lines }: NonNullable<Feedback["error"]>) => <Printout label={title} text={lines.join("\n")} />;

const Remarks = ({ remarks }: { remarks: string[] }) => (
  <ul class="feedback-remarks">
    {remarks.map((remark) => (
      <li key={remark}>{glued(remark)}</li>
    ))}
  </ul>
);

const ScoreByRule = ({ rules }: Pick<Feedback["more"], "rules">) => (
  <ul class="feedback-rules" aria-label="Score by rule">
    {rules.map(({ words, passed, total, weight = 0 }) => (
      <li key={words}>
        <b class={passed === total ? "good" : "bad"}>
          {passed === total ? "✓" : "✗"} {passed}/{total}
        </b>
        <span class="grow">{words}</span>
        <span class="soft">{Math.round(weight)}%</span>
      </li>
    ))}
  </ul>
);

interface FeedbackProps {
  feedback: Feedback;
  /** The page lists every case below, so none is repeated here. */
  isAboveRows?: boolean;
  /** Stands in place of the example, such as a move that can be replayed. */
  children?: ComponentChildren;
}

export function FeedbackCard({ feedback, isAboveRows = false, children }: FeedbackProps) {
  const { what, example, advice, notices, error, more } = feedback;
  const isShown = ({ caseNumber }: ShownExample) => !isAboveRows || caseNumber === undefined;
  const remarks = more.remarks.length > 0 && <Remarks remarks={more.remarks} />;
  const folded = [
    ...more.otherProblems.map((other) => (
      <p key={other.what}>
        <strong>{glued(other.what)}</strong> {glued(other.advice)}
      </p>
    )),
    // With nothing wrong, the remarks are all that there is to say.
    what && remarks,
    ...more.examples.filter(isShown).map((other, at) => <Example key={at} example={other} />),
    ...more.quotations.map((quotation) => <Quoted key={quotation.title} {...quotation} />),
    more.rules.some(({ weight }) => weight !== undefined) && <ScoreByRule rules={more.rules} />,
  ].filter(Boolean);
  const shown = [
    what && <h2>{glued(what)}</h2>,
    children || (example && isShown(example) && <Example example={example} />),
    advice && (
      <p class="feedback-advice">
        <strong>Try this:</strong> {glued(advice)}
      </p>
    ),
    error && <Quoted {...error} />,
    notices.length > 0 && <Remarks remarks={notices} />,
    !what && remarks,
  ].filter(Boolean);
  if (shown.length + folded.length === 0) return null;
  const others = more.otherProblems.length;
  return (
    <section class="card stack feedback" aria-label="Diagnosis">
      {shown}
      {folded.length > 0 && (
        <details>
          <summary>
            {others > 0 ? `More, with ${others > 1 ? "two other mistakes" : "another mistake"}` : "More"}
          </summary>
          <div class="stack">{folded}</div>
        </details>
      )}
    </section>
  );
}
