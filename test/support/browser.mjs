import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { has } from "./tools.mjs";

const ELSEWHERE = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
];

export const CHROMIUM =
  process.env.CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"].map(has).find(Boolean) ??
  ELSEWHERE.find(existsSync);

export const launchBrowser = () => chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
