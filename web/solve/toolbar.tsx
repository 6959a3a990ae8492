import { EarlierWork } from "../shared/work/earlier-work.tsx";
import type { Workspace } from "../shared/work/workspace.ts";
import { BOARDS, LANGUAGES, starterFor, type Work, withSettings } from "./work.ts";

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <span class="choice">
      <label for={label}>{label}</label>
      <select id={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {Object.entries<string>(options).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Toolbar({ workspace }: { workspace: Workspace<Work> }) {
  const { language, suite } = workspace.work;
  const choose = (settings: Partial<Work>) => workspace.edit(withSettings(workspace.work, settings));
  const reset = () => {
    const program = starterFor(workspace.work);
    if (!program.eq(workspace.work.program)) workspace.replace({ program }, "Back to the starter.");
  };
  return (
    <div class="bar toolbar">
      <div class="bar grow">
        <Choice label="Language" options={LANGUAGES} value={language} onChange={(language) => choose({ language })} />
        <Choice label="Boards" options={BOARDS} value={suite} onChange={(suite) => choose({ suite })} />
      </div>
      <div class="bar">
        <button type="button" title="Go back to the starter" onClick={reset}>
          Reset
        </button>
        <EarlierWork workspace={workspace} />
        <button type="button" onClick={() => workspace.share()}>
          Share link
        </button>
      </div>
    </div>
  );
}
