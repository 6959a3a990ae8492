import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  type ApiDocument,
  type ExampleCall,
  exampleOf,
  fieldsOf,
  type Operation,
  resolve,
  type Schema,
  SNIPPETS,
  type SnippetLanguage,
  send,
} from "./api.ts";

export const withCode = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

export const Definition = ({ term, children }: { term: ComponentChildren; children: ComponentChildren }) => (
  <div>
    <dt>{term}</dt>
    <dd>{children}</dd>
  </div>
);

interface RouteProps {
  operation: Operation;
  document: ApiDocument;
  children: ComponentChildren;
}

export function Route({ operation, document, children }: RouteProps) {
  const { 200: success, ...problems } = operation.responses;
  const json = success.content["application/json"]?.schema;
  const members = Object.keys((json && resolve(json, document).properties) ?? {});
  const typeOf = (schema: Schema) => schema.enum?.join(" | ") ?? resolve(schema, document).type;
  return (
    <section class="card stack" id={operation.operationId}>
      <h2>
        <span class="method">{operation.method}</span> <code>{operation.path}</code>
      </h2>
      <p>
        {operation.summary}. {withCode(operation.description)}
        {operation.security && withCode(" If this server has a token, send `Authorization: Bearer TOKEN`.")}
      </p>
      <dl>
        {fieldsOf(operation).map(({ name, required, schema }) => (
          <Definition
            key={name}
            term={[<code key="name">{name}</code>, required && <span class="soft"> required</span>]}
          >
            {withCode(schema.description)} <code class="soft">{typeOf(schema)}</code>
          </Definition>
        ))}
        {members.length > 0 && (
          <Definition term="JSON result">
            <code>{members.join(", ")}</code>
          </Definition>
        )}
        {success.headers && (
          <Definition term="Headers">
            {Object.entries(success.headers).map(([name, { description }]) => (
              <p key={name}>
                <code>{name}</code>: {description}
              </p>
            ))}
          </Definition>
        )}
      </dl>
      {children}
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

const MAX_LINES = 60;

async function responseTo(example: ExampleCall): Promise<{ status?: number; text: string }> {
  try {
    const response = await send(example);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const lines = (isJson ? JSON.stringify(await response.json(), null, 2) : await response.text())
      .trimEnd()
      .split("\n");
    const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), "…"] : lines;
    return { status: response.status, text: shown.join("\n") };
  } catch {
    return { text: "The API could not be reached. Reload the page to try again." };
  }
}

/** It scrolls, so the keyboard must be able to reach it. */
const Code = ({ name, text }: { name: string; text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: see above.
  <section class="code" tabIndex={0} aria-label={name}>
    <pre>{text}</pre>
  </section>
);

interface ExampleProps {
  operation: Operation;
  language: SnippetLanguage;
  onLanguage(language: SnippetLanguage): void;
}

/** A route's example, and what this server answers to it. */
export function RunnableExample({ operation, language, onLanguage }: ExampleProps) {
  const [response, setResponse] = useState<{ status?: number; text: string }>({ text: "Asking the server…" });
  const [copied, setCopied] = useState("");
  const example = exampleOf(operation, location.origin);
  const code = SNIPPETS[language](example);
  useEffect(() => void responseTo(exampleOf(operation, location.origin)).then(setResponse), [operation]);

  const route = `${operation.method} ${operation.path}`;
  return (
    <>
      <div class="bar">
        <h3 class="grow">Example</h3>
        {(Object.keys(SNIPPETS) as SnippetLanguage[]).map((one) => (
          <button key={one} type="button" class="quiet" aria-pressed={one === language} onClick={() => onLanguage(one)}>
            {one}
          </button>
        ))}
        {navigator.clipboard && (
          <button type="button" onClick={() => navigator.clipboard.writeText(code).then(() => setCopied(code))}>
            {copied === code ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      <Code name={`Example of ${route}`} text={code} />
      <h3>
        Response <span class="soft">{response.status}</span>
      </h3>
      <Code name={`Response of ${route}`} text={response.text} />
    </>
  );
}
