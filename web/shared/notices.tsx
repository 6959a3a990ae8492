import "./notices.css";
import { useEffect, useState } from "preact/hooks";

interface Notice {
  text: string;
  isProblem?: boolean;
  action?: { label: string; act(): void };
  /** Shown for copying by hand. */
  copyable?: string;
}

const SHOWN_MS = 4000;

let latest: Notice | undefined;
let show: ((notice?: Notice) => void) | undefined;

/** Shows a notice in place of the last, or takes the last away. So a notice must never be the only way to something. */
export function notify(notice: Notice | undefined): void {
  latest = notice;
  show?.(notice);
}

const close = () => notify(undefined);

/** Copies text and says so. A browser may refuse, as it does on plain HTTP; the text is then offered instead. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: done });
  } catch {
    notify({ text: "The browser did not allow copying. Copy it from here:", isProblem: true, copyable: text });
  }
}

/** One for each page. */
export function Notices() {
  const [notice, setNotice] = useState(latest);
  show = setNotice;
  useEffect(() => {
    if (!notice || notice.isProblem || notice.action) return undefined;
    const timer = setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  const act = () => {
    close();
    notice?.action?.act();
  };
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
          {notice.action && (
            <button type="button" onClick={act}>
              {notice.action.label}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={close}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}

/** `content` may be a function, if making it can fail too: its code may have to be fetched first. */
export async function download(name: string, content: BlobPart | (() => Promise<BlobPart>)): Promise<void> {
  try {
    const part = typeof content === "function" ? await content() : content;
    // With no known type, a browser leaves the name's ending as it is.
    const href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    notify({ text: `${name} could not be downloaded. Check your connection, and reload.`, isProblem: true });
  }
}
