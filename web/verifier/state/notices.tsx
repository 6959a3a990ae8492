import { createContext } from "preact";
import { type Dispatch, type StateUpdater, useContext, useEffect } from "preact/hooks";

export interface Notice {
  text: string;
  isProblem?: boolean;
  undo?: { label: string; act(): void };
  /** Shown for copying by hand. */
  copyable?: string;
}

const SHOWN_MS = 4000;

export const Notify = createContext<Dispatch<StateUpdater<Notice | undefined>>>(() => {});

/** Copies text and says so. A browser may refuse, as it does on plain HTTP; the text is then offered instead. */
export function useCopy(): (text: string, done: string) => Promise<void> {
  const notify = useContext(Notify);
  return async (text, done) => {
    try {
      await navigator.clipboard.writeText(text);
      notify((before) => ({ text: done, undo: before?.undo }));
    } catch {
      notify({ text: "The browser did not allow copying. Copy it from here:", isProblem: true, copyable: text });
    }
  };
}

export function NoticeBar({ notice, onClose }: { notice?: Notice; onClose(): void }) {
  useEffect(() => {
    if (!notice || notice.isProblem || notice.undo) return undefined;
    const timer = setTimeout(onClose, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice, onClose]);

  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class="notice bar" role={notice.isProblem ? "alert" : undefined}>
          <span class="grow">{notice.text}</span>
          {notice.copyable && (
            <textarea
              readOnly
              aria-label="Text to copy"
              value={notice.copyable}
              onFocus={(event) => event.currentTarget.select()}
            />
          )}
          {notice.undo && (
            <button type="button" onClick={notice.undo.act}>
              {notice.undo.label}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={onClose}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}
