import { useLayoutEffect, useState } from "preact/hooks";
import { MISTAKE_FAMILIES } from "../../../worker/core/explain/index.ts";
import { count, DIRECTIONS } from "../../../worker/core/puzzle/index.ts";
import { auditHeadline } from "../../../worker/core/report/index.ts";
import { type Audit as Findings, isRefusal, type Refusal } from "../../../worker/core/verify/index.ts";
import { docOf, stringOf } from "../../shared/editor/doc.ts";
import { isExample, NO_TEXTS, type ToolProps, type VerifierWork } from "../work.ts";

const PAUSE_MS = 200;

type Reply = Findings | Refusal | "failed";

/** Undefined while a Web Worker audits these cases. An edit ends that worker. */
function useAudit({ cases, strict }: VerifierWork): Reply | undefined {
  const [reply, setReply] = useState<Reply>();
  useLayoutEffect(() => {
    setReply(undefined);
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      worker = new Worker(new URL("./audit-worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => setReply(data);
      worker.onerror = () => setReply("failed");
      worker.postMessage({ cases: stringOf(cases), strict });
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [cases, strict]);
  return reply;
}

export default function Audit({ work, workspace }: ToolProps) {
  const { cases } = work;
  const found = useAudit(work);
  if (!found) return <p class="soft">Auditing…</p>;
  if (found === "failed") return <p class="bad">The audit could not run. Reload the page to try again.</p>;
  if (isRefusal(found))
    return (
      <p>
        {found.badLineCount > 0 ? "Fix the underlined cases" : "Paste some test cases"} to see which mistakes they would
        let through.
      </p>
    );

  const { suggestedCases, gaps, notes } = found;
  const lineEnd = cases.line(cases.lines).length > 0 ? "\n" : "";
  const add = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    // The button is about to go, and the focus would go with it.
    currentTarget.closest("section")?.focus();
    const added = cases.append(docOf(`${lineEnd}${suggestedCases.join("\n")}\n`));
    workspace.edit({ ...(isExample(work) && NO_TEXTS), cases: added });
  };
  // The table shows an untested direction, and the limits matter only once it is empty.
  const told = notes.filter(({ code }) => gaps.length === 0 || !["direction-untested", "audit-limits"].includes(code));
  return (
    <>
      <div class="bar">
        {suggestedCases.length > 0 && (
          <button type="button" class="primary" onClick={add}>
            Add {count(suggestedCases.length, "suggested case")}
          </button>
        )}
        <b>{auditHeadline(found)}</b>
      </div>
      {gaps.length > 0 && <GapTable gaps={gaps} />}
      {told.map(({ code, message }) => (
        <p key={code} class="soft">
          {message}
        </p>
      ))}
    </>
  );
}

/** How many mistakes of each family would pass, in each direction. A family opens to name them. */
function GapTable({ gaps }: Pick<Findings, "gaps">) {
  const rows = Object.entries(MISTAKE_FAMILIES).map(([family, mistakes]) => ({
    family,
    missed: mistakes.flatMap(({ id, title }) => gaps.filter((gap) => gap.id === id).map((gap) => ({ ...gap, title }))),
  }));
  return (
    <table class="gaps">
      <thead>
        <tr>
          <th scope="col">Mistakes that would pass</th>
          {DIRECTIONS.map((direction) => (
            <th key={direction} scope="col">
              {direction}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows
          .filter(({ missed }) => missed.length > 0)
          .map(({ family, missed }) => (
            <tr key={family}>
              <td>
                <details>
                  <summary>{family}</summary>
                  <p class="soft">{missed.map(({ title }) => `${title}.`).join(" ")}</p>
                </details>
              </td>
              {DIRECTIONS.map((direction) => {
                const { length } = missed.filter(({ directions }) => directions.includes(direction));
                return (
                  <td key={direction} class={length > 0 ? "bad" : "good"}>
                    {length || "✓"}
                  </td>
                );
              })}
            </tr>
          ))}
      </tbody>
    </table>
  );
}
