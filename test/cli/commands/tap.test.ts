import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { formatReport } from "../../../worker/core/index.ts";
import { scratch } from "../../support/command.ts";
import { failingChecksIn, REPORTS } from "../../support/reports.ts";
import { has } from "../../support/tools.mjs";

test.runIf(has("prove")).each(Object.entries(REPORTS))("the %s report as TAP is read by prove", (_, report) => {
  const failing = failingChecksIn(report);
  const cwd = scratch({ "report.tap": formatReport(report, "tap") });
  const { status, stdout } = spawnSync("prove", ["--exec", "cat", "report.tap"], { cwd, encoding: "utf8" });
  expect(status === 0).toBe(failing === 0);
  expect(stdout).toMatch(failing ? `Failed ${failing}/${report.rules.length + 1} subtests` : "All tests successful");
  expect(stdout).not.toMatch(/Parse errors|Bailout/);
});
