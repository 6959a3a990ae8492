import { useState } from "preact/hooks";
import { makeSuite, SUITE_NAMES, SUITES, type SuiteName } from "../../../worker/core/grade/index.ts";
import { count, drawSeed, SEED_PATTERN, SEED_RULE, sentence } from "../../../worker/core/puzzle/index.ts";
import { docOf } from "../../shared/editor/doc.ts";
import { AS_TYPED } from "../../shared/keys.ts";
import { copy, download } from "../../shared/notices.tsx";
import { NO_TEXTS, otherTabs, type ToolProps } from "../work.ts";

/** A pasted output gets no second check, so the suite that hides the fewest mistakes comes first. */
const OFFERED = [...new Set<SuiteName>(["thorough", ...SUITE_NAMES])];

/** Puts the cases that were handed out into the editor. A link may name a suite that there is not. */
export function takeHandedOut(workspace: ToolProps["workspace"]): void {
  const practice = workspace.work.handedOut;
  const isKnown = practice && SUITE_NAMES.includes(practice.suite);
  const change = isKnown && { cases: docOf(makeSuite(practice.suite, practice.seed)), practice };
  workspace.edit({ ...change, handedOut: undefined });
}

export default function Practice({ work, workspace }: ToolProps) {
  const last = work.handedOut ?? work.practice;
  const [suite, setSuite] = useState(OFFERED.find((name) => name === last?.suite) ?? OFFERED[0]);
  const [seed, setSeed] = useState(() => last?.seed ?? drawSeed(crypto).slice(0, 6));
  const isValid = SEED_PATTERN.test(seed);

  const practice = { suite, seed };
  const cases = () => makeSuite(suite, seed);
  const start = () => {
    const change = { cases: docOf(cases()), practice, handedOut: undefined };
    if (change.cases.eq(work.cases)) workspace.edit(change);
    else workspace.replace({ ...NO_TEXTS, ...change }, "The suite is in the editor.");
  };
  const handOut = () => {
    const text = cases();
    workspace.edit(docOf(text).eq(work.cases) ? { practice, handedOut: undefined } : { handedOut: practice });
    otherTabs.postMessage(practice);
    return text;
  };
  const fileName = `cases-${suite}${SUITES[suite].seeded ? `-${seed}` : ""}.txt`.replace(/[^\w.-]/g, "_");

  return (
    <>
      <p>
        Run your program on these cases, and paste what it prints to get a score.{" "}
        <span class="soft">{sentence(SUITES[suite].description)}</span>
      </p>
      <div class="bar">
        <label>
          Suite
          <select value={suite} onChange={({ currentTarget }) => setSuite(currentTarget.value as SuiteName)}>
            {OFFERED.map((name) => (
              <option key={name} value={name}>
                {name} ({count(SUITES[name].count, "case")})
              </option>
            ))}
          </select>
        </label>
        <label>
          Seed
          <input
            type="text"
            size={10}
            {...AS_TYPED}
            value={seed}
            aria-invalid={!isValid}
            onKeyDown={({ key }) => key === "Enter" && isValid && start()}
            onInput={({ currentTarget }) => setSeed(currentTarget.value)}
          />
        </label>
        <button type="button" class="primary" disabled={!isValid} onClick={start}>
          Use these cases
        </button>
        <button type="button" disabled={!isValid} onClick={() => copy(handOut(), "Cases copied.")}>
          Copy cases
        </button>
        <button type="button" disabled={!isValid} onClick={() => download(fileName, handOut())}>
          Download cases
        </button>
      </div>
      {!isValid && <p class="bad">{sentence(SEED_RULE)}</p>}
    </>
  );
}
