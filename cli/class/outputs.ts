// The files that a run writes for people. One that somebody has edited is never overwritten.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { reveal } from "../../worker/core/puzzle/index.ts";
import { warn } from "../io.ts";
import { groupBy } from "./group-by.ts";
import type { RunFolder } from "./run-folder.ts";

/** A line for each text that was ever written. It is added first, so that a crash cannot make a file look edited. */
const RECORD = "written.jsonl";

interface Written {
  name: string;
  digest: string;
}

const digestOf = (content: string | Uint8Array) => createHash("sha256").update(content).digest("hex");

export const MARKS = ["new", "old"] as const;

/** "gradebook.csv" as "gradebook.new.csv". */
export function markedName(name: string, mark: (typeof MARKS)[number]): string {
  const extension = posix.extname(name);
  return `${name.slice(0, -extension.length)}.${mark}${extension}`;
}

export class Outputs {
  private readonly folder: RunFolder;
  private readonly written: Map<string, Written[]>;

  constructor(folder: RunFolder) {
    this.folder = folder;
    this.written = groupBy(folder.readLines(RECORD) as unknown as Written[], ({ name }) => name);
  }

  hasWritten(name: string): boolean {
    return this.written.has(name);
  }

  /** For a file that is known to be unedited. */
  replace(name: string, content: string | Uint8Array): void {
    this.note(name, digestOf(content));
    this.folder.write(name, content);
  }

  /** Returns the name of the file that is up to date. If this one is edited and out of date, that is a new one beside it. */
  write(name: string, content: string | Uint8Array): string {
    const [digest, found] = [digestOf(content), this.digestOfFile(name)];
    const beside = markedName(name, "new");
    const isEdited = found !== undefined && found !== digest && !this.isOurs(name, found);
    const isOutOfDate = isEdited && this.written.get(name)?.at(-1)?.digest !== digest;
    const current = isOutOfDate ? this.write(beside, content) : name;
    if (!isOutOfDate && this.hasWritten(beside) && this.isOurs(beside, this.digestOfFile(beside)))
      this.folder.remove(beside);

    if (isEdited) {
      const news = isOutOfDate ? ` It is out of date: the new one is ${current}.` : "";
      const advice = name.endsWith(".csv") ? " To change a score, use overrides.csv." : "";
      warn(reveal(`${name} was edited, so it is kept as it is.${news}${advice}`));
    } else if (found === digest) this.note(name, digest);
    else this.replace(name, content);
    return current;
  }

  private digestOfFile(name: string): string | undefined {
    const content = this.folder.readIfThere(name);
    return content && digestOf(content);
  }

  private isOurs(name: string, digest?: string): boolean {
    return this.written.get(name)?.some((one) => one.digest === digest) ?? false;
  }

  private note(name: string, digest: string): void {
    const earlier = this.written.get(name) ?? [];
    if (earlier.at(-1)?.digest === digest) return;
    this.folder.appendLine(RECORD, { name, digest });
    this.written.set(name, [...earlier, { name, digest }]);
  }
}
