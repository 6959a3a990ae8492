import "./earlier-work.css";
import { useRef, useState } from "preact/hooks";
import { notify } from "../notices.tsx";
import { MAX_ENTRIES, type WorkEntry } from "./entries.ts";
import { useWork, type Workspace } from "./workspace.ts";

const timeInWords = (time: number) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });

export function EarlierWork<Work extends object>({ workspace }: { workspace: Workspace<Work> }) {
  const panel = useRef<HTMLElement>(null);
  const [entries, setEntries] = useState<WorkEntry[]>();
  const refresh = async () => setEntries(await workspace.earlier());

  const restore = (entry: WorkEntry) => {
    panel.current?.hidePopover();
    notify({ text: `Restored ${entry.size}.` });
    workspace.restore(entry);
  };
  const remove = (entry?: WorkEntry) => async (event: MouseEvent) => {
    // The second half of a double click would land on the entry that has moved up.
    if (event.detail > 1) return;
    if (!entry && !confirm("Delete all earlier work? This cannot be undone.")) return;
    // The button is about to go, and the focus would go with it.
    panel.current?.focus();
    notify(undefined);
    await workspace.delete(entry);
    await refresh();
  };

  return (
    <>
      <button type="button" popovertarget="earlier-work">
        Earlier work
      </button>
      <section
        ref={panel}
        id="earlier-work"
        class="card earlier"
        popover="auto"
        aria-label="Earlier work"
        tabIndex={-1}
        onToggle={({ newState }) => (newState === "open" ? refresh() : setEntries(undefined))}
      >
        <div class="bar">
          <h2 class="grow">Earlier work</h2>
          {entries?.[0] && (
            <button type="button" onClick={remove()}>
              Empty the list
            </button>
          )}
          <button type="button" popovertarget="earlier-work" popovertargetaction="hide">
            Close
          </button>
        </div>
        <p class="soft">
          {entries?.length === 0 && "Nothing here yet. "}
          This browser keeps the last {MAX_ENTRIES} pieces of work that were replaced, or left in a closed tab.
        </p>
        <ul>
          {entries?.map((entry) => (
            <li key={entry.id}>
              <button type="button" id={entry.id} class="earlier-entry" onClick={() => restore(entry)}>
                <b>{entry.size}</b> <time class="soft">{timeInWords(entry.time)}</time>{" "}
                <code class="soft">{entry.preview}</code> <span>Restore</span>
              </button>
              <button type="button" class="quiet" aria-describedby={entry.id} onClick={remove(entry)}>
                Delete
              </button>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

/** Stays for as long as it is true. */
export function StorageWarning<Work extends object>({ workspace }: { workspace: Workspace<Work> }) {
  useWork(workspace);
  if (workspace.isSaved) return null;
  return (
    <p class="storage-warning" role="alert">
      This browser is not keeping your text, so a reload will lose it. Its storage is blocked or full. If it is full,
      delete some earlier work.
    </p>
  );
}
