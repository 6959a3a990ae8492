import { type Dispatch, type StateUpdater, useCallback, useEffect, useRef, useState } from "preact/hooks";
import { isLink, parseFragment } from "../../shared/link.ts";
import { FIELDS, mapFields, type Work } from "../../shared/work.ts";
import { type Doc, docOf } from "./doc.ts";
import { loadDraft, saveDraft } from "./draft.ts";
import { EXAMPLE } from "./example.ts";
import type { Notice } from "./notices.tsx";

export interface Workspace {
  work: Work<Doc>;
  edit(change: Partial<Work<Doc>>): void;
  /** An edit that throws text away, and so comes with a notice that can undo it. */
  replace(change: Partial<Work<Doc>>, text: string): void;
}

const UNDO = "Undo";

export const docsOf = (work: Work): Work<Doc> => ({ practice: undefined, ...mapFields(work, docOf) });

export interface Opening {
  work: Work<Doc>;
  problem?: string;
  /** The visitor's own work, if a link was opened over it. */
  draft?: Work<Doc>;
}

/** A link's work, or else the draft, or else the example. A link leaves the draft alone until it is edited. */
export async function openWork(): Promise<Opening> {
  const linked = isLink(location.hash) ? await parseFragment(location.hash) : undefined;
  const draft = await loadDraft();
  if (typeof linked !== "object") return { work: docsOf(draft ?? EXAMPLE), problem: linked };
  const isAtRisk = draft && FIELDS.some((field) => draft[field] && draft[field] !== linked[field]);
  return { work: docsOf(linked), draft: isAtRisk ? docsOf(draft) : undefined };
}

export function useWork(opening: Opening, notify: Dispatch<StateUpdater<Notice | undefined>>): Workspace {
  const [work, setWork] = useState(opening.work);
  const latest = useRef(work);
  const hasWarned = useRef(false);
  const displaced = useRef(opening.draft);

  const edit: Workspace["edit"] = useCallback(
    (change: Partial<Work<Doc>>) => {
      latest.current = { ...latest.current, ...change };
      setWork(latest.current);
      // An undo now would throw this edit away.
      notify((notice) => (notice?.undo?.label === UNDO ? undefined : notice));
      const draft = displaced.current;
      displaced.current = undefined;
      if (draft) {
        const act = () => {
          edit(draft);
          notify(undefined);
        };
        notify({ text: "This link's work is now your draft.", undo: { label: "Back to my own draft", act } });
      }
      if (location.hash) history.replaceState(null, "", location.pathname);
      saveDraft(latest.current, () => {
        if (!hasWarned.current)
          notify({ text: "This browser is not keeping your text, so a reload will lose it.", isProblem: true });
        hasWarned.current = true;
      });
    },
    [notify],
  );

  const replace = (change: Partial<Work<Doc>>, text: string) => {
    const [before, hasOffer] = [latest.current, displaced.current !== undefined];
    edit(change);
    if (!hasOffer) notify({ text, undo: { label: UNDO, act: () => edit({ practice: undefined, ...before }) } });
  };

  // A link pasted into the address bar of an open page changes only the fragment.
  useEffect(() => {
    const reopen = () => isLink(location.hash) && location.reload();
    addEventListener("hashchange", reopen);
    return () => removeEventListener("hashchange", reopen);
  }, []);

  return { work, edit, replace };
}
