import { useCallback } from "preact/hooks";
import { count } from "../../../worker/core/puzzle/index.ts";
import { auditHeadline, missedMistakes } from "../../../worker/core/report/index.ts";
import { type Audit as Findings, isRefusal, type Refusal } from "../../../worker/core/verify/index.ts";
import { docOf, stringOf } from "../../shared/editor/doc.ts";
import { withText } from "../work.ts";
import type { ToolProps } from "./tool.ts";
import { useJob } from "./use-job.ts";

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
