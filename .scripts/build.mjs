// Builds dist/, or only the parts that are named: `npm run build -- cli`. All is bundled, so the package has no dependencies.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { filesIn, RAW_TEXT, writeFile, writeFolder } from "./build/dist.mjs";
import { compileKernel } from "./build/kernel.mjs";
import { LICENCES_FILE, licencesOf } from "./build/licences.mjs";
import { buildPages } from "./build/pages.mjs";
import { compileSandbox, QUICKJS } from "./build/sandbox.mjs";

const FOR_NODE = { platform: "node", target: "node20" };

const GRADER = {
  ...FOR_NODE,
  entryPoints: ["cli/gradescope/grader.ts"],
  outExtension: { ".js": ".mjs" },
};

/** Each is a bundle, so that a command loads only its own code, and an archive's library only for an archive. */
const COMMAND_PARTS = [
  "main.ts",
  "command-line.ts",
  "server.ts",
  "../worker/core/files/zip.ts",
  "../worker/core/files/tar.ts",
]
  .concat(readdirSync("cli/commands").map((name) => `commands/${name}`))
  .map((name) => resolve("cli", name));

const KEEP_PARTS_APART = {
  name: "keep-parts-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) =>
      kind !== "entry-point" && COMMAND_PARTS.includes(resolve(resolveDir, path))
        ? { path: `./${basename(path, ".ts")}.js`, external: true }
        : undefined,
    ),
};

/** CommonJS, because Node starts it sooner than modules. */
const COMMAND = {
  ...FOR_NODE,
  entryPoints: COMMAND_PARTS,
  entryNames: "[name]",
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename);' },
  plugins: [RAW_TEXT, KEEP_PARTS_APART],
};

/** Returns the files that went into the bundle. */
async function bundle(outdir, options, otherFiles = []) {
  const common = { outdir, bundle: true, format: "esm", metafile: true, write: false, plugins: [RAW_TEXT] };
  const { outputFiles, metafile } = await build({ ...common, ...options });
  writeFolder(outdir, [...outputFiles.map(({ path, contents }) => [basename(path), contents]), ...otherFiles]);
  return Object.keys(metafile.inputs);
}

async function buildCommand() {
  const command = await bundle("dist/cli", COMMAND, [["package.json", '{ "type": "commonjs" }\n']]);
  chmodSync("dist/cli/main.js", 0o755);
  const autograder = await bundle("dist/gradescope", GRADER, filesIn("cli/gradescope/files"));
  writeFile(`dist/${LICENCES_FILE}`, licencesOf([...command, ...autograder, QUICKJS]));
}

async function buildLibrary() {
  await bundle("dist/library", { entryPoints: ["worker/core/index.ts"] });
  const types = mkdtempSync(join(tmpdir(), "slide2048-types-"));
  const tsc = ["node_modules/typescript/bin/tsc", "--project", ".scripts/tsconfig.library.json", "--outDir", types];
  try {
    execFileSync(process.execPath, tsc, { stdio: "inherit" });
    writeFolder("dist/types", filesIn(types));
  } finally {
    rmSync(types, { recursive: true });
  }
}

const PARTS = { cli: buildCommand, library: buildLibrary, web: buildPages };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => name !== "wasm" && !(name in PARTS));
if (unknown) throw new Error(`There is no part called ${unknown}; choose from wasm, ${Object.keys(PARTS).join(", ")}.`);

// Every part needs the WebAssembly.
writeFolder("dist/wasm", [
  ["kernel.wasm", await compileKernel()],
  ["sandbox.wasm", await compileSandbox()],
]);
await Promise.all(names.map((name) => PARTS[name]?.()));
