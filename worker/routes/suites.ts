import * as v from "valibot";
import { listSuites, SUITE_NAMES, SUITES, suiteList } from "../core/grade/index.ts";
import { drawSeed, joinBytes, listOf, quote } from "../core/puzzle/index.ts";
import { choice, readQuery, seed } from "../http/fields.ts";
import { MEMORY_FOR } from "../http/limits.ts";
import { Problem } from "../http/problem.ts";
import { suitesResult } from "../http/responses.ts";
import { type Route, TEXT } from "../http/route.ts";

export const getSuites: Route = {
  method: "GET",
  path: "/suites",
  id: "listSuites",
  summary: "List the suites",
  gives: { "application/json": suitesResult },
  handle: (context) => context.json({ suites: listSuites() }),
};

const fields = v.strictObject({ seed });
/** A suite of more cases takes a share of the memory. */
const MAX_SMALL_SUITE = 1000;

export const getSuite: Route = {
  method: "GET",
  path: "/suites/{name}",
  id: "getSuite",
  summary: "A suite's cases",
  description: "With no seed, a fresh one is drawn.",
  parameters: { name: choice(SUITE_NAMES, "The suite") },
  fields,
  example: { name: "sample", seed: "a1" },
  gives: { "text/plain": v.string() },
  headers: {
    "Slide2048-Seed": "The seed, percent-encoded",
    "Slide2048-Suite-Version": "The suite's version",
  },
  problems: [404, 503],
  async handle({ req }, { share }) {
    const asked = req.param("name") ?? "";
    const name = SUITE_NAMES.find((known) => known === asked);
    if (!name) throw new Problem(404, `There is no suite ${quote(asked)}; use ${listOf(SUITE_NAMES, "or")}.`);
    const given = readQuery(req.raw, fields).seed;
    const used = given ?? drawSeed(crypto);
    const headers = {
      "Content-Type": TEXT,
      "Cache-Control": given === undefined ? "no-store" : "public, max-age=86400",
      "Slide2048-Seed": encodeURIComponent(used),
      "Slide2048-Suite-Version": String(SUITES[name].version),
    };
    const { count } = SUITES[name];
    const isSmall = count <= MAX_SMALL_SUITE;
    if (!isSmall) await share.grow(count * MEMORY_FOR.caseOfASuite);
    const pieces = suiteList(name, used).textPieces();
    return new Response(isSmall ? joinBytes(pieces) : share.send(pieces), { headers });
  },
};
