// The form: what was handed in, and what was asked for.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { gradeColumnsOf, type Sheet } from "../../worker/core/class/index.ts";
import { messageOf } from "../../worker/core/files/index.ts";
import { handoutOf } from "../../worker/core/handout/index.ts";
import { count, toUtf8 } from "../../worker/core/puzzle/index.ts";
import { notify } from "../shared/notices.tsx";
import type { Picked } from "../shared/picked-files.ts";
import { exampleDownload, exampleSheet } from "./example.ts";
import { BOARDS, type ClassChoices, gradingOf, WROTE } from "./grading.ts";
import { downloadOf, isSheet, tableIn } from "./picking.ts";
import { asSentence, downloadZip } from "./returning.tsx";
import type { ClassSession } from "./session.ts";

/** The submissions, the grade sheet, or both at once. */
export async function takeFiles(session: ClassSession, files: Picked[]): Promise<void> {
  const sheet = files.find(isSheet);
  const rest = files.filter((file) => file !== sheet);
  if (rest.length > 0) await session.pickDownload(() => downloadOf(rest));
  if (sheet && !(rest.length > 0 && session.problem)) await session.pickSheet(() => tableIn(sheet));
}

/** The input is emptied, so that a newer file of the same name can be picked. */
const onPick = (take: (files: Picked[]) => void) => (event: Event) => {
  const input = event.currentTarget as HTMLInputElement;
  const files = [...(input.files ?? [])];
  input.value = "";
  if (files.length > 0) take(files);
};

interface SlotProps {
  id: string;
  label: string;
  /** The file that it holds. */
  name?: string;
  hint: string;
  isMultiple?: boolean;
  take(files: Picked[]): void;
  children?: ComponentChildren;
}

const Slot = ({ id, label, name, hint, isMultiple, take, children }: SlotProps) => (
  <div class={name ? "class-slot is-filled" : "class-slot"}>
    <label for={id}>{label}</label>
    <input id={id} type="file" title="" multiple={isMultiple} aria-describedby={`${id}-hint`} onChange={onPick(take)} />
    <p id={`${id}-hint`}>
      {name && <b>✓ {name}</b>}
      <span class="soft">{hint}</span>
    </p>
    <div class="bar">
      <span class="class-choose" aria-hidden="true">
        {name ? "Choose another" : "Choose a file"}
      </span>
      {children}
    </div>
  </div>
);

const optionsOf = (words: Record<string, string>) =>
  Object.entries(words).map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));

function Column({ session, table }: { session: ClassSession; table: Sheet }) {
  const titles = gradeColumnsOf(table).choices.map((at) => table.header[at]);
  return (
    <div class="class-column">
      <label for="column">Column</label>
      <select
        id="column"
        value={session.sheet.column ?? ""}
        onInput={(event) => session.pickColumn(event.currentTarget.value)}
      >
        <option value="" disabled>
          Choose the one to fill
        </option>
        {optionsOf(Object.fromEntries(titles.map((title) => [title, title])))}
      </select>
    </div>
  );
}

function Slots({ session }: { session: ClassSession }) {
  const folderInput = useRef<HTMLInputElement>(null);
  const { download, sheet } = session;
  const take = (files: Picked[]) => takeFiles(session, files);
  const found =
    download &&
    `${count(download.roll.students.length, "student")}${download.roll.site ? `, from ${download.roll.site}` : ""}`;
  return (
    <div class="class-slots">
      <Slot
        id="submissions"
        label="Submissions"
        name={download?.picked.name}
        hint={found ?? "Drop the zip from Canvas or Moodle here, or a folder with each student’s work."}
        isMultiple
        take={take}
      >
        <button type="button" class="quiet" onClick={() => folderInput.current?.click()}>
          Choose a folder
        </button>
      </Slot>
      <Slot
        id="sheet"
        label="Grade sheet"
        name={sheet.table?.file}
        hint={
          sheet.table
            ? "It comes back as upload.csv."
            : "If you have one: the CSV that your site exports. It comes back filled in."
        }
        take={([file]) => session.pickSheet(() => tableIn(file))}
      >
        {sheet.table && <Column session={session} table={sheet.table} />}
        {sheet.table && (
          <button type="button" class="quiet" onClick={() => session.pickSheet()}>
            Remove
          </button>
        )}
      </Slot>
      <input ref={folderInput} type="file" hidden {...{ webkitdirectory: true }} onChange={onPick(take)} />
    </div>
  );
}

