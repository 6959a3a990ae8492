import { type Context, Hono, type Next } from "hono";
import { cors } from "hono/cors";
import { TrieRouter } from "hono/router/trie-router";
import { secureHeaders } from "hono/secure-headers";
import { listOf, quote } from "./core/puzzle/index.ts";
import { RequestBody } from "./http/body.ts";
import { MemoryBudget } from "./http/memory.ts";
import { withOpenApi } from "./http/openapi.ts";
import { Problem } from "./http/problem.ts";
import { API_ROOT, type Route, type Services } from "./http/route.ts";
import { postAudit } from "./routes/audit.ts";
import { postGrade } from "./routes/grade.ts";
import { health } from "./routes/health.ts";
import { getSlide, postSlide } from "./routes/slide.ts";
import { getSuite, getSuites } from "./routes/suites.ts";
import { postVerify } from "./routes/verify.ts";

export { RATE_PERIOD_SECONDS } from "./http/guard.ts";

const ROUTES = withOpenApi([postSlide, getSlide, postVerify, postGrade, postAudit, getSuites, getSuite, health]);

const patternOf = (route: Route) => API_ROOT + route.path.replace(/{(\w+)}/g, ":$1");

function refuseMethodAt(pattern: string): Route["handle"] {
  const methods = ROUTES.filter((route) => patternOf(route) === pattern).map((route) => route.method);
  const Allow = [...methods, ...(methods.includes("GET") ? ["HEAD"] : []), "OPTIONS"].join(", ");
  return ({ req }) => {
    throw new Problem(405, `This route takes ${listOf(methods, "or")}, not ${req.method}.`, { headers: { Allow } });
  };
}

function refusePath({ req }: Context): never {
  throw new Problem(404, `There is nothing at ${quote(req.path)}. The routes are in ${API_ROOT}/openapi.json.`);
}

/** Hono's `cors` would do this too, but it makes each response again, which costs as much as a small request. */
async function allowAnyOrigin(context: Context, next: Next): Promise<void> {
  await next();
  context.res.headers.set("Access-Control-Allow-Origin", "*");
  context.res.headers.set("Access-Control-Expose-Headers", "*");
}

export function createApp(services: Services): Hono {
  // The default router is compiled during a Worker's first request, which uses half of the Free plan's CPU.
  const app = new Hono({ router: new TrieRouter() });
  app.options("*", cors({ exposeHeaders: ["*"], maxAge: 86_400 }));
  app.use(allowAnyOrigin);
  app.use(
    secureHeaders({
      contentSecurityPolicy: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] },
      crossOriginResourcePolicy: "cross-origin",
      xFrameOptions: "DENY",
    }),
  );

  const budget = new MemoryBudget();
  const serve = (handle: Route["handle"]) => async (context: Context) => {
    const share = budget.share();
    const body = new RequestBody(context.req.raw, share);
    try {
      return await handle(context, { ...services, body, share });
    } catch (error) {
      share.release();
      await body.discard();
      throw error;
    } finally {
      body.free();
      if (!share.isSending) share.release();
    }
  };

  for (const route of ROUTES) app.on(route.method, patternOf(route), serve(route.handle));
  for (const pattern of new Set(ROUTES.map(patternOf))) app.all(pattern, serve(refuseMethodAt(pattern)));
  app.all("*", serve(refusePath));

  app.onError((error) => {
    if (error instanceof Problem) return error.toResponse();
    console.error(error);
    return new Problem(500, "This is a bug in slide2048, not in your request.").toResponse();
  });
  return app;
}
