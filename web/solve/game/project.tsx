// Work of several files: a folder, an archive, or a few files that were chosen together. It is held only in memory.
import "./game.css";
import type { ComponentChild } from "preact";
import { useRef } from "preact/hooks";
import { Collector, isArchive, isClutter, messageOf } from "../../../worker/core/files/index.ts";
import { count } from "../../../worker/core/puzzle/index.ts";
import { notify } from "../../shared/notices.tsx";
import { filesAmong, isFolder, type Picked, pathOf, pickedIn } from "../../shared/picked-files.ts";
import type { HandedIn } from "../work.ts";

const MAX_LISTED = 12;

type OpenProject = NonNullable<HandedIn["project"]>;

/** Anything else is one file, which belongs in the editor. */
const isProject = (picked: Picked[]): boolean =>
  picked.length > 1 || picked.some((one) => isFolder(one) || isArchive(one.name) || pathOf(one).includes("/"));

/** The folder that was chosen may have any name. */
const isWanted = (path: string) => !path.includes("/") || !isClutter(path.slice(path.indexOf("/")));

/** Undefined, with a notice, if it cannot be read or is past the limits of a submission. */
async function readProject(picked: Picked[]): Promise<OpenProject | undefined> {
  const tops = new Set(picked.map((one) => pathOf(one).split("/")[0]));
  const name = tops.size === 1 ? [...tops][0] : "Your files";
  const collector = new Collector();
  try {
    for await (const { path, file } of filesAmong(picked, isWanted)) {
      collector.admit(file.size);
      await collector.add(path, new Uint8Array(await file.arrayBuffer()));
    }
    notify(undefined);
    return { name, files: collector.files };
  } catch (error) {
    notify({ text: `${name} could not be opened: ${messageOf(error)}.`, isProblem: true });
    return undefined;
  }
}

function ProjectCard({ project: { name, files }, close }: { project: OpenProject; close(): void }) {
  const paths = [...files.keys()].map((path) => (path.startsWith(`${name}/`) ? path.slice(name.length + 1) : path));
  return (
    <section class="card stack project" aria-label="Project">
      <div class="bar">
        <h2 class="grow">
          {name} <span class="soft">{count(files.size, "file")}</span>
        </h2>
        <button type="button" onClick={close}>
          Back to the editor
        </button>
      </div>
      <ul>
        {paths
          .sort()
          .slice(0, MAX_LISTED)
          .map((path) => (
            <li key={path}>{path}</li>
          ))}
        {paths.length > MAX_LISTED && <li>…</li>}
      </ul>
      <p class="soft">These files stay on your computer, and are not stored. After you change one, open them again.</p>
    </section>
  );
}

interface ProjectOrProps {
  project?: OpenProject;
  onChange(project?: OpenProject): void;
  children(openFolder: () => void): ComponentChild;
}

/** Shows the open project, or else the editor. It catches a project on its way to the editor's input, or in a drop. */
export function ProjectOr({ project, onChange, children }: ProjectOrProps) {
  const folderPicker = useRef<HTMLInputElement>(null);
  async function take(event: Event, source?: DataTransfer | FileList | null) {
    const picked = source ? pickedIn(source) : [];
    if (picked.length === 0) return;
    // Or the browser would leave the page to show a file that is dropped on the card.
    if (project) event.preventDefault();
    if (!isProject(picked)) return onChange(undefined);
    event.preventDefault();
    event.stopPropagation();
    // So that the same files can be chosen again.
    if (event.target instanceof HTMLInputElement) event.target.value = "";
    const read = await readProject(picked);
    if (read) onChange(read);
  }
  return (
    <div
      onChangeCapture={(event) => take(event, (event.target as HTMLInputElement).files)}
      onDragOverCapture={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDropCapture={(event) => take(event, event.dataTransfer)}
    >
      {project && <ProjectCard project={project} close={() => onChange(undefined)} />}
      <div class="stack editing" hidden={project !== undefined}>
        {children(() => folderPicker.current?.click())}
      </div>
      <input ref={folderPicker} type="file" hidden {...{ webkitdirectory: true }} />
    </div>
  );
}
