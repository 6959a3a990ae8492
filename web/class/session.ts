// The page's state, and all that changes it. The rules of a class are the core's.
import {
  ClassRun,
  type DownloadEntry,
  FOLDER_VERSION,
  type GradebookRow,
  gradeColumnsOf,
  RESULTS_FILE,
  ROSTER_FILE,
  type Roll,
  readRecord,
  readSettings,
  rosterOf,
  type Scored,
  type Sheet,
  type SheetChoice,
  takeRoll,
} from "../../worker/core/class/index.ts";
import { messageOf, UsageError } from "../../worker/core/files/index.ts";
import {
  browserGrader,
  type ClassChoices,
  choicesOf,
  FIRST_CHOICES,
  gradesAlike,
  REASONS_FILE,
  settingsOf,
  storedReasons,
} from "./grading.ts";
import { entriesIn, type PickedDownload } from "./picking.ts";
import { MemoryFolder, RunStore } from "./store.ts";

/** It is in the folder while grading is under way, so that a reload goes on by itself. */
const GRADING_FILE = ".grading";
/** Results come faster than a class of 300 can be drawn. */
const REDRAW_MS = 250;

interface OpenDownload {
  picked: PickedDownload;
  entries: DownloadEntry[];
  roll: Roll;
  warnings: string[];
}

export class ClassSession {
  choices = FIRST_CHOICES;
  download?: OpenDownload;
  sheet: SheetChoice = {};
  run?: ClassRun;
  folder = new MemoryFolder();
  rows: GradebookRow[] = [];
  /** Once every student has a row: upload.csv if there can be one, and what to know before it goes back. */
  finished?: { upload?: { csv: string; column: string }; warnings: string[] };
  isGrading = false;
  /** The form says something else than the rows, until the class is graded again. */
  isOutOfDate = false;
  isInOtherTab = false;
  isUnsaved = false;
  /** A clause, as the core words its refusals. */
  problem?: string;
  onChange = () => {};

  private readonly store = new RunStore(() => this.leave());
  private storedDownload?: PickedDownload;
  /** What `run` was opened with. */
  private graded?: OpenDownload;
  private filledSheet?: SheetChoice;
  private sheetMaximum?: number;
  private openWarnings: string[] = [];
  private stopper = new AbortController();
  private redraw?: ReturnType<typeof setTimeout>;
  private steps: Promise<unknown> = Promise.resolve();

  /** Takes the stored run, also from another tab, and goes on where it was. */
  restore(): Promise<void> {
    return this.step(async () => {
      this.forget();
      this.isInOtherTab = false;
      const stored = await this.store.take().catch((error) => {
        if (error instanceof UsageError) throw error;
        this.isUnsaved = true;
      });
      this.storedDownload = stored?.download;
      if (stored) await this.resume(stored.folder, stored.download);
    });
  }

  get hasStoredRun(): boolean {
    return this.folder.pieces.size > 0;
  }

  pickDownload(pick: () => Promise<PickedDownload>): Promise<void> {
    return this.step(async () => {
      const before = this.download;
      // A bad zip must not leave the last one to be graded in its place.
      if (!this.run) this.download = undefined;
      const download = await this.read(await pick());
      if (before?.picked.isExample) {
        await this.erase();
        this.download = download;
      }
      await this.applyForm();
    });
  }

  /** With no `pick`, the sheet is taken away. */
  pickSheet(pick?: () => Promise<Sheet>): Promise<void> {
    return this.step(async () => {
      const table = await pick?.();
      const usual = table && gradeColumnsOf(table).usual.map((at) => table.header[at]);
      const column =
        table?.header.find((title) => title === this.sheet.column) ?? (usual?.length === 1 ? usual[0] : undefined);
      if (table && this.download?.picked.isExample) await this.erase();
      await this.setSheet({ table, column });
    });
  }

  pickColumn(column: string): Promise<void> {
    return this.step(() => this.setSheet({ ...this.sheet, column }));
  }

  choose(choices: Partial<ClassChoices>): Promise<void> {
    this.choices = { ...this.choices, ...choices };
    return this.step(() => this.applyForm());
  }

  /** It tries again all who have no score. */
  grade(): Promise<void> {
    // Someone who did not wait for a bad file's refusal must still see it.
    const { problem } = this;
    return this.step(async () => {
      if (this.problem && this.problem !== problem) throw new UsageError(this.problem);
      await this.open({ isRetry: true });
      this.gradeRest();
    });
  }

  stop(): void {
    this.stopper.abort();
  }

  /** With no score, the override is removed. */
  setScore(whose: Scored, score?: string, reason?: string): Promise<void> {
    return this.step(async () => {
      // The run may have been opened anew since the click.
      const target =
        "student" in whose ? this.rows.find(({ student }) => student.entry === whose.student.entry) : whose;
      if (target) this.run?.overrides.set(target, score, reason);
      this.save();
      this.showRows();
    });
  }

  /** Returns a function that brings the class back, unless another has begun. */
  async deleteAll(): Promise<() => void> {
    const { folder } = this;
    const picked = this.graded?.picked;
    await this.step(() => this.erase());
    return () => this.step(async () => (this.hasStoredRun ? undefined : this.resume(folder, picked)));
  }

  /** One at a time, in the order of the teacher's clicks. A failure becomes the page's problem. */
  private step(act: () => Promise<void>): Promise<void> {
    const done = this.steps
      .then(act)
      .then(() => undefined, messageOf)
      .then((problem) => {
        this.problem = problem;
        this.onChange();
      });
    this.steps = done;
    return done;
  }

