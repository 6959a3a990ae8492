import { useState } from "preact/hooks";
import { listSuites } from "../../worker/core/grade/index.ts";
import { count } from "../../worker/core/puzzle/index.ts";
import { showPage } from "../shared/page.tsx";
import { type ApiDocument, operationsIn, type SnippetLanguage } from "./api.ts";
import { Definition, Route, RunnableExample, withCode } from "./route.tsx";
import "./reference.css";

const DOCUMENT = "/api/v1/openapi.json";

function Reference({ document }: { document: ApiDocument }) {
  const [language, setLanguage] = useState<SnippetLanguage>("curl");
  const [operations] = useState(() => operationsIn(document));
  return (
    <main class="stack reference">
      <p>
        A case is one line: a direction, the board's side, and its rows from the top, with 0 for a blank. Its answer is
        the board after the move.
      </p>
      <pre>{"LEFT; 4; 2 2 0 0|0 4 0 4|0 0 0 0|2 0 4 0\n       → 4 0 0 0|8 0 0 0|0 0 0 0|2 4 0 0"}</pre>
      <p>
        No account is needed, and nothing is stored. Send fields as JSON, as a multipart form or as a URL-encoded form;
        options can also go in the query. For a file, use <code>curl --data-binary @cases.txt</code> or{" "}
        <code>curl -F input=@cases.txt</code>. The API's own errors are <code>application/problem+json</code>; an error
        from Cloudflare, in front of it, is not. This page is drawn from the <a href={DOCUMENT}>OpenAPI document</a>,
        and each response came from this server just now.
      </p>
      <nav class="bar" aria-label="Routes">
        {operations.map(({ operationId, method, path }) => (
          <a key={operationId} href={`#${operationId}`}>
            {method} {path.replace("/api/v1", "")}
          </a>
        ))}
        <a href="#suites">Suites</a>
        <a href="#limits">Limits</a>
      </nav>
      {operations.map((operation) => (
        <Route key={operation.operationId} operation={operation} document={document}>
          <RunnableExample operation={operation} language={language} onLanguage={setLanguage} />
        </Route>
      ))}
      <section class="card stack" id="suites">
        <h2>Suites</h2>
        <dl>
          {listSuites().map((suite) => (
            <Definition key={suite.name} term={<code>{suite.name}</code>}>
              {suite.description} <span class="soft">({count(suite.count, "case")})</span>
            </Definition>
          ))}
        </dl>
      </section>
      <section class="card stack" id="limits">
        <h2>Limits</h2>
        <dl>
          {Object.entries(document["x-limits"]).map(([what, limit]) => (
            <Definition key={what} term={withCode(what)}>
              {limit}
            </Definition>
          ))}
        </dl>
      </section>
    </main>
  );
}

const NOT_LOADED = (
  <main>
    <p role="alert">The OpenAPI document could not be loaded. Reload the page to try again.</p>
  </main>
);

fetch(DOCUMENT)
  .then((response) => (response.ok ? response.json() : undefined))
  .catch(() => undefined)
  .then((document?: ApiDocument) => showPage("/reference", document ? <Reference document={document} /> : NOT_LOADED));
