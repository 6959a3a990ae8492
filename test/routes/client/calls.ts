// A script's calls, as its author would write them. A test generates schema.d.ts beside it, compiles it and runs it.
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

export async function callEveryRoute(baseUrl: string, input: string, answer: string) {
  const api = createClient<paths>({ baseUrl, headers: { Accept: "application/json" } });
  const grid = [
    [2, 2],
    [0, 4],
  ];
  const slid = await api.POST("/api/v1/slide", { body: { cases: [{ direction: "LEFT", grid }] } });
  // @ts-expect-error: there is no such direction.
  const misspelt = await api.POST("/api/v1/slide", { body: { cases: [{ direction: "LEFTT", grid }], strict: false } });
  const one = await api.GET("/api/v1/slide", { params: { query: { case: input } } });
  const verified = await api.POST("/api/v1/verify", { body: { input, actual: answer } });
  const inWords = await api.POST("/api/v1/verify", {
    body: { input, actual: answer },
    params: { query: { format: "text" } },
    parseAs: "text",
  });
  const graded = await api.POST("/api/v1/grade", { body: { input, output: answer } });
  const cases = await api.GET("/api/v1/suites/{name}", { params: { path: { name: "sample" } }, parseAs: "text" });
  return {
    grid: slid.data?.results[0].grid,
    answer: one.data?.results[0].answer,
    misspelt: misspelt.error?.issues?.[0].path,
    verdict: verified.data?.verdict,
    score: graded.data?.score,
    text: inWords.data?.trim(),
    missed: (await api.POST("/api/v1/audit", { body: { input } })).data?.missed,
    suite: (await api.GET("/api/v1/suites")).data?.suites[0].name,
    cases: cases.data?.trim(),
    name: (await api.GET("/api/v1/health")).data?.name,
    openapi: (await api.GET("/api/v1/openapi.json")).data?.openapi,
  };
}