function Fields({ session }: { session: ClassSession }) {
  const { choices, run } = session;
  const field = (name: keyof ClassChoices) => ({
    id: name,
    value: choices[name],
    onInput: (event: Event) => session.choose({ [name]: (event.currentTarget as HTMLInputElement).value }),
  });
  return (
    <div class="class-fields">
      <div>
        <label for="wrote">Students wrote</label>
        <select {...field("wrote")}>{optionsOf(WROTE)}</select>
      </div>
      {choices.wrote === "function" && (
        <div>
          <label for="functionName">Its name</label>
          <input type="text" size={9} placeholder="Any" spellcheck={false} {...field("functionName")} />
        </div>
      )}
      {choices.wrote !== "game" && (
        <div>
          <label for="boards">Boards</label>
          <select {...field("boards")}>{optionsOf(BOARDS)}</select>
        </div>
      )}
      <div>
        <label for="points">Points</label>
        <input type="text" size={4} inputMode="decimal" {...field("points")} />
      </div>
      <div>
        <label for="seed">Seed</label>
        <input
          type="text"
          size={7}
          placeholder={run?.settings.suite?.seed ?? "Random"}
          spellcheck={false}
          {...field("seed")}
        />
      </div>
    </div>
  );
}

const ASKED = {
  program: "A program reads cases and prints the answers.",
  function: "A function slides a row or a board. With no name, slide2048 finds it.",
  game: "A game is started and played, in Python or as a web page.",
};

function downloadHandout(choices: ClassChoices): void {
  try {
    const { function: name, game } = gradingOf(choices);
    const files = handoutOf({ isFourByFour: choices.boards === "4x4", function: name, game });
    downloadZip(
      "handout.zip",
      [...files].map(([file, text]) => [file, toUtf8(text)]),
    );
  } catch (error) {
    notify({ text: asSentence(messageOf(error)), isProblem: true });
  }
}

export function Setup({ session }: { session: ClassSession }) {
  const grade = (event: Event) => {
    event.preventDefault();
    if (!session.isGrading || session.isOutOfDate) session.grade();
  };
  const deleteAll = async () => {
    const undo = await session.deleteAll();
    if (!session.problem)
      notify({ text: "The class is deleted from this browser.", action: { label: "Undo", act: undo } });
  };
  const withFunction = session.rows.filter(({ report }) => report?.cause?.code === "has-function").length;
  return (
    <form class="card stack class-setup" onSubmit={grade}>
      <h2>Grade a class</h2>
      <Slots session={session} />
      <Fields session={session} />
      <p class="soft">{ASKED[session.choices.wrote]}</p>
      {withFunction > session.rows.length / 2 && session.choices.wrote === "program" && (
        <p class="warn">Most students wrote a function. If you asked for one, choose “A function” and grade again.</p>
      )}
      {session.problem && (
        <p role="alert" class="class-problem">
          {asSentence(session.problem)}
        </p>
      )}
      <div class="bar">
        <button type="submit" class="primary">
          Grade the class
        </button>
        <button type="button" onClick={() => downloadHandout(session.choices)}>
          Get the handout
        </button>
        <span class="grow" />
        {session.hasStoredRun && (
          <button type="button" class="quiet" onClick={deleteAll}>
            Delete this class
          </button>
        )}
      </div>
      <p class={session.isUnsaved ? "warn" : "soft"}>
        Nothing is uploaded.{" "}
        {session.isUnsaved
          ? "This browser could not store the class, so download the results before you close the tab."
          : "The class stays in this browser until you delete it, so you can come back, or add a newer download."}
      </p>
    </form>
  );
}

export function Welcome({ session }: { session: ClassSession }) {
  const tryExample = async () => {
    await session.deleteAll();
    await session.pickSheet(async () => exampleSheet());
    await session.pickDownload(async () => exampleDownload());
    await session.choose({ wrote: "function" });
    await session.grade();
  };
  return (
    <section class="card stack class-steps" aria-labelledby="how">
      <h2 id="how">How it goes</h2>
      <ol>
        <li>
          <b>Hand out.</b> The handout has the problem and starter code. Students can test their work on{" "}
          <a href="/solve">Solve</a>.
        </li>
        <li>
          <b>Collect.</b> In Canvas: “Download Submissions”, and “Export” in Grades. In Moodle: “Download all
          submissions”, and “Download grading worksheet”.
        </li>
        <li>
          <b>Grade and look.</b> Each student gets a score and the name of their mistake. You can change any score.
        </li>
        <li>
          <b>Return.</b> Give the site two files: the grades and the feedback.
        </li>
      </ol>
      <p class="soft">A browser runs Python 3 and JavaScript. Other work gets no score here, and never a 0.</p>
      {!session.hasStoredRun && (
        <p>
          <button type="button" onClick={tryExample}>
            Try an example class
          </button>
        </p>
      )}
    </section>
  );
}
