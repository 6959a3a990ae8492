// All of a page's work, current and earlier, as one list. Each entry has its own key in localStorage and is written by
// one load of the page only, so no tab can write over another's work.

import { sumOf } from "../../../worker/core/puzzle/index.ts";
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
const NEAR_COPY_SHARE = 0.5;
const PREVIEW_LENGTH = 80;
/** A longer text is not read only to list it. */
const MAX_PREVIEWED_LENGTH = 500_000;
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

const linesToPreview = (doc?: Doc): string[] =>
  doc && doc.length <= MAX_PREVIEWED_LENGTH ? (String(doc).match(/\S.*/g) ?? []) : [];

/** A long text is known only by its key, which stands for all its lines. */
const linesOf = (text: StoredText = "") => new Set(isLongText(text) ? [text.key] : String(text).match(/.+/g));

/** From 0 to 1: how much of an entry another holds too. The same cases with a wholly different output give 0.5. */
function shareHeldBy(other: Set<string>[], entry: Set<string>[]): number {
  const shares = entry.flatMap((lines, at) =>
    lines.size > 0 ? [...lines].filter((line) => other[at].has(line)).length / lines.size : [],
  );
  return sumOf(shares) / shares.length;
}

/** Takes entries with the newest first. Near-copies of a newer one go to the end, the nearest last. */
function nearCopiesLast(entries: WorkEntry[], fields: readonly string[]): WorkEntry[] {
  const lines = entries.map(({ texts }) => fields.map((field) => linesOf(texts[field])));
  const ranked = entries.map((entry, at) => {
    const share = Math.max(...lines.slice(0, at).map((newer) => shareHeldBy(newer, lines[at])));
    return { entry, share: share >= NEAR_COPY_SHARE ? share : 0 };
  });
  return ranked.sort((one, other) => one.share - other.share).map(({ entry }) => entry);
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

  /** Previews each entry by its rarest line, so that two which start alike differ. `others` are not listed. */
  async toldApart(entries: WorkEntry[], others: Work[]): Promise<WorkEntry[]> {
    const { texts: fields } = this.#kind;
    const read = (text: StoredText = "") => (text.length > MAX_PREVIEWED_LENGTH ? undefined : this.texts.load(text));
    const docs = await Promise.all(entries.map(({ texts }) => Promise.all(fields.map((field) => read(texts[field])))));
    docs.push(...others.map((work) => fields.map((field) => work[field] as Doc)));
    const lines = docs.map((ofOne) => new Set(ofOne.flatMap(linesToPreview)));
    const holders = new Map<string, number>();
    for (const line of lines.flatMap((ofOne) => [...ofOne])) holders.set(line, (holders.get(line) ?? 0) + 1);
    return entries.map((entry, at) => {
      const [rarest = entry.preview] = [...lines[at]].sort((a, b) => Number(holders.get(a)) - Number(holders.get(b)));
      // No other entry should show the same line.
      holders.set(rarest, docs.length + 1);
      return { ...entry, preview: rarest.slice(0, 4 * PREVIEW_LENGTH) };
    });
  }

  /** Keeps the list within its bounds. Blank work and copies go first, then near-copies, and then the oldest. */
  async trim(sparedId?: string): Promise<void> {
    const closed = await this.closed();
    const spared = closed.filter(({ id }) => id === sparedId);
    const ranked = new Set([...spared, ...nearCopiesLast(listable(closed), this.#kind.texts), ...closed]);
    const lengths = new Map<string, number>();
    let inlineTotal = 0;
    const excess = [...ranked].filter((entry, rank) => {
      for (const { key, length } of longTextsOf(entry)) lengths.set(key, length);
      for (const text of Object.values(entry.texts)) if (typeof text === "string") inlineTotal += text.length;
      const longTotal = sumOf([...lengths.values()]);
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
