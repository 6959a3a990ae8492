import * as v from "valibot";
import { listSuites, makeSuite, SUITE_NAMES, SUITES } from "../../core/judge/suites/suites.ts";
import { drawSeed } from "../../core/puzzle/random.ts";
import { listOf, quote } from "../../core/puzzle/text.ts";
import { readQuery, seed } from "../fields.ts";
import { Problem } from "../problem.ts";
import { suiteList } from "../responses.ts";
import { type Route, TEXT } from "../route.ts";

export const getSuites: Route = {
  method: "GET",
  path: "/suites",
  id: "listSuites",
  summary: "List the suites",
  gives: { "application/json": suiteList },
  handle: (context) => context.json({ suites: listSuites() }),
};

const fields = v.strictObject({ seed });

export const getSuite: Route = {
  method: "GET",
  path: "/suites/{name}",
  id: "getSuite",
  summary: "A suite's cases",
  description: "With no seed, a fresh one is drawn. The `Slide2048-Seed` header has it, percent-encoded.",
  fields,
  gives: { "text/plain": v.string() },
  problems: [404],
  handle({ req }) {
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
    return new Response(makeSuite(name, used), { headers });
  },
};
