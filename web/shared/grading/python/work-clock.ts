// A browser tells no worker its CPU time, and the clock also runs while a busy or sleeping computer leaves it waiting.

/** Firefox and Safari round the clock to 1 ms. A busy system makes a thread wait for 3 ms or more. */
const LONGEST_STEP_MS = 1.5;
const WATCH_EVERY_MS = 500;
const SAMPLE_MS = 20;

/** Counts a thread's own work. The thread reads it many times a millisecond, so a long gap is a wait, and is left out. */
export class WorkClock {
  worked = 0;
  private last = performance.now();

  read(): number {
    const now = performance.now();
    if (now - this.last <= LONGEST_STEP_MS) this.worked += now - this.last;
    this.last = now;
    return this.worked;
  }
}

/** How much of a core a thread gets just now: 1 on an idle computer, and 0.25 if four threads want each core. */
function shareOfCore(): number {
  const start = performance.now();
  const clock = new WorkClock();
  while (performance.now() - start < SAMPLE_MS) clock.read();
  return clock.worked / (performance.now() - start);
}

/**
 * Estimates the work of another thread, which may be inside one long call and read no clock. It counts its own turns,
 * so a computer that sleeps adds nothing.
 */
export class Watchdog {
  worked = 0;
  private readonly timer: ReturnType<typeof setInterval>;

  constructor(milliseconds: number, onOvertime: () => void) {
    this.timer = setInterval(() => {
      this.worked += WATCH_EVERY_MS * shareOfCore();
      if (this.worked > milliseconds) onOvertime();
    }, WATCH_EVERY_MS);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
