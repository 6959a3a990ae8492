import { readdirSync } from "node:fs";
import { buildSync } from "esbuild";
import { filesIn, writeFolder } from "./dist.mjs";
import { LICENCES_FILE, licencesOf } from "./licences.mjs";
import { PYODIDE, python } from "./python.mjs";
import { QUICKJS } from "./sandbox.mjs";

const INJECTED = "virtual:injected-script";

/** A Vite plugin. The virtual module gives the script that plays a web game, as one text: its frame can load nothing. */
const injectedScript = () => ({
  name: "injected-script",
  resolveId: (id) => (id === INJECTED ? `\0${INJECTED}` : undefined),
  load(id) {
    if (id !== `\0${INJECTED}`) return undefined;
    const entryPoints = ["web/shared/grading/web-game/injected/main.ts"];
    const { outputFiles } = buildSync({ entryPoints, bundle: true, minify: true, write: false });
    return `export default ${JSON.stringify(outputFiles[0].text)}`;
  },
});

/** Shared with `npm run dev`. */
export const VITE_CONFIG = {
  root: "web",
  configFile: false,
  plugins: [python(), injectedScript()],
  worker: { format: "es" },
};

/** Each page is built alone. A shared file would bring every page the parts of CodeMirror that only one uses. */
async function buildPage(page, bundled) {
  const { build } = await import("vite");
  const listModules = () => ({
    name: "list-modules",
    renderChunk: (_, { moduleIds }) => void bundled.push(...moduleIds),
  });
  const { output } = await build({
    ...VITE_CONFIG,
    logLevel: "warn",
    plugins: [...VITE_CONFIG.plugins, listModules()],
    worker: { ...VITE_CONFIG.worker, plugins: () => [listModules()] },
    build: {
      write: false,
      // The Content-Security-Policy allows no data: URLs.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: `web/${page}`,
        checks: { bundlerTimings: false },
        // Lezer does not say so itself, and so would stay in a page that parses no code.
        treeshake: { moduleSideEffects: [{ test: /@lezer/, sideEffects: false }] },
      },
    },
  });
  return output.map(({ fileName, code, source }) => [fileName, code ?? source]);
}

export async function buildPages() {
  const bundled = [QUICKJS, PYODIDE];
  const pages = readdirSync("web").filter((file) => file.endsWith(".html"));
  const built = await Promise.all(pages.map((page) => buildPage(page, bundled)));
  writeFolder("dist/web", [...built.flat(), ...filesIn("web/public"), [LICENCES_FILE, licencesOf(bundled)]]);
}
