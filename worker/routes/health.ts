import * as v from "valibot";
import { name, version } from "../../package.json";
import type { Route } from "../http/route.ts";

export const health: Route = {
  method: "GET",
  path: "/health",
  id: "health",
  summary: "The service's name and version",
  gives: { "application/json": v.object({ name: v.string(), version: v.string() }) },
  handle: (context) => context.json({ name, version }),
};
