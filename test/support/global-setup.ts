import { CHROMIUM } from "./browser.mjs";
import { bundleWorker } from "./worker.mjs";

export default function setup() {
  bundleWorker();
  return () => {
    if (!CHROMIUM)
      console.warn(
        "\nChromium was not found, so the browser tests did NOT run. Install it, or set CHROMIUM to its path.",
      );
  };
}
