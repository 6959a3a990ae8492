// What stands before the one route that runs strangers' code.
import { timingSafeEqual } from "hono/utils/buffer";
import { expandIPv6 } from "hono/utils/ipaddr";
import { Problem } from "./problem.ts";

export interface Guard {
  /** The client's IP address. */
  address: string;
  /** Counts a request against a client's rate. */
  isWithinRate(client: string): boolean | Promise<boolean>;
  /** The operator's secret, if one is set. */
  token?: string;
}

/** The period in wrangler.toml. */
export const RATE_PERIOD_SECONDS = 60;

/** An IPv6 client has a whole /64 of addresses to choose from. Node gives an IPv4 address in IPv6's form. */
export function clientAt(address: string): string {
  const plain = address.replace(/^::ffff:(?=.*\.)|%.*/gi, "");
  return plain.includes(":") ? expandIPv6(plain.toLowerCase()).split(":", 4).join(":") : plain;
}

/** The rate comes first, so that it limits guesses at the token too. */
export async function admit(request: Request, { address, isWithinRate, token }: Guard): Promise<void> {
  if (!(await isWithinRate(clientAt(address)))) {
    const headers = { "Retry-After": String(RATE_PERIOD_SECONDS) };
    throw new Problem(429, "You have asked for too many grades. Try again in a minute.", { headers });
  }
  const given = /^Bearer +(\S.*)$/i.exec(request.headers.get("Authorization") ?? "")?.[1];
  if (!token || (given && (await timingSafeEqual(given, token)))) return;
  const detail = given
    ? "That bearer token is wrong."
    : "Grading here needs a token: send Authorization: Bearer TOKEN.";
  throw new Problem(401, detail, { headers: { "WWW-Authenticate": `Bearer${given ? ' error="invalid_token"' : ""}` } });
}
