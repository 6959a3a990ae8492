// The run's folder in memory, and its copy in IndexedDB. docs/internals/class-folder.md has the format.
import type { RunFolder } from "../../worker/core/class/index.ts";
import { UsageError } from "../../worker/core/files/index.ts";
import { joinBytes, toUtf8 } from "../../worker/core/puzzle/index.ts";
import { committed, newId, settled } from "../shared/storage.ts";
import type { PickedDownload } from "./picking.ts";

const NAME = "slide2048.class";
const STORED_VERSION = 1;

/** Each file in the pieces that were appended to it, so that one more result is one small write. */
type Pieces = Map<string, Uint8Array[]>;

export class MemoryFolder implements RunFolder {
  /** Its zip may be unpacked there. */
  readonly isOnWindows = true;
  readonly isForCommand = false;
  readonly pieces: Pieces;
  readonly warnings: string[] = [];

  constructor(pieces?: Pieces) {
    this.pieces = new Map(pieces);
  }

  pathOf = (name: string) => name;

  read(name: string): Uint8Array | undefined {
    const pieces = this.pieces.get(name);
    return pieces && joinBytes(pieces);
  }

  write(name: string, content: string | Uint8Array): void {
    this.pieces.set(name, [typeof content === "string" ? toUtf8(content) : content]);
  }

  append(name: string, text: string): void {
    this.pieces.set(name, [...(this.pieces.get(name) ?? []), toUtf8(text)]);
  }

  rename(name: string, newName: string): void {
    this.pieces.set(newName, this.pieces.get(name) ?? []);
    this.remove(name);
  }

  remove(name: string): void {
    this.pieces.delete(name);
  }

  warn = (text: string): void => {
    this.warnings.push(text);
  };
}

/** The tab that opened the run last owns it. Each write checks that, so an older tab can never undo a newer one's work. */
export class RunStore {
  private readonly tab = newId();
  private readonly tabs = new BroadcastChannel(NAME);
  private readonly onTaken: () => void;
  private database?: IDBDatabase;
  private saved: Pieces = new Map();

  constructor(onTaken: () => void) {
    this.onTaken = onTaken;
    this.tabs.onmessage = () => this.change(() => {}).catch(() => {});
  }

  async take(): Promise<{ folder: MemoryFolder; download?: PickedDownload }> {
    const opening = indexedDB.open(NAME, STORED_VERSION);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("page");
      opening.result.createObjectStore("folder");
    };
    this.database?.close();
    this.database = await settled(opening).catch((error) => {
      if (error?.name === "VersionError")
        throw new UsageError("a newer slide2048 stored a class here; reload the page");
      throw error;
    });
    this.database.onversionchange = () => this.database?.close();

    const transaction = this.database.transaction(["page", "folder"], "readwrite");
    const page = transaction.objectStore("page");
    const folder = transaction.objectStore("folder");
    page.put(this.tab, "owner");
    const [download, keys, values] = await Promise.all([
      settled(page.get("download")),
      settled(folder.getAllKeys()),
      settled(folder.getAll()),
      committed(transaction),
    ]);
    this.tabs.postMessage("taken");
    this.saved = new Map();
    for (const [at, key] of keys.entries()) {
      const [name] = key as [name: string, piece: number];
      if (!this.saved.get(name)?.push(values[at])) this.saved.set(name, [values[at]]);
    }
    return { folder: new MemoryFolder(this.saved), download };
  }

  /** Writes what has changed since the last time. */
  async saveFolder({ pieces }: MemoryFolder): Promise<void> {
    const before = this.saved;
    const now = new Map(pieces);
    this.saved = now;
    await this.change((_, folder) => {
      for (const name of new Set([...before.keys(), ...now.keys()])) {
        const old = before.get(name) ?? [];
        const current = now.get(name) ?? [];
        if (old === current) continue;
        const kept = old.every((piece, at) => piece === current[at]) ? old.length : 0;
        folder.delete(IDBKeyRange.bound([name, kept], [name, Number.POSITIVE_INFINITY]));
        for (let at = kept; at < current.length; at++) folder.put(current[at], [name, at]);
      }
    }).catch((error) => {
      // Nothing of it counts as stored, so the next save writes it all.
      this.saved = new Map([...before, ...now].map(([name]) => [name, []]));
      throw error;
    });
  }

  /** The old one goes first. If there is no room for the new one, a reload must not go on with the old. */
  async saveDownload(download: PickedDownload): Promise<void> {
    await Promise.all([
      this.change((page) => page.delete("download")),
      this.change((page) => page.put(download, "download")),
    ]);
  }

  clear(): Promise<void> {
    this.saved = new Map();
    return this.change((page, folder) => {
      page.delete("download");
      folder.clear();
    });
  }

  private async change(act: (page: IDBObjectStore, folder: IDBObjectStore) => void): Promise<void> {
    if (!this.database) throw new Error("there is no storage");
    const transaction = this.database.transaction(["page", "folder"], "readwrite");
    const page = transaction.objectStore("page");
    const owner = page.get("owner");
    owner.onsuccess = () => (owner.result === this.tab ? act(page, transaction.objectStore("folder")) : this.onTaken());
    await committed(transaction);
  }
}
