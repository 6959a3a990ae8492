import {
  decidingTally,
  failedSecondCheck,
  scoreInWords,
  tallyInWords,
  VERDICT_WORDS,
} from "../../../worker/core/report/index.ts";
import type { Verdict } from "../../../worker/core/report/messages/index.ts";
import type { Progress } from "../../shared/grading/client.ts";
import type { JobState } from "../use-job.ts";
import { LANGUAGES } from "../work.ts";

export interface Words {
  tone?: string;
  lead: string;
  rest?: string;
}

const TRIAL_WORDS: Partial<Record<Verdict, string>> = {
  accepted: "Right",
  "presentation-error": "The right tiles, but not in the exact format",
  "wrong-answer": "Not right",
};

const toneOf = (verdict: Verdict) =>
  verdict === "accepted" ? "good" : verdict === "presentation-error" ? "warn" : "bad";

export function wordsFor({ work, progress, result }: JobState): Words {
  const language = LANGUAGES[work.language];
  if (progress?.step === "downloading") return { lead: `Downloading ${language}…`, rest: "This happens only once." };
  if (progress) return { lead: progress.step === "starting" ? `Starting ${language}…` : "Running…" };
  if (!result) return { lead: "Stopped" };
  if (result.kind === "failed") return { tone: "bad", lead: "It was not run", rest: result.problem };
  if (result.kind === "tried") {
    const { verdict, remarks } = result.trial;
    return { tone: toneOf(verdict), lead: TRIAL_WORDS[verdict] ?? VERDICT_WORDS[verdict], rest: remarks.join(" ") };
  }
  const { report } = result;
  const place = failedSecondCheck(report) ? " in the second check" : "";
  const rest = `${tallyInWords(decidingTally(report))}${place}.${scoreInWords(report)}`;
  return { tone: toneOf(report.verdict), lead: VERDICT_WORDS[report.verdict], rest };
}

export const StatusWords = ({ words: { tone, lead, rest }, isStale }: { words: Words; isStale: boolean }) => (
  <>
    <strong class={isStale ? undefined : tone}>{lead}</strong> <span>{rest}</span>{" "}
    {isStale && <span class="stale-mark">Stale: edited since</span>}
  </>
);

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

/** Apart from the status, so that a screen reader does not read out every number. */
export function ProgressBar({ progress }: { progress: Progress }) {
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

/** Lines that keep their shape, and scroll if they must. */
export const Printout = ({ label, text }: { label: string; text: string }) => (
  <figure class="printout">
    <figcaption class="soft">{label}</figcaption>
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can reach. */}
    {text && <pre tabIndex={0}>{text}</pre>}
  </figure>
);
