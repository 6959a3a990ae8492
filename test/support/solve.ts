import { readFileSync } from "node:fs";
import { box, click, eventually, textOf } from "./page.ts";

const BUSY = /Downloading|Starting|Running|Stale|Not graded yet/;
/** Python starts in seconds, but on a crowded machine in many. */
const PATIENCE = { timeout: 90_000 };

export const editor = (page) => box(page, "Program");
export const choose = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });
export const program = (page) =>
  eventually(async () => (await editor(page).locator(".cm-line").allInnerTexts()).join("\n"));
export const main = (page) => textOf(page.getByRole("main"));

export const openFile = (page, name, text) =>
  page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** The editor draws only the lines in view, and `fill` would replace only those. */
export async function write(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function settled(region) {
  await region.filter({ hasNotText: BUSY }).waitFor(PATIENCE);
  return region.innerText();
}

/** The status once the grading has ended. */
export async function gradeInPage(page, source) {
  if (source !== undefined) await write(page, source);
  await click(page, "Grade");
  return settled(page.getByRole("status"));
}

/** All that "Try one case" shows once the run has ended. */
export async function tryInPage(page, source) {
  if (source !== undefined) await write(page, source);
  if (await box(page, "Your own case").isHidden()) await click(page, "Try one case");
  await box(page, "Your own case").press("Enter");
  return settled(page.getByRole("region", { name: "Try one case" }));
}

export async function downloadedReport(page) {
  await click(page, "Download report");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "JSON")]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

export const setTimeLimit = (page, timeLimit) =>
  page.evaluate((change) => void Object.assign(window, change), { timeLimit });

/** For the page's first script. It lets `setTimeLimit` replace the five seconds that a job is given. */
export function allowOtherTimeLimit() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    postMessage.call(this, message.files ? { ...message, timeLimit: window.timeLimit } : message);
  };
}
