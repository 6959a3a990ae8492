// All of a page's work, current and earlier, as one list. Each entry has its own key in localStorage and is written by
// one load of the page only, so no tab can write over another's work.
import { type Doc, docOf } from "../editor/doc.ts";
import { notify } from "../notices.tsx";
import { forget, isRecord, newId, readStored, store, storedKeys } from "../storage.ts";
import { isLongText, type LongText, type StoredText, TextStore } from "./texts.ts";

/** What a page holds: some texts, and settings that are plain JSON. */
export interface WorkKind<Work> {
  /** Names its keys in storage, and its database. */
  name: string;
  texts: readonly (keyof Work & string)[];
  /** The settings in a link or in storage, which may hold anything. */
  settingsIn(record: Record<string, unknown>): Partial<Work>;
  /** What a first visit shows. */
  initial: Work;
  /** Such as "9 cases". Undefined if it is not worth listing as earlier work. Called at each key. */
  describe(work: Work): string | undefined;
}

export function splitWork<Work>(kind: WorkKind<Work>, work: Work) {
  const docs = kind.texts.map((field) => [field, work[field] as Doc] as const);
  return { docs, settings: kind.settingsIn(work as Record<string, unknown>) };
}

/** A text that is not among `docs` is blank. */
export const joinWork = <Work>(kind: WorkKind<Work>, docs: (Doc | undefined)[], record: Record<string, unknown>) =>
  ({
    ...Object.fromEntries(kind.texts.map((field, index) => [field, docs[index] ?? docOf("")])),
    ...kind.settingsIn(record),
  }) as Work;

const VERSION = 2;
export const MAX_ENTRIES = 20;
/** Characters in the whole list: in IndexedDB, and in localStorage, which has room for about five million. */
const MAX_LONG_TOTAL = 200_000_000;
const MAX_INLINE_TOTAL = 2_400_000;
const PREVIEW_LENGTH = 80;
const TEXT_IS_GONE = "A long text could not be read from this browser's storage. Open its file again.";

export interface StoredWork {
  texts: Record<string, StoredText>;
  settings: Record<string, unknown>;
}

export interface WorkEntry extends StoredWork {
  id: string;
  /** When it was last opened, edited or replaced. */
  time: number;
  /** Such as "9 cases". Empty if the work is not worth listing. */
  size: string;
  preview: string;
}

const isEntry = (value: unknown): value is WorkEntry =>
  isRecord(value) &&
  value.version === VERSION &&
  Number.isSafeInteger(value.time) &&
  [value.id, value.size, value.preview].every((text) => typeof text === "string") &&
  [value.texts, value.settings].every(isRecord);

const contentOf = ({ texts, settings }: StoredWork) => JSON.stringify([texts, settings]);
export const isSame = (one: StoredWork, other: StoredWork): boolean => contentOf(one) === contentOf(other);
const longTextsOf = ({ texts }: WorkEntry): LongText[] => Object.values(texts).filter(isLongText);

/** Those worth listing, and of equal ones only the first. */
export function listable(entries: WorkEntry[]): WorkEntry[] {
  const contents = entries.map(contentOf);
  return entries.filter(({ size }, index) => size !== "" && contents.indexOf(contents[index]) === index);
}

export class EntryStore<Work> {
  readonly texts: TextStore;
  readonly tabs = new Tabs();
  readonly #kind: WorkKind<Work>;
  readonly #prefix: string;
  /** Entries that localStorage refused. They last until the page is left. */
  readonly #refused = new Map<string, WorkEntry>();
  #lastTime = 0;

  constructor(kind: WorkKind<Work>, onWritten: () => void) {
    this.#kind = kind;
    this.#prefix = `${kind.name}.entry.`;
    this.texts = new TextStore(kind.name, onWritten);
  }

