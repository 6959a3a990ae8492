import { showPage } from "../shared/page.tsx";
import "./reference.css";

/** The parts of OpenAPI that this page draws. */
interface Schema {
  type?: string;
  enum?: string[];
  anyOf?: Schema[];
  description?: string;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  parameters: { name: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
  responses: Record<string, { description: string; content: Record<string, { schema: Schema }> }>;
}

const DOCUMENT = "/api/v1/openapi.json";

const typeOf = (schema: Schema): string =>
  schema.enum?.join(" | ") ?? (schema.anyOf ? typeOf(schema.anyOf[0]) : (schema.type ?? ""));
const withCode = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

function fieldsOf({ parameters, requestBody }: Operation): Operation["parameters"] {
  const body = requestBody?.content["application/json"].schema;
  if (!body) return parameters;
  return Object.entries(body.properties ?? {}).map(([name, schema]) => ({
    name,
    schema,
    required: !!body.required?.includes(name),
  }));
}

function Route({ method, path, operation }: { method: string; path: string; operation: Operation }) {
  const { 200: success, ...problems } = operation.responses;
  const fields = fieldsOf(operation);
  const members = Object.keys(success.content["application/json"]?.schema.properties ?? {});
  return (
    <section class="card stack" id={operation.operationId}>
      <h2>
        <span class="method">{method.toUpperCase()}</span> <code>{path}</code>
      </h2>
      <p>
        {operation.summary}. {withCode(operation.description)}
      </p>
      {fields.length > 0 && (
        <dl>
          {fields.map(({ name, required, schema }) => (
            <div key={name}>
              <dt>
                <code>{name}</code> {required && <span class="soft">required</span>}
              </dt>
              <dd>
                {withCode(schema.description)} <code class="soft">{typeOf(schema)}</code>
              </dd>
            </div>
          ))}
        </dl>
      )}
      <p class="soft">
        {operation.requestBody && `Takes ${Object.keys(operation.requestBody.content).join(", ")}. `}
        Gives {Object.keys(success.content).join(", ")}
        {members.length > 0 && (
          <>
            , with <code>{members.join(", ")}</code>
          </>
        )}
        .
      </p>
      {Object.keys(problems).length > 0 && (
        <details class="soft">
          <summary>Errors: {Object.keys(problems).join(", ")}</summary>
          {Object.entries(problems).map(([status, { description }]) => (
            <p key={status}>
              <b>{status}</b> {withCode(description)}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}

function Reference({ paths }: { paths?: Record<string, Record<string, Operation>> }) {
  return (
    <main class="stack reference">
      <p>
        No account is needed, and nothing is stored. Errors are <code>application/problem+json</code>. This page is
        drawn from the <a href={DOCUMENT}>OpenAPI document</a>.
      </p>
      <pre>curl --data-binary @cases.txt {location.origin}/api/v1/slide</pre>
      {!paths && <p role="alert">The OpenAPI document could not be loaded. Reload the page to try again.</p>}
      {Object.entries(paths ?? {}).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => (
          <Route key={operation.operationId} {...{ method, path, operation }} />
        )),
      )}
    </main>
  );
}

fetch(DOCUMENT)
  .then((response) => response.json())
  .catch(() => ({}))
  .then(({ paths }) => showPage("/reference", <Reference paths={paths} />));
