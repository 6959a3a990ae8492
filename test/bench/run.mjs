// Usage: npm run bench [-- SECTION...]
import { cpus } from "node:os";
import { bundleWorker } from "../support/worker.mjs";

const SECTIONS = [
  "command",
  "api",
  "load",
  "free-plan",
  "judge",
  "verify-memory",
  "page",
  "games",
  "class",
  "class-page",
  "mutation",
  "sandbox",
  "python-games",
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : SECTIONS;
const unknown = chosen.find((name) => !SECTIONS.includes(name));
if (unknown) throw new Error(`There is no section ${unknown}; use ${SECTIONS.join(", ")}.`);

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
bundleWorker();
for (const name of chosen) {
  console.log(`\n# ${name}`);
  await (await import(`./${name}.mjs`)).default();
}
