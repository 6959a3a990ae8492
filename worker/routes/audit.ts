import * as v from "valibot";
import { makeAuditText } from "../core/report/index.ts";
import { audit } from "../core/verify/index.ts";
import { choice, file, readFields, readQuery, strict } from "../http/fields.ts";
import { MAX_JUDGED_CASES as maxCases } from "../http/limits.ts";
import { auditResult } from "../http/responses.ts";
import { CASES, type Route } from "../http/route.ts";
import { unlessRefused } from "./verify.ts";

const auditOptions = v.strictObject({
  strict,
  format: v.optional(choice(["json", "text"], "The result's format"), "json"),
});
const auditFields = v.strictObject({ input: file("The test file"), ...auditOptions.entries });

export const postAudit: Route = {
  method: "POST",
  path: "/audit",
  id: "audit",
  summary: "Find the mistakes that a test file would let through",
  fields: auditFields,
  takesRawBody: true,
  example: { input: CASES },
  gives: { "application/json": auditResult },
  givesOtherwise: { "text/plain": v.string() },
  problems: [422],
  async handle(context, { kernel, body }) {
    const { input, format, ...options } =
      (await body.kind()) === "raw"
        ? { ...readQuery(body.request, auditOptions), input: await body.whole() }
        : await readFields(body, auditFields);
    const result = unlessRefused(audit(input, { ...options, kernel, maxCases }));
    return format === "json" ? context.json(result) : context.text(makeAuditText(result));
  },
};
