// How a text is stored. A short one goes into localStorage, which is written at once. A long one goes into IndexedDB
// and never changes there: the edits since then go into localStorage. So a reload straight after a key loses nothing.
import { ChangeSet } from "@codemirror/state";
import { type Doc, docOf, payloadOf, stringOf } from "../editor/doc.ts";
import { committed, isRecord, newId, settled } from "../storage.ts";
import { readPayload } from "../text-payload.ts";

/** Short enough that a full list of earlier work fits in localStorage. */
const MAX_INLINE_LENGTH = 30_000;
/** Where IndexedDB is blocked, a shorter list is better than losing the current work. */
const MAX_INLINE_LENGTH_WITHOUT_DATABASE = 200_000;
const STORE = "texts";

export interface LongText {
  key: string;
  length: number;
  /** CodeMirror's ChangeSet, as JSON. */
  changes?: unknown;
}

export type StoredText = string | LongText;

export const isLongText = (text: unknown): text is LongText => isRecord(text) && typeof text.key === "string";

/** For a long text that was edited: the key of its original in IndexedDB, and the edits since. */
const origins = new WeakMap<Doc, { key: string; changes: ChangeSet }>();

export function noteEdit(before: Doc, after: Doc, changes: ChangeSet): void {
  const origin = origins.get(before);
  if (origin) origins.set(after, { key: origin.key, changes: origin.changes.compose(changes) });
}

export class TextStore {
  readonly #database: Promise<IDBDatabase>;
  readonly #onWritten: () => void;
  #maxInlineLength = MAX_INLINE_LENGTH;
  /** The keys that this tab has read or written, and has not deleted since. */
  readonly #known = new Set<string>();
  /** Texts that IndexedDB refused. They last until the page is left. */
  readonly refused = new Map<string, Doc>();
  readonly writing = new Set<Promise<void>>();

  constructor(name: string, onWritten: () => void) {
    const open = async () => {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      return settled(opening);
    };
    this.#database = open();
    this.#database.catch(() => {
      this.#maxInlineLength = MAX_INLINE_LENGTH_WITHOUT_DATABASE;
    });
    this.#onWritten = onWritten;
  }

  async #begin(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    return (await this.#database).transaction(STORE, mode).objectStore(STORE);
  }

  async #put(key: string, doc: Doc): Promise<void> {
    const texts = await this.#begin("readwrite");
    texts.put(payloadOf(doc), key);
    texts.transaction.commit();
    await committed(texts.transaction);
  }

  #write(key: string, doc: Doc): void {
    const written = this.#put(key, doc)
      .then(() => void this.refused.delete(key))
      .catch(() => void this.refused.set(key, doc))
      .then(() => {
        this.writing.delete(written);
        this.#onWritten();
      });
    this.writing.add(written);
  }

  save(doc: Doc): StoredText {
    const { length } = doc;
    if (length <= this.#maxInlineLength) return stringOf(doc);
    const origin = origins.get(doc);
    if (origin && this.#known.has(origin.key)) {
      const changes = origin.changes.toJSON();
      if (JSON.stringify(changes).length <= MAX_INLINE_LENGTH) return { key: origin.key, length, changes };
    }
    const key = newId();
    const changes = ChangeSet.empty(length);
    origins.set(doc, { key, changes });
    this.#known.add(key);
    this.#write(key, doc);
    return { key, length, changes: changes.toJSON() };
  }

  /** Undefined if it is gone or damaged. */
  async load(text: unknown): Promise<Doc | undefined> {
    // It is saved again next, and where it goes depends on whether the database opens.
    if (typeof text === "string" && text.length > MAX_INLINE_LENGTH) await this.#database.catch(() => {});
    if (!isLongText(text)) return typeof text === "string" ? docOf(text) : undefined;
    const { key } = text;
    try {
      const base =
        this.refused.get(key) ?? docOf(await readPayload(await settled((await this.#begin("readonly")).get(key))));
      const changes = text.changes ? ChangeSet.fromJSON(text.changes) : ChangeSet.empty(base.length);
      const doc = changes.apply(base);
      origins.set(doc, { key, changes });
      this.#known.add(key);
      return doc;
    } catch {
      return undefined;
    }
  }

  /** From now on, a text that is saved is written anew. */
  forgetKeys(): void {
    this.#known.clear();
  }

  /** Also tries the refused texts again, in the room that was made. `keysInUse` is asked last, as any tab may save. */
  async deleteUnused(keysInUse: () => Set<string>): Promise<void> {
    try {
      const texts = await this.#begin("readwrite");
      const keys = (await settled(texts.getAllKeys())).map(String);
      const used = keysInUse();
      for (const key of [...keys, ...this.refused.keys()].filter((one) => !used.has(one))) {
        this.#known.delete(key);
        this.refused.delete(key);
        texts.delete(key);
      }
      for (const [key, doc] of this.refused) this.#write(key, doc);
    } catch {
      // Where IndexedDB is blocked, it holds nothing.
    }
  }
}
