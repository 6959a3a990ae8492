// Builds dist/: the WebAssembly, the command, the library and the page. All is bundled, so the package has no dependencies.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { relative, sep } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "esbuild";
import { build as viteBuild } from "vite";
import { buildSandbox } from "./sandbox.mjs";

async function buildKernel() {
  const flags = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--use", "abort="];
  const files = ["worker/core/puzzle/kernel/kernel.as.ts", "--outFile", "dist/wasm/kernel.wasm"];
  const { error } = await asc.main([...files, ...flags], { stderr: process.stderr });
  if (error) throw error;
}

const FOR_NODE = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  metafile: true,
  // commander and yauzl are CommonJS, and require Node's modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
};

async function buildCommand() {
  const { metafile } = await build({ ...FOR_NODE, entryPoints: ["cli/main.ts"], outdir: "dist/cli", splitting: true });
  chmodSync("dist/cli/main.js", 0o755);
  return Object.keys(metafile.inputs);
}

async function buildAutograder() {
  await build({ ...FOR_NODE, entryPoints: ["cli/gradescope/grader.ts"], outfile: "dist/gradescope/grader.mjs" });
  cpSync("cli/gradescope/files", "dist/gradescope", { recursive: true });
}

async function buildLibrary() {
  await build({ entryPoints: ["worker/core/index.ts"], outdir: "dist/library", bundle: true, format: "esm" });
  const tsc = ["node_modules/typescript/bin/tsc", "--project", ".scripts/tsconfig.library.json"];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
}

async function buildPage() {
  const { output } = await viteBuild({
    root: "web",
    configFile: false,
    logLevel: "warn",
    worker: { format: "es" },
    build: {
      outDir: "../dist/web",
      emptyOutDir: false,
      // The Content-Security-Policy allows no data: URLs.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: readdirSync("web").flatMap((file) => (file.endsWith(".html") ? `web/${file}` : [])),
        checks: { bundlerTimings: false },
      },
    },
  });
  return output.flatMap((chunk) => chunk.moduleIds ?? []).map((file) => relative(".", file).replaceAll(sep, "/"));
}

function writeLicences(bundledFiles) {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const licences = [...new Set(folders)].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `# ${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences.join("\n"));
}

// Files are written over and the stale ones removed after, because a running `npm start` dies if dist/ vanishes.
mkdirSync("dist", { recursive: true });
writeFileSync("dist/started", "");
const started = statSync("dist/started").mtimeMs;
// The page imports it.
const sandboxFiles = await buildSandbox();
const [commandFiles, pageFiles] = await Promise.all([
  buildCommand(),
  buildPage(),
  buildKernel(),
  buildLibrary(),
  buildAutograder(),
]);
writeLicences([...commandFiles, ...pageFiles, ...sandboxFiles]);
for (const name of readdirSync("dist", { recursive: true })) {
  const stats = statSync(`dist/${name}`);
  if (stats.isFile() && stats.mtimeMs <= started) rmSync(`dist/${name}`);
}
