// The files that one student handed in.
import { createHash } from "node:crypto";
import { Collector, type Files, tarAround } from "../../worker/core/files/index.ts";
import { endingsOf, LANGUAGES, languageOf, someOf } from "../../worker/core/grade/index.ts";
import { UsageError } from "../usage-error.ts";
import type { Settings } from "./run-folder.ts";
import type { Student } from "./students.ts";
import { readUploads, type Work } from "./uploads.ts";

export function digestOf(files: Files): string {
  const hash = createHash("sha256");
  for (const [name, content] of files) hash.update(`${name}\0${content.length}\0`).update(content);
  return hash.digest("hex");
}

/** Names, line endings and files that are no source make no difference. */
export function codeDigestOf(files: Files): string {
  const sources = [...files].filter(([name]) => languageOf(name));
  const digests = (sources.length > 0 ? sources : [...files]).map(([, content]) => {
    const text = Buffer.from(content).toString("latin1").replaceAll("\r", "").trim();
    return createHash("sha256").update(text).digest("hex");
  });
  return digests.sort().join();
}

/** Version 1 knew a program only by its ending, and read no notebook and no tar. Such a row stays as it was. */
function refuseUnknownFiles(files: Files): void {
  const paths = [...new Set([...files.keys()].map((path) => tarAround(path) ?? path))];
  if (paths.length > 0 && !paths.some(languageOf))
    throw new UsageError(`the language of ${someOf(paths)} is unknown; a program ends in ${endingsOf(LANGUAGES)}`);
}

export async function readWork(student: Student, { version }: Settings): Promise<Work> {
  if (student.entries.some(({ kind }) => kind === "link"))
    throw new UsageError("it is a symbolic link, which could lead to anybody's work");
  if (student.id !== undefined && version > 1) return readUploads(student);
  const [entry] = student.entries;
  const collector = new Collector();
  await entry.addTo(collector, entry.kind === "folder" ? "" : entry.name);
  if (version === 1) refuseUnknownFiles(collector.files);
  return { files: collector.files, flags: [] };
}
