// What stands before the one route that runs strangers' code.
import { timingSafeEqual } from "hono/utils/buffer";
import { Problem } from "./problem.ts";

export interface Guard {
  /** Counts a request against its client's rate. */
  isWithinRate(): boolean | Promise<boolean>;
  /** The operator's secret, if one is set. */
  token?: string;
}

/** The period in wrangler.toml. */
export const RATE_PERIOD_SECONDS = 60;

/** The rate comes first, so that it limits guesses at the token too. */
export async function admit(request: Request, { isWithinRate, token }: Guard): Promise<void> {
  if (!(await isWithinRate())) {
    const headers = { "Retry-After": String(RATE_PERIOD_SECONDS) };
    throw new Problem(429, "You have asked for too many grades. Try again in a minute.", { headers });
  }
  const given = /^Bearer +(.+)$/i.exec(request.headers.get("Authorization") ?? "")?.[1];
  if (!token || (given && (await timingSafeEqual(given, token)))) return;
  const detail = given
    ? "That bearer token is wrong."
    : "Grading here needs a token: send Authorization: Bearer TOKEN.";
  throw new Problem(401, detail, { headers: { "WWW-Authenticate": `Bearer${given ? ' error="invalid_token"' : ""}` } });
}
