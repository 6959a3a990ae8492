// The work that a tab shows. It is an entry in the page's list. To replace it is to start a new entry, which leaves the
// old one in the list as earlier work.
import { useLayoutEffect, useState } from "preact/hooks";
import { docOf, stringOf } from "../editor/doc.ts";
import { DAMAGED_LINK, isLink, MAX_SHARED_LENGTH, MAX_UNPACKED_BYTES, makeFragment, parseFragment } from "../link.ts";
import { copy, notify } from "../notices.tsx";
import { readStored, store } from "../storage.ts";
import {
  EntryStore,
  isSame,
  joinWork,
  listable,
  type StoredWork,
  splitWork,
  type WorkEntry,
  type WorkKind,
} from "./entries.ts";

export class Workspace<Work extends object> {
  work: Work;
  readonly listeners = new Set<() => void>();
  readonly #kind: WorkKind<Work>;
  readonly #entries: EntryStore<Work>;
  /** Undefined for a link's work, which is not the visitor's own until it is changed. */
  #entry?: WorkEntry;
  /** The draft that a link took the place of. A notice says that it is in the list, so it must stay there. */
  #ownDraftId?: string;
  #openings = 0;

  constructor(kind: WorkKind<Work>) {
    this.work = kind.initial;
    this.#kind = kind;
    this.#entries = new EntryStore(kind, () => this.#announce());
  }

  get isSaved(): boolean {
    return this.#entries.isSaved;
  }

  /** Whether leaving the page now would lose work. */
  get isAtRisk(): boolean {
    return this.#entries.texts.writing.size > 0 || (!this.isSaved && this.#entries.all().some(({ size }) => size));
  }

