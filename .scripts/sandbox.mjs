// Makes dist/wasm/sandbox.wasm from the npm package's QuickJS: adds the fuel meter, and embeds the stand-in for Node.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { build } from "esbuild";

const PACKAGE = "node_modules/@jitl/quickjs-wasmfile-release-sync/dist";

/** The package's names are minified. These are the pinned version's; the exports' are read from its loader. */
const IMPORTS = {
  a: "memory",
  b: "assertFailed",
  h: "loadModule",
  k: "growMemory",
  m: "localTime",
  p: "now",
  q: "abort",
  s: "callHost",
};
const CONSTRUCTORS = "u";
/** Where a JSRuntime keeps its promise rejection tracker, which the package has no function to set. */
const TRACKER_OFFSET = 160;
/** For the start function, which runs before the host can set any. */
const FUEL_TO_START = 100_000;

const charge = (units) => `
  (global.set $fuel (i32.sub (global.get $fuel) ${units}))
  (if (i32.lt_s (global.get $fuel) (i32.const 0)) (then (unreachable)))`;

/** One instruction can fill or copy megabytes, so these pay a unit for every 16 bytes. */
const bulk = (name) => `
  (func $${name} (param i32 i32 i32) ${charge("(i32.shr_u (local.get 2) (i32.const 4))")}
    (memory.${name} (local.get 0) (local.get 1) (local.get 2)))`;

function meter(text) {
  const loader = readFileSync(`${PACKAGE}/emscripten-module.cloudflare.cjs`, "utf8");
  const exported = [...loader.matchAll(/\._(?:QTS_)?(\w+)=\s*b\.([\w$]+)/g)].map(([, name, short]) => [short, name]);
  const exports = new Map([...exported, [CONSTRUCTORS, "initialize"]]);
  return (
    text
      .replace(/^ \(func .*\n(?: {2}\(local .*\n)*|^ *\(loop .*\n/gm, (head) => head + charge("(i32.const 1)"))
      .replace(/\(memory\.(copy|fill)\b/g, (_, name) => `(call $${name}`)
      // QuickJS then asks the host for every step of its heap, so the host knows how much to wipe.
      .replace("(memory.size)", "(i32.const 0)")
      .replace(/\(import "a" "(\w+)"/g, (_, short) => `(import "host" "${IMPORTS[short] ?? short}"`)
      .replace(/\(export "([\w$]+)"/g, (_, short) => `(export "${exports.get(short) ?? short}"`)
      .replace(
        /^ \(import /m,
        (first) => `(import "host" "onRejection" (func $onRejection (param i32 i64 i64 i32 i32)))\n${first}`,
      )
      .replace(
        /^ \(table \$0 (\d+) funcref\)/m,
        (_, size) => `
        (table $0 ${Number(size) + 1} funcref)
        (elem $tracker (i32.const ${size}) $onRejection)
        (func $track (export "trackRejections") (param i32) (i32.store offset=${TRACKER_OFFSET} (local.get 0) (i32.const ${size})))
        (global $fuel (export "fuel") (mut i32) (i32.const ${FUEL_TO_START}))
        ${bulk("copy")} ${bulk("fill")}`,
      )
  );
}

/** Every run makes an instance, and every export of it is garbage that lingers. */
function dropUnusedExports(module) {
  const used = new Set(readFileSync("worker/sandbox/quickjs.ts", "utf8").match(/(?<=\bwasm\.)\w+/g));
  for (let at = module.getNumExports() - 1; at >= 0; at--) {
    const { name } = binaryen.getExportInfo(module.getExportByIndex(at));
    if (!used.has(name)) module.removeExport(name);
  }
}

async function bundleGuest() {
  const { outputFiles } = await build({
    entryPoints: ["worker/sandbox/guest/main.ts"],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    banner: { js: "(host) => {" },
    footer: { js: "}" },
  });
  return outputFiles[0].contents;
}

export async function buildSandbox() {
  const { MutableGlobals, NontrappingFPToInt, BulkMemory, BulkMemoryOpt, SignExt } = binaryen.Features;
  const features = MutableGlobals | NontrappingFPToInt | BulkMemory | BulkMemoryOpt | SignExt;
  const original = binaryen.readBinary(readFileSync(`${PACKAGE}/emscripten-module.wasm`));
  const metered = binaryen.parseText(meter(original.emitText()));
  metered.setFeatures(features);
  dropUnusedExports(metered);
  if (!metered.validate()) throw new Error("The metered QuickJS is not valid WebAssembly.");
  metered.addCustomSection("guest", await bundleGuest());
  mkdirSync("dist/wasm", { recursive: true });
  writeFileSync("dist/wasm/sandbox.wasm", metered.emitBinary());
  return [PACKAGE];
}
