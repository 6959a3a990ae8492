import { afterEach, expect, test, vi } from "vitest";
import { lackOfPython } from "../../../web/shared/grading/host.ts";
import { Watchdog, WorkClock } from "../../../web/shared/grading/python/work-clock.ts";

test.each([
  ["for at in xrange(4): pass", "NameError: name 'xrange' is not defined", /Python 2/],
  ["text = `4`", "SyntaxError: invalid syntax", /Python 2/],
  ["```python\nprint(4)\n```", "SyntaxError: invalid syntax", /^$/],
  ["thread.start()", "RuntimeError: can't start new thread", /threads/],
  ["Pool()", "ModuleNotFoundError: No module named '_multiprocessing'", /processes/],
  ["import pygame", "ModuleNotFoundError: No module named 'pygame'", /pygame is not here/],
  ["import sys, numpy as np", "TypeError: not iterable", /numpy is not here/],
  ["# import numpy\n{}[3]", "KeyError: 3", /^$/],
])("%j with %s lacks %s", (source, log, message) =>
  expect(lackOfPython([source], { log, fault: { kind: "exit", status: 1 } }) ?? "").toMatch(message),
);

/** A clock for a thread that works in slices of 2 ms, and waits between them. */
function pretendWaits(waitMs) {
  let now = 0;
  let readings = 0;
  vi.spyOn(performance, "now").mockImplementation(() => {
    now += ++readings % 128 === 0 ? waitMs + 1 / 64 : 1 / 64;
    return now;
  });
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test.each([0, 6, 7000])("waits of %i ms are not counted as work", (waitMs) => {
  pretendWaits(waitMs);
  const clock = new WorkClock();
  for (let reading = 0; reading < 6400; reading++) clock.read();
  expect(clock.worked).toBeGreaterThan(98);
  expect(clock.worked).toBeLessThanOrEqual(100);
});

test("the watchdog waits four times as long for a thread that gets a quarter of a core", () => {
  const secondsUntilOvertime = (waitMs) => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    pretendWaits(waitMs);
    const onOvertime = vi.fn();
    const watchdog = new Watchdog(10_000, onOvertime);
    let seconds = 0;
    for (; onOvertime.mock.calls.length === 0; seconds++) vi.advanceTimersByTime(1000);
    watchdog.stop();
    return seconds;
  };
  expect(secondsUntilOvertime(0)).toBe(11);
  expect(secondsUntilOvertime(6)).toBeGreaterThanOrEqual(38);
});