  #announce(): void {
    for (const listener of this.listeners) listener();
  }

  /** Shows work under a new entry. The page's place in the history points at it, and so does the tab. */
  async #start(work: Work, source?: WorkEntry): Promise<void> {
    const entry = this.#entries.save(work);
    this.work = work;
    this.#entry = entry;
    this.#entries.tabs.show(entry.id);
    history.replaceState({ id: entry.id }, "", isLink(location.hash) ? location.pathname : undefined);
    store(`${this.#kind.name}.tab`, entry.id, "sessionStorage");
    this.#announce();
    // The entry that it came from goes only if all of it was read, and is stored again.
    await this.#entries.remove((other) => this.isSaved && other.id === source?.id && isSame(other, entry));
    await this.#entries.trim(this.#ownDraftId);
    this.#announce();
  }

  /** Shows what belongs to this place in the history: a link's work, the tab's own, or else the newest of any tab. */
  async open(): Promise<void> {
    const opening = ++this.#openings;
    const here = this.#entries.get(history.state?.id);
    if (here && here.id === this.#entry?.id) return;
    const own = here ?? this.#entries.get(readStored(`${this.#kind.name}.tab`, "sessionStorage"));
    const draft = own ?? this.#entries.all()[0];
    const linked = !here && isLink(location.hash) ? await workInLink(this.#kind, location.hash) : undefined;
    if (typeof linked === "string") notify({ text: linked, isProblem: true });
    // The last notice was about other work. At the first opening, it can only be the migration's.
    else if (opening > 1) notify(undefined);
    const work = typeof linked === "object" ? linked : draft ? await this.#entries.load(draft) : this.#kind.initial;
    // Back or Forward was pressed again meanwhile.
    if (opening !== this.#openings) return;
    if (work !== linked) return void this.#start(work, own);

    this.work = work;
    this.#entry = undefined;
    this.#ownDraftId = draft?.id;
    this.#entries.tabs.show(undefined);
    this.#announce();
    const action = { label: "Back to my own draft", act: () => this.restore(draft) };
    if (draft?.size) notify({ text: "This came from a link. Your own is in Earlier work.", action });
  }

  edit(change: Partial<Work>): void {
    this.work = { ...this.work, ...change };
    if (!this.#entry) return void this.#start(this.work);
    this.#entry = this.#entries.save(this.work, this.#entry.id);
    // A link that was shared from here no longer says what the page holds.
    if (isLink(location.hash)) history.replaceState(history.state, "", location.pathname);
    this.#announce();
  }

  /** Stores the work again if it was deleted from outside: with the site's data, or by a tab that sees no locks. */
  keep(): void {
    if (!this.#entry || this.#entries.get(this.#entry.id)) return;
    this.#entries.texts.forgetKeys();
    this.edit({});
  }

  /** An edit that throws text away. The work is first kept as earlier work, and a notice, if given, offers it back. */
  replace(change: Partial<Work>, notice?: string): void {
    const before = this.#entries.save(this.work, this.#entry?.id);
    this.#start({ ...this.work, ...change });
    if (notice) notify({ text: notice, action: { label: "Undo", act: () => this.restore(before) } });
  }

  async restore(entry: WorkEntry): Promise<void> {
    const work = await this.#entries.load(entry);
    this.#entries.save(this.work, this.#entry?.id);
    this.#start(work, entry);
  }

  async earlier(): Promise<WorkEntry[]> {
    const entries = listable(await this.#entries.closed()).filter((one) => !this.#entry || !isSame(one, this.#entry));
    return this.#entries.toldApart(entries, [this.work, this.#kind.initial]);
  }

  /** Deletes one entry of earlier work, or all. */
  async delete(entry?: WorkEntry): Promise<void> {
    await this.#entries.remove((other) => !entry || isSame(entry, other), []);
    this.#announce();
  }

  /** Adds work that was stored in an older format. Returns whether it is now kept in the new one. */
  async add(content: StoredWork): Promise<boolean> {
    this.#entries.save(await this.#entries.load(content));
    await Promise.all(this.#entries.texts.writing);
    return this.isSaved;
  }

  share(): Promise<void> {
    return copyLink(this.#kind, this.work);
  }
}

export async function openWorkspace<Work extends object>(
  kind: WorkKind<Work>,
  migrate?: (workspace: Workspace<Work>) => Promise<void>,
): Promise<Workspace<Work>> {
  const workspace = new Workspace(kind);
  await migrate?.(workspace);
  await workspace.open();
  // Back, Forward and a link pasted into the address bar may all come without a new load of the page.
  addEventListener("popstate", () => workspace.open());
  addEventListener("pageshow", ({ persisted }) => persisted && workspace.open());
  addEventListener("storage", () => workspace.keep());
  addEventListener("beforeunload", (event) => {
    if (workspace.isAtRisk) event.preventDefault();
  });
  return workspace;
}

/** The current work. The component is drawn again when it changes. */
export function useWork<Work extends object>(workspace: Workspace<Work>): Work {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const listener = () => redraw({});
    workspace.listeners.add(listener);
    return () => void workspace.listeners.delete(listener);
  }, [workspace]);
  return workspace.work;
}

/** The work in a link's fragment, or a message that says why there is none. */
async function workInLink<Work>(kind: WorkKind<Work>, fragment: string): Promise<Work | string> {
  const record = await parseFragment(fragment);
  if (typeof record === "string") return record;
  const texts = kind.texts.map((field) => record[field] ?? "");
  return texts.every((text) => typeof text === "string") ? joinWork(kind, texts.map(docOf), record) : DAMAGED_LINK;
}

async function copyLink<Work>(kind: WorkKind<Work>, work: Work): Promise<void> {
  const { docs, settings } = splitWork(kind, work);
  const mayFit = docs.every(([, doc]) => doc.length <= MAX_UNPACKED_BYTES);
  const fragment =
    mayFit &&
    (await makeFragment({ ...Object.fromEntries(docs.map(([field, doc]) => [field, stringOf(doc)])), ...settings }));
  if (!fragment || fragment.length > MAX_SHARED_LENGTH)
    return notify({ text: "This is too long for a link. Share a part of it, or send the files.", isProblem: true });
  history.replaceState(history.state, "", fragment);
  return copy(location.href, "Link copied. The text is in the link itself, not on a server.");
}