  get(id: unknown): WorkEntry | undefined {
    const stored = readStored(this.#prefix + id);
    return this.#refused.get(String(id)) ?? (isEntry(stored) ? stored : undefined);
  }

  /** The newest first. */
  all(): WorkEntry[] {
    const ids = storedKeys().flatMap((key) => (key.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : []));
    const entries = [...new Set([...ids, ...this.#refused.keys()])].flatMap((id) => this.get(id) ?? []);
    return entries.sort((one, other) => other.time - one.time);
  }

  save(work: Work, id = newId()): WorkEntry {
    const { docs, settings } = splitWork(this.#kind, work);
    // Two entries made in one millisecond must still have an order.
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const entry = {
      id,
      time: this.#lastTime,
      size: this.#kind.describe(work) ?? "",
      preview: docs.map(([, doc]) => doc.sliceString(0, PREVIEW_LENGTH).trim()).find(Boolean) ?? "",
      texts: Object.fromEntries(docs.map(([field, doc]) => [field, this.texts.save(doc)])),
      settings,
    };
    this.#refused.set(id, entry);
    this.#flush();
    return entry;
  }

  async load({ texts, settings }: StoredWork): Promise<Work> {
    const docs = await Promise.all(this.#kind.texts.map((field) => this.texts.load(texts[field] ?? "")));
    if (docs.includes(undefined)) notify({ text: TEXT_IS_GONE, isProblem: true });
    return joinWork(this.#kind, docs, settings);
  }

  #flush(): void {
    for (const [id, entry] of [...this.#refused].reverse())
      if (store(this.#prefix + id, { version: VERSION, ...entry })) this.#refused.delete(id);
  }

  get isSaved(): boolean {
    return this.#refused.size + this.texts.refused.size === 0;
  }

  /** The entries that no tab shows. */
  async closed(): Promise<WorkEntry[]> {
    const shownIds = await this.tabs.shownIds();
    return this.all().filter(({ id }) => !shownIds.includes(id));
  }

  /** A version 1 draft's long text is under a key such as "cases". It is spared, as a tab may have yet to migrate it. */
  async remove(
    isUnwanted: (entry: WorkEntry) => boolean,
    sparedKeys: readonly string[] = this.#kind.texts,
  ): Promise<void> {
    for (const { id } of (await this.closed()).filter(isUnwanted)) {
      this.#refused.delete(id);
      forget(this.#prefix + id);
    }
    this.#flush();
    await this.texts.deleteUnused(
      () => new Set([...sparedKeys, ...this.all().flatMap((entry) => longTextsOf(entry).map(({ key }) => key))]),
    );
  }

  /** Keeps the list within its bounds. Blank work and copies go first, and then the oldest. */
  async trim(): Promise<void> {
    const closed = await this.closed();
    const lengths = new Map<string, number>();
    let inlineTotal = 0;
    const excess = [...new Set([...listable(closed), ...closed])].filter((entry, rank) => {
      for (const { key, length } of longTextsOf(entry)) lengths.set(key, length);
      for (const text of Object.values(entry.texts)) if (typeof text === "string") inlineTotal += text.length;
      const longTotal = [...lengths.values()].reduce((sum, length) => sum + length, 0);
      return rank >= MAX_ENTRIES || (rank > 0 && (longTotal > MAX_LONG_TOTAL || inlineTotal > MAX_INLINE_TOTAL));
    });
    await this.remove((entry) => excess.some(({ id }) => id === entry.id));
  }
}

/** Which entries are shown in a tab. A tab holds a Web Lock for its own, which ends when it closes, or crashes. */
class Tabs {
  /** A lock is released a moment after it is asked to be, so the tab remembers which were its own. */
  readonly #ownIds = new Set<string>();
  #shown?: { id: string; release(): void };

  /** Says which entry this tab shows, if any. */
  show(id?: string): void {
    this.#shown?.release();
    this.#shown = undefined;
    if (!id) return;
    this.#ownIds.add(id);
    const released = new Promise<void>((release) => {
      this.#shown = { id, release };
    });
    navigator.locks?.request(id, () => released).catch(() => {});
  }

  /** There are no locks on plain HTTP, so there a tab knows only of its own. */
  async shownIds(): Promise<(string | undefined)[]> {
    const locks = await navigator.locks?.query().catch(() => undefined);
    const others = locks?.held?.map(({ name }) => name).filter((id = "") => !this.#ownIds.has(id)) ?? [];
    return [this.#shown?.id, ...others];
  }
}
