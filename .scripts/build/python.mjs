// Python for the student's page: Pyodide's files, as assets that the page fetches when Python is first needed.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { build } from "esbuild";
import { RAW_TEXT, sha256 } from "./dist.mjs";

const MODULE = "virtual:python-files";
export const PYODIDE = "node_modules/pyodide/pyodide.asm.wasm";

/** One file, since its worker can fetch nothing. */
async function bundleGuest() {
  const { outputFiles } = await build({
    entryPoints: ["web/shared/grading/python/guest.ts"],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
    plugins: [RAW_TEXT],
    // Pyodide imports these only on Node.
    external: ["node:*", "ws"],
  });
  return outputFiles[0].contents;
}

async function pythonFiles() {
  const contents = {
    "script.js": await bundleGuest(),
    "wasm.wasm": readFileSync(PYODIDE),
    "library.zip": readFileSync("node_modules/pyodide/python_stdlib.zip"),
  };
  return Object.entries(contents).map(([name, source]) => {
    const [role] = name.split(".");
    return { role, source, fileName: `assets/python-${sha256(source).slice(0, 8)}${extname(name)}` };
  });
}

/** A Vite plugin. The virtual module gives each file's address and size. */
export function python() {
  let files = [];
  return {
    name: "python",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      files = await pythonFiles();
      const entries = files.map(({ role, fileName, source }) => [role, { url: `/${fileName}`, bytes: source.length }]);
      return `export default ${JSON.stringify(Object.fromEntries(entries))}`;
    },
    generateBundle() {
      for (const { fileName, source } of files) this.emitFile({ type: "asset", fileName, source });
    },
    configureServer({ middlewares }) {
      middlewares.use(({ url }, response, next) => {
        const file = files.find(({ fileName }) => url === `/${fileName}`);
        if (file) return response.end(file.source);
        // As in public/_headers, but here the grader's modules are not bundled, and come from the server.
        if (url.startsWith("/shared/grading/grader.ts"))
          response.setHeader(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' data:; worker-src 'self' data:",
          );
        return next();
      });
    },
  };
}
