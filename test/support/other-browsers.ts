// Firefox and WebKit, as Debian builds them, behind one small interface. Chromium has it too, for a test of all three.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, vi } from "vitest";
import { WebSocket } from "ws";
import { CHROMIUM, launchBrowser } from "./browser.mjs";
import { has } from "./tools.mjs";

const FIREFOX = has("firefox-esr") ?? has("firefox");
const WEBKIT = has("WebKitWebDriver") && has("Xvfb");
/** Longer than the 5 minutes after which the page itself ends a game, so that no wait runs out first. */
const PATIENCE = { timeout: 330_000, interval: 100 };
/** The processes to end, also if a browser does not come up. */
const started = [];

async function driveChromium() {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  return { goto: (url) => page.goto(url), evaluate: (script) => page.evaluate(script), close: () => browser.close() };
}

/** Playwright drives only its own builds of the other two. Firefox speaks WebDriver BiDi. */
async function driveFirefox() {
  const profile = mkdtempSync(join(tmpdir(), "slide2048-firefox-"));
  // With no names to look up, it cannot call home.
  writeFileSync(join(profile, "user.js"), 'user_pref("network.dns.disabled", true);');
  const options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const firefox = spawn(FIREFOX, options, { env: { ...process.env, HOME: profile }, stdio: "ignore" });
  const exited = once(firefox, "exit").then(() => rmSync(profile, { recursive: true, force: true, maxRetries: 9 }));
  started.push(firefox);
  const addressFile = join(profile, "WebDriverBiDiServer.json");
  const { ws_port } = await vi.waitFor(() => JSON.parse(readFileSync(addressFile, "utf8")), PATIENCE);
  const socket = new WebSocket(`ws://127.0.0.1:${ws_port}/session`);
  await once(socket, "open");
  socket.on("message", (json) => socket.emit(`reply ${JSON.parse(json).id}`, JSON.parse(json)));
  let id = 0;
  async function ask(method, params) {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    const [{ result, message }] = await once(socket, `reply ${id}`);
    if (!result || result.exceptionDetails) throw new Error(message ?? result.exceptionDetails.text);
    return result;
  }
  await ask("session.new", { capabilities: {} });
  const { context } = await ask("browsingContext.create", { type: "tab" });
  return {
    goto: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(script) {
      const expression = `Promise.resolve(${script}).then((value) => JSON.stringify(value ?? null))`;
      const { result } = await ask("script.evaluate", { expression, target: { context }, awaitPromise: true });
      return JSON.parse(result.value);
    },
    close: () => firefox.kill() && exited,
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKit speaks the older WebDriver, and needs a screen. */
async function driveWebKit() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  started.push(screen);
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${Number(display)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  started.push(spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" }));
  async function ask(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await vi.waitFor(() => ask("GET", "/status"), PATIENCE);
  const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE.timeout } } };
  const session = `/session/${(await ask("POST", "/session", { capabilities })).sessionId}`;
  return {
    goto: (url) => ask("POST", `${session}/url`, { url }),
    evaluate: (script) => ask("POST", `${session}/execute/sync`, { script: `return ${script}`, args: [] }),
    close: () => ask("DELETE", session),
  };
}

const BROWSERS = {
  Chromium: CHROMIUM && driveChromium,
  Firefox: FIREFOX && driveFirefox,
  WebKit: WEBKIT && driveWebKit,
};

/** These run in the page. An action gives false while its target is not there. */
const IN_PAGE = {
  click: (name) => {
    const button = [...document.querySelectorAll("button, summary")].find((one) =>
      one.textContent.trim().startsWith(name),
    );
    button?.click();
    return button !== undefined && !button.disabled;
  },
  paste: (label, text) => {
    const editor = [...document.querySelectorAll(".editor-text")]
      .map(({ shadowRoot }) => shadowRoot?.querySelector(`[aria-label="${label}"]`))
      .find(Boolean);
    const clipboardData = { getData: (type) => (type === "text/plain" ? text : ""), files: [] };
    editor?.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true }));
    const event = new Event("paste", { bubbles: true, cancelable: true });
    editor?.dispatchEvent(Object.assign(event, { clipboardData }));
    return editor !== undefined;
  },
  text: (selector) => {
    const element = document.querySelector(selector);
    // An editor's text is in a shadow root.
    return (element?.shadowRoot ?? element)?.textContent ?? "";
  },
  pick: (index, name, base64) => {
    const input = document.querySelectorAll("input[type=file]")[index];
    if (!input) return false;
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    input.files = transfer.files;
    return input.dispatchEvent(new Event("change", { bubbles: true }));
  },
};

function useTab(start) {
  let driver;
  beforeAll(async () => {
    driver = await start();
  });
  afterAll(async () => {
    await driver?.close().catch(() => {});
    for (const child of started.splice(0)) child.kill();
  });
  const url = inject("siteUrl");
  const evaluate = (act, ...args) => driver.evaluate(`(${act})(...${JSON.stringify(args)})`);
  const until = (act, ...args) => expect.poll(() => evaluate(act, ...args), PATIENCE).toBe(true);
  return {
    url,
    /** Runs a function in the page, with arguments and a result that JSON can hold. */
    evaluate,
    /** A new load, even of a link to the same page. The tab's storage stays. */
    async open(path, origin = url) {
      await driver.goto("about:blank");
      await driver.goto(origin + path);
    },
    /** The first button whose text starts so. */
    click: (name) => until(IN_PAGE.click, name),
    /** In place of the editor's whole text. */
    paste: (label, text) => until(IN_PAGE.paste, label, text),
    /** Gives a file to the page's first, second or third file input. */
    pick: (index, name, content) => until(IN_PAGE.pick, index, name, Buffer.from(content).toString("base64")),
    /** For a matcher, which is tried until it holds: `await tab.text("[role=status]").toMatch(/Accepted/)`. */
    text: (selector = "main") => expect.poll(() => evaluate(IN_PAGE.text, selector), PATIENCE),
  };
}

const inEach = (names) => (title, defineTests) => {
  for (const name of names)
    describe.runIf(BROWSERS[name])(`${title}, in ${name}`, { timeout: 2 * PATIENCE.timeout }, () =>
      defineTests(useTab(BROWSERS[name]), name),
    );
};

/** As `describe`, once for each browser. Its tests share one tab, which `defineTests` is given. */
export const inFirefoxAndWebKit = inEach(["Firefox", "WebKit"]);
export const inEveryBrowser = inEach(Object.keys(BROWSERS));