  private async resume(folder: MemoryFolder, picked?: PickedDownload): Promise<void> {
    const settings = readSettings(folder);
    if (!settings) return;
    this.folder = folder;
    this.choices = choicesOf(settings);
    this.sheet = readRecord(folder, ROSTER_FILE) ?? {};
    this.save();
    if (!picked)
      throw new UsageError(
        "the grades are kept, but the browser had no room for the submissions; give them again to go on",
      );
    await this.read(picked);
    await this.open();
    // A web game may be what froze the tab, so it waits for the teacher.
    if (folder.read(GRADING_FILE) && !settings.grading.game) this.gradeRest();
  }

  private async read(picked: PickedDownload): Promise<OpenDownload> {
    const scratch = new MemoryFolder();
    const entries = await entriesIn(picked, scratch.warn);
    const warnings = [...scratch.warnings];
    this.download = { picked, entries, warnings, roll: takeRoll(entries, new Set(), FOLDER_VERSION, scratch) };
    return this.download;
  }

  private async setSheet(sheet: SheetChoice): Promise<void> {
    const maximum = sheet.table && sheet.column ? rosterOf(sheet.table, sheet.column).maximum : undefined;
    // The sheet knows what the assignment is worth, unless the teacher has said otherwise.
    const isUntouched = [FIRST_CHOICES.points, String(this.sheetMaximum)].includes(this.choices.points);
    if (maximum && isUntouched) this.choices = { ...this.choices, points: String(maximum) };
    this.sheetMaximum = maximum;
    this.sheet = sheet;
    await this.applyForm();
  }

  /** Other points or another sheet need no program to run, so the rows follow at once. */
  private async applyForm(): Promise<void> {
    if (!this.run) return;
    this.isOutOfDate = true;
    const settings = settingsOf(this.choices, this.run.settings);
    if (this.download !== this.graded || !gradesAlike(this.run.settings, settings)) return;
    if (this.sheet === this.filledSheet) {
      this.isOutOfDate = false;
      this.run.setPoints(settings.points);
      this.save();
      return this.showRows();
    }
    const wasGrading = this.isGrading;
    await this.open();
    if (wasGrading) this.gradeRest();
  }

  /** Shows all that the folder knows, and runs nothing. It works on a copy, so that a refusal changes nothing. */
  private async open({ isRetry = false } = {}): Promise<void> {
    const { download, sheet } = this;
    if (!download) throw new UsageError("first give the submissions: the zip from your course site, or a folder");
    if (sheet.table && !sheet.column) throw new UsageError("choose the column of the sheet that gets the grades");
    const folder = new MemoryFolder(this.folder.pieces);
    const stored = readSettings(folder);
    const settings = settingsOf(this.choices, stored);
    if (stored && !gradesAlike(stored, settings)) folder.remove(RESULTS_FILE);
    if (isRetry) folder.remove(REASONS_FILE);
    folder.remove(ROSTER_FILE);
    const run = new ClassRun(folder, download.entries, settings, sheet);

    this.stop();
    await run.grade(storedReasons(folder));
    this.run = run;
    this.folder = folder;
    this.graded = download;
    this.filledSheet = sheet;
    this.isGrading = false;
    this.isOutOfDate = false;
    this.openWarnings = [...download.warnings, ...folder.warnings.splice(0)];
    this.save();
    if (this.storedDownload !== download.picked) this.keep(this.store.saveDownload(download.picked));
    this.storedDownload = download.picked;
    this.showRows();
  }

  private async gradeRest(): Promise<void> {
    const { run, folder } = this;
    if (!run || this.isInOtherTab) return;
    this.stopper = new AbortController();
    this.isGrading = true;
    folder.write(GRADING_FILE, "");
    this.save();
    const onResult = () => {
      this.save();
      this.redraw ??= setTimeout(() => this.showRows(), REDRAW_MS);
    };
    await run.grade(browserGrader(folder, run.settings, this.stopper.signal, onResult));
    if (run !== this.run) return;
    this.stop();
    this.isGrading = false;
    folder.remove(GRADING_FILE);
    this.save();
    this.showRows();
  }

  private showRows(): void {
    clearTimeout(this.redraw);
    this.redraw = undefined;
    const { run } = this;
    this.rows = run?.rows() ?? [];
    this.finished = undefined;
    if (run && this.rows.length === run.roll.students.length) {
      const upload = run.upload(this.rows);
      this.finished = { upload, warnings: [...this.openWarnings, ...this.folder.warnings.splice(0)] };
    }
    this.onChange();
  }

  private save(): void {
    if (!this.isInOtherTab) this.keep(this.store.saveFolder(this.folder));
  }

  private keep(saving: Promise<void>): void {
    saving.catch(() => {
      this.isUnsaved = true;
      this.onChange();
    });
  }

  private async erase(): Promise<void> {
    this.forget();
    await this.store.clear().catch((error) => {
      if (!this.isUnsaved) throw error;
    });
  }

  private forget(): void {
    this.stop();
    this.choices = { ...this.choices, points: FIRST_CHOICES.points, seed: "" };
    this.sheet = {};
    this.folder = new MemoryFolder();
    this.download = undefined;
    this.graded = undefined;
    this.storedDownload = undefined;
    this.run = undefined;
    this.isGrading = false;
    this.isOutOfDate = false;
    this.showRows();
  }

  private leave(): void {
    this.stop();
    this.isInOtherTab = true;
    this.onChange();
  }
}
