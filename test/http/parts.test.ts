// The parts of the API that need no server.
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { urlEncodedFields } from "../../worker/http/form.ts";
import { clientAt } from "../../worker/http/guard.ts";
import { BUDGET_BYTES, MemoryBudget } from "../../worker/http/memory.ts";

test("a URL-encoded form reads as URLSearchParams reads it", () => {
  const piece = fc.constantFrom("a", "=", "&", "+", "%", "%2", "%7C", "%0a", "%C3%A9", "%zz", "|");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const bytes = Buffer.from(pieces.join(""));
      const fields = Array.from(urlEncodedFields(bytes), ([name, value]) => [name, value.toString()]);
      expect(fields).toEqual([...new URLSearchParams(pieces.join(""))]);
    }),
  );
});

test.each([
  ["2001:db8:0:1::1", "2001:DB8::1:ffff:ffff:ffff:ffff", true],
  ["2001:db8:0:1::1", "2001:db8:0:2::1", false],
  ["::ffff:192.0.2.1", "192.0.2.1", true],
  ["::ffff:192.0.2.1", "::ffff:192.0.2.2", false],
  ["fe80::1%eth0", "fe80::2", true],
])("%s and %s are one client: %s", (a, b, isOne) => expect(clientAt(a) === clientAt(b)).toBe(isOne));

function fullBudget() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const budget = new MemoryBudget();
  const [holder, onLost] = [budget.share(), vi.fn()];
  holder.grow(10 * BUDGET_BYTES);
  holder.whenLost(onLost);
  return { budget, holder, onLost };
}

test("the share of a request that vanished, with its timers, is taken by the next", async () => {
  const { budget } = fullBudget();
  vi.clearAllTimers();
  const next = budget.share().grow(1);
  await vi.advanceTimersByTimeAsync(3200);
  await expect(next).resolves.toBeUndefined();
});

test("a slow request keeps its share until another needs it", async () => {
  const { budget, holder, onLost } = fullBudget();
  setInterval(() => holder.moved(50_000), 1000);
  await vi.advanceTimersByTimeAsync(120_000);
  expect(onLost).not.toHaveBeenCalled();
  budget.share().grow(1);
  await vi.advanceTimersByTimeAsync(3200);
  expect(onLost).toHaveBeenCalledWith(expect.objectContaining({ status: 503 }));
});

test.each([
  [1, true],
  [2400, true],
  [2600, false],
])("%i bytes every 10 ms lose the share to a request that waits: %s", async (bytes, isLost) => {
  const { budget, holder, onLost } = fullBudget();
  holder.moved(30_000_000);
  setInterval(() => holder.moved(bytes), 10);
  const next = budget
    .share()
    .grow(1)
    .then(
      () => 200,
      ({ status }) => status,
    );
  await vi.advanceTimersByTimeAsync(5200);
  expect([await next, onLost.mock.calls.length]).toEqual(isLost ? [200, 1] : [503, 0]);
});

test("a response does not lose its share for the time that it took to compute", async () => {
  const { budget, holder } = fullBudget();
  const waitedMeanwhile = budget
    .share()
    .grow(1)
    .catch(({ status }) => status);
  await vi.advanceTimersByTimeAsync(2900);
  const body = holder.send([Uint8Array.of(1), Uint8Array.of(2)]);
  // Cloudflare's clock catches up only now.
  vi.setSystemTime(Date.now() + 20_000);
  await vi.advanceTimersByTimeAsync(2300);
  expect([await waitedMeanwhile, ...new Uint8Array(await new Response(body).arrayBuffer())]).toEqual([503, 1, 2]);
});

test("a request that has stopped ends after a minute, even alone", async () => {
  const { onLost } = fullBudget();
  await vi.advanceTimersByTimeAsync(64_000);
  expect([onLost.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
});
