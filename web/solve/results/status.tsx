// How a job stands, in a few words.
import type { Graded, Tried } from "../../../worker/core/grade/index.ts";
import { sentence } from "../../../worker/core/puzzle/index.ts";
import { VERDICT_WORDS } from "../../../worker/core/report/index.ts";
import type { Verdict } from "../../../worker/core/report/messages/index.ts";
import type { Progress } from "../../shared/grading/job.ts";
import { type Status, statusOfReport, toneOf } from "../../shared/result.tsx";
import { errorPlaceIn } from "../editor/program-editor.tsx";
import { LiveMove } from "../game/moves.tsx";
import { isStale, type JobState } from "../use-job.ts";
import { type HandedIn, LANGUAGES } from "../work.ts";

type AnyJobState = JobState<Graded | Tried>;

const TRIAL_WORDS: Partial<Record<Verdict, string>> = {
  accepted: "Right",
  "presentation-error": "The right tiles, but not in the exact format",
  "wrong-answer": "Not right",
};

/** What the program last said of an error, or of where it was when its time ran out. */
export function logOf({ progress, result }: AnyJobState): string | undefined {
  if (progress) return progress.step === "running" ? progress.overtimeLog : undefined;
  return result && ("report" in result ? result.report.log : "log" in result ? result.log : undefined);
}

function statusOfProgress(progress: Progress, { language, program, project }: HandedIn): Status {
  const engine = project ? "the grader" : LANGUAGES[language];
  if (progress.step === "playing") return { lead: "Running…", rest: "Your game is being played." };
  if (progress.step === "downloading") return { lead: `Downloading ${engine}…`, rest: "This happens only once." };
  if (progress.step === "starting") return { lead: `Starting ${engine}…` };
  const line = errorPlaceIn(progress.overtimeLog ?? "", program.lines)?.line;
  return { lead: "Running…", rest: line ? `The time ran out at line ${line}. Does that loop ever end?` : undefined };
}

function statusOfResult(result: NonNullable<AnyJobState["result"]>): Status {
  if ("failure" in result) return { tone: "bad", lead: "It was not run", rest: result.failure };
  if ("reason" in result) return { tone: "warn", lead: "Not graded", rest: sentence(result.reason) };
  if ("verdict" in result) {
    const { verdict, remarks } = result;
    return { tone: toneOf(verdict), lead: TRIAL_WORDS[verdict] ?? VERDICT_WORDS[verdict], rest: remarks.join(" ") };
  }
  return statusOfReport(result.report);
}

export function statusOf(state: AnyJobState, work: HandedIn): Status {
  if (state.progress) return statusOfProgress(state.progress, state.work);
  return state.result ? { ...statusOfResult(state.result), isStale: isStale(state, work) } : { lead: "Stopped" };
}

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

/** Apart from the status, so that a screen reader does not read out every number. */
export function ProgressBar({ progress }: { progress: Progress }) {
  if (progress.step === "playing") return <LiveMove {...progress} />;
  const isDownloading = progress.step === "downloading";
  return (
    <p class="bar soft">
      <progress
        key={isDownloading}
        class="grow"
        aria-label="Progress"
        {...(isDownloading && { value: progress.bytes, max: progress.total })}
      />
      {isDownloading && `${megabytes(progress.bytes)} of ${megabytes(progress.total)} MB`}
      {progress.step === "running" && `Run ${progress.runs}`}
    </p>
  );
}
