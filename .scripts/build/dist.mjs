// Writing into dist/. A running `npm start` dies if a folder vanishes, so files are replaced one at a time.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const CACHE = "node_modules/.cache/slide2048";

const namesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();

/** A folder's files, as pairs of a name and its bytes. */
export const filesIn = (folder) => namesIn(folder).map((name) => [name, readFileSync(join(folder, name))]);

/** A file that is already right is left alone, so that nothing reloads for it. */
export function writeFile(path, content) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Leaves the folder with these files and no others. */
export function writeFolder(folder, files) {
  for (const [name, content] of files) writeFile(join(folder, name), content);
  const wanted = new Set(files.map(([name]) => name));
  for (const name of namesIn(folder)) if (!wanted.has(name)) rmSync(join(folder, name));
}

export const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

/** The bytes that a slow step makes from these inputs. It runs only when one of them has changed. */
export async function cached(inputs, make) {
  const path = join(CACHE, sha256(...inputs));
  if (!existsSync(path)) writeFile(path, await make());
  return readFileSync(path);
}

/** As in Vite, an import that ends in "?raw" gives the file's text. */
export const RAW_TEXT = {
  name: "raw-text",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.(js|py)$/ }, ({ path, suffix }) =>
      suffix === "?raw" ? { contents: readFileSync(path), loader: "text" } : undefined,
    ),
};
