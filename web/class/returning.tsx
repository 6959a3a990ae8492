// The files that go back to the course site, and the steps for it.
import { zipSync } from "fflate";
import { type ClassRun, RETURN_STEPS, writeResults, ZIP_DATE } from "../../worker/core/class/index.ts";
import { NO_BYTES } from "../../worker/core/puzzle/index.ts";
import { download } from "../shared/notices.tsx";
import type { ClassSession } from "./session.ts";
import { MemoryFolder } from "./store.ts";

/** The core's clause or warning, as a sentence. A file's name keeps its small letter. */
export function asSentence(text: string): string {
  const clause = text.replace(/^(slide2048|Warning): /, "");
  const start = /^[a-z]+ /.test(clause) ? clause[0].toUpperCase() + clause.slice(1) : clause;
  return /\.$|\n/.test(start) ? start : `${start}.`;
}

const downloadBytes = (name: string, bytes: Uint8Array) => download(name, bytes.slice());

export function downloadZip(name: string, files: [name: string, content: Uint8Array][]): void {
  downloadBytes(name, zipSync(Object.fromEntries(files), { level: 1, mtime: ZIP_DATE }));
}

/** The run's folder as the command would leave it. The page's own files start with a dot. */
function folderOf({ folder, rows, finished }: ClassSession, run: ClassRun): [string, Uint8Array][] {
  const copy = new MemoryFolder(folder.pieces);
  if (finished) writeResults({ ...run, folder: copy }, rows, finished.upload?.csv);
  return [...copy.pieces.keys()]
    .filter((name) => !name.startsWith("."))
    .map((name) => [name, copy.read(name) ?? NO_BYTES]);
}

const WITHOUT_SITE = [
  { file: "upload.csv", step: "It needs a download from Canvas or Moodle. The gradebook below has every score." },
  { file: "feedback.zip", step: "A text file for each student." },
];

export function Returning({ session, run }: { session: ClassSession; run: ClassRun }) {
  const { finished, isOutOfDate } = session;
  const { site } = run.roll;
  const isReady = finished && !isOutOfDate;
  const save = (name: string, savedAs = name) => {
    const files = folderOf(session, run);
    const content = new Map(files).get(name);
    if (content) downloadBytes(savedAs, content);
    else
      downloadZip(
        name,
        files.filter(([path]) => path.startsWith("feedback/")),
      );
  };
  // The form already says what the download is.
  const warnings = finished?.warnings.filter((text) => !text.startsWith("This is a download")) ?? [];
  const notGraded = session.rows.some(({ score }) => score === undefined);
  return (
    <section class="card stack class-steps" aria-labelledby="return">
      <h2 id="return">Return the grades{site && ` to ${site}`}</h2>
      {isOutOfDate && (
        <p class="warn">You changed the form. Press “Grade the class” to bring the results up to date.</p>
      )}
      <ol>
        {(site ? RETURN_STEPS[site] : WITHOUT_SITE).map(({ file, step }) => (
          <li key={file}>
            <button
              type="button"
              class="primary"
              disabled={!isReady || (file === "upload.csv" && !finished.upload)}
              onClick={() => save(file)}
            >
              Download {file}
            </button>
            <p>{step}</p>
          </li>
        ))}
      </ol>
      {warnings.map((text) => {
        const [first, ...names] = asSentence(text).split("\n  ");
        return names.length === 0 ? (
          <p key={first} class="warn">
            {first}
          </p>
        ) : (
          <details key={first} class="warn">
            <summary>{first.replace(/:$/, "")}</summary>
            {names.join("; ")}
          </details>
        );
      })}
      <div class="bar">
        <button type="button" disabled={!isReady} onClick={() => save("gradebook-excel.csv", "gradebook.csv")}>
          Download the gradebook
        </button>
        <button type="button" onClick={() => downloadZip("grades.zip", folderOf(session, run))}>
          Download everything
        </button>
      </div>
      {notGraded && (
        <p class="soft">
          For work that a browser cannot run, set a score yourself. Or download everything, unpack it as{" "}
          <code>grades</code>, and run <code>slide2048 class submissions.zip --out grades</code>.
        </p>
      )}
    </section>
  );
}
