import { type Dispatch, type StateUpdater, useCallback, useEffect, useRef, useState } from "preact/hooks";
import { isLink, parseFragment } from "../../shared/link.ts";
import { mapFields, type Work } from "../../shared/work.ts";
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

export const docsOf = (work: Work): Work<Doc> => ({ practice: undefined, ...mapFields(work, docOf) });

export interface Opening {
  work: Work<Doc>;
  problem?: string;
}

/** A link's work, or else the draft, or else the example. A link leaves the draft alone until it is edited. */
export async function openWork(): Promise<Opening> {
  const linked = isLink(location.hash) ? await parseFragment(location.hash) : undefined;
  if (typeof linked === "object") return { work: docsOf(linked) };
  return { work: docsOf((await loadDraft()) ?? EXAMPLE), problem: linked };
}

export function useWork(opening: Opening, notify: Dispatch<StateUpdater<Notice | undefined>>): Workspace {
  const [work, setWork] = useState(opening.work);
  const latest = useRef(work);
  const hasWarned = useRef(false);

  const edit = useCallback(
    (change: Partial<Work<Doc>>) => {
      latest.current = { ...latest.current, ...change };
      setWork(latest.current);
      // An undo now would throw this edit away.
      notify((notice) => (notice?.undo ? undefined : notice));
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
    const before = latest.current;
    edit(change);
    notify({ text, undo: () => edit({ practice: undefined, ...before }) });
  };

  // A link pasted into the address bar of an open page changes only the fragment.
  useEffect(() => {
    const reopen = () => isLink(location.hash) && location.reload();
    addEventListener("hashchange", reopen);
    return () => removeEventListener("hashchange", reopen);
  }, []);

  return { work, edit, replace };
}
