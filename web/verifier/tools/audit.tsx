import { useCallback, useEffect, useState } from "preact/hooks";
import { count } from "../../../worker/core/puzzle/index.ts";
import { auditHeadline, missedMistakes } from "../../../worker/core/report/index.ts";
import { type Audit as Findings, isRefusal, type Refusal } from "../../../worker/core/verify/index.ts";
import { docOf, stringOf } from "../../shared/editor/doc.ts";
import { type ToolProps, withText } from "../work.ts";

const startWorker = () => new Worker(new URL("./audit-worker.ts", import.meta.url), { type: "module" });

export default function Audit({ work: { cases, strict }, workspace }: ToolProps) {
  const found = useJob<Findings | Refusal>(
    startWorker,
    useCallback(() => ({ cases: stringOf(cases), strict }), [cases, strict]),
  );
  if (!found) return <p class="soft">Auditing…</p>;
  if (found === "failed") return <p class="bad">The audit could not run. Reload the page to try again.</p>;
  if (isRefusal(found))
    return (
      <p>
        {found.badLineCount > 0 ? "Fix the underlined cases" : "Paste some test cases"} to see which mistakes they would
        let through.
      </p>
    );

  const { suggestedCases, notes } = found;
  const gap = cases.line(cases.lines).length > 0 ? "\n" : "";
  const add = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    // The button is about to go, and the focus would go with it.
    currentTarget.closest("section")?.focus();
    workspace.edit(withText(workspace.work, "cases", cases.append(docOf(`${gap}${suggestedCases.join("\n")}\n`))));
  };
  return (
    <>
      <p>
        <b>{auditHeadline(found)}</b> {found.missed.length > 0 && "A program could pass them with any of these:"}
      </p>
      {found.missed.length + notes.length > 0 && (
        <ul class="findings">
          {[...missedMistakes(found).map(({ title }) => title), ...notes.map(({ message }) => message)].map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      )}
      {suggestedCases.length > 0 && (
        <>
          <pre>{suggestedCases.join("\n")}</pre>
          <div class="bar">
            <button type="button" class="primary" onClick={add}>
              Add {count(suggestedCases.length, "suggested case")}
            </button>
          </div>
        </>
      )}
    </>
  );
}

const PAUSE_MS = 200;

/**
 * A one-off Web Worker's reply to a request, or undefined while it works. A new `makeRequest` ends the old job.
 */
function useJob<Reply>(start: () => Worker, makeRequest: () => object): Reply | "failed" | undefined {
  const [done, setDone] = useState<{ of: unknown; reply: Reply | "failed" }>();
  useEffect(() => {
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      worker = start();
      worker.onmessage = ({ data }) => setDone({ of: makeRequest, reply: data });
      worker.onerror = () => setDone({ of: makeRequest, reply: "failed" });
      worker.postMessage(makeRequest());
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [start, makeRequest]);
  return done?.of === makeRequest ? done.reply : undefined;
}
