import type { Context } from "hono";
import { accepts } from "hono/accepts";
import * as v from "valibot";
import {
  CaseReader,
  type Content,
  DIRECTIONS,
  type Issue,
  makeBoard,
  numeral,
  type PackedCase,
  type Reading,
  Solver,
  slicesOf,
  solvePacked,
  toUtf8,
} from "../core/puzzle/index.ts";
import { choice, file, grid, readFields, readQuery, strict } from "../http/fields.ts";
import { MAX_INLINE_ERRORS, MAX_JSON_RESULTS, tooManyResults } from "../http/limits.ts";
import type { BodyPage, Share } from "../http/memory.ts";
import { badCases, type PlacedIssue, Problem } from "../http/problem.ts";
import { slideResults } from "../http/responses.ts";
import { CASE, CASES, type Call, GIVES_NOTES, notesHeader, type Route, TEXT } from "../http/route.ts";

const options = v.strictObject({
  strict,
  errors: v.optional(choice(["inline"], "Solve the good lines, and put an error in each bad one's place")),
});

const jsonCase = v.object(
  {
    direction: v.pipe(
      v.string("it must be a word, such as LEFT"),
      v.description("Any letter case is taken too"),
      v.metadata({ enum: DIRECTIONS }),
    ),
    grid,
  },
  'it must be an object, such as { "direction": "LEFT", "grid": [[2, 2], [0, 4]] }',
);

const postFields = v.strictObject({
  input: v.optional(file("The cases, one a line")),
  cases: v.optional(
    v.pipe(
      v.array(jsonCase, "it must be an array of cases, in a JSON body"),
      v.description("The cases as data, in a JSON body"),
    ),
  ),
  ...options.entries,
});

const getFields = v.strictObject({ case: v.pipe(v.string(), v.description("One case")), ...options.entries });

const gives = { "application/json": slideResults };
const givesOtherwise = { "text/plain": v.string() };

export const postSlide: Route = {
  method: "POST",
  path: "/slide",
  id: "slideFile",
  summary: "Solve a file of cases",
  description: "The answers come as text, or as JSON for a JSON request or `Accept: application/json`.",
  fields: postFields,
  takesRawBody: true,
  example: { input: CASES },
  gives,
  givesOtherwise,
  headers: GIVES_NOTES,
  problems: [422],
  async handle(context, call) {
    const { body } = call;
    if ((await body.kind()) === "raw") {
      const answers = new SlideReply(context, readQuery(body.request, options), call);
      await body.stream((chunk) => answers.push(chunk));
      return answers.respond();
    }
    const { input, cases, ...given } = await readFields(body, postFields);
    if ((input === undefined) === (cases === undefined)) throw new Problem(400, 'Give either "input" or "cases".');
    if (cases && cases.length > MAX_JSON_RESULTS) throw tooManyResults();
    if (!cases) return new SlideReply(context, given, call).pushAll(input ?? "").respond();
    const lines = cases.map((one) => spell(one, given.strict));
    const withPath = (issue: Issue) => ({ ...issue, path: pathOf(issue, lines) });
    return new SlideReply(context, given, call, withPath).pushAll(lines.join("")).respond();
  },
};

export const getSlide: Route = {
  method: "GET",
  path: "/slide",
  id: "slideCase",
  summary: "Solve one case",
  description: "The answer comes as text, or as JSON for `Accept: application/json`.",
  fields: getFields,
  example: { case: CASE },
  gives,
  givesOtherwise,
  headers: GIVES_NOTES,
  problems: [422],
  handle(context, call) {
    const { case: text, ...given } = readQuery(context.req.raw, getFields);
    const headers = { "Cache-Control": "public, max-age=86400", Vary: "Accept" };
    return new SlideReply(context, given, call).pushAll(text).respond(headers);
  },
};

/** JSON cases go through the one reader too, a line each. The final "|" keeps a bad one from passing for a title. */
function spell({ direction, grid }: v.InferOutput<typeof jsonCase>, isStrict: boolean): string {
  const word = direction.replace(/\P{L}|^$/gu, "?");
  return `${word}; ${grid.length}; ${makeBoard(grid)}${isStrict ? "" : "|"}\n`;
}

/** Where an issue in the spelt lines lies in the JSON. */
function pathOf({ code, line, column }: Issue, lines: string[]): string {
  if (code === "no-cases") return "cases";
  const inCase = `cases[${line - 1}]`;
  if (code === "line-too-long") return inCase;
  const [, size, board] = lines[line - 1].slice(0, column - 1).split("; ");
  if (size === undefined) return `${inCase}.direction`;
  if (board === undefined || code === "row-count" || code === "cut-off") return `${inCase}.grid`;
  const rows = board.split("|");
  const inRow = `${inCase}.grid[${rows.length - 1}]`;
  return code === "row-length" ? inRow : `${inRow}[${rows[rows.length - 1].split(" ").length - 1}]`;
}

/** Written from the answer's text, since 10,000 large grids as arrays would leave more garbage than a Worker holds. */
function makeResult(packed: PackedCase, line: number): string {
  const { answer, moved, points } = solvePacked(packed);
  const grid = `[[${answer.replaceAll(" ", ",").replaceAll("|", "],[")}]]`;
  return `{"line":${line},"answer":"${answer}","grid":${grid},"moved":${moved},"points":${points}}`;
}

/** Keeps only the answers while the cases stream in. It replies at the end, since some clients read only then. */
class SlideReply {
  private readonly pages: BodyPage[] = [];
  private readonly reader: Pick<Solver, "push" | "end" | "reading">;
  private readonly share: Share;
  private readonly isJson: boolean;
  private readonly isInline: boolean;
  private readonly place: (issue: Issue) => PlacedIssue;

  constructor(
    context: Context,
    { strict, errors }: v.InferOutput<typeof options>,
    { kernel, body, share }: Call,
    place = (issue: Issue): PlacedIssue => issue,
  ) {
    const preferred = accepts(context, {
      header: "Accept",
      supports: ["text/plain", "application/json"],
      default: "text/plain",
    });
    this.share = share;
    this.place = place;
    this.isJson = body.isJson || preferred === "application/json";
    this.isInline = errors === "inline";
    this.reader = this.isJson
      ? new CaseReader(
          {
            onCase: ({ direction, side, cells }, line) => {
              // A result is at least four times its case's size, so it is made only as it is sent.
              const kept = { direction, side, cells: cells.slice(0, side * side) };
              this.addResult(() => makeResult(kept, line));
            },
            onBadLine: (issue) => this.addResult(() => JSON.stringify({ line: issue.line, issue: place(issue) })),
          },
          { strict },
        )
      : new Solver((page) => this.pages.push(page.slice()), { strict, kernel });
  }

  push(chunk: Uint8Array): void {
    this.reader.push(chunk);
    this.refuseIfHopeless(this.reader.reading);
  }

  pushAll(content: Content): this {
    for (const chunk of slicesOf(content)) this.push(chunk);
    return this;
  }

  respond(headers: Record<string, string> = {}): Response {
    const reading = this.reader.end();
    this.refuseIfHopeless(reading);
    if (reading.issues.length > 0 && !(this.isInline && reading.badLineCount > 0)) throw this.refusal(reading);
    if (this.isJson) this.pages.push(toUtf8(`],"notes":${JSON.stringify(reading.notes)}}\n`));
    const type = this.isJson ? "application/json" : TEXT;
    return new Response(this.share.send(this.pages), {
      headers: { "Content-Type": type, ...notesHeader(reading.notes), ...headers },
    });
  }

  private addResult(result: () => string): void {
    if (this.pages.length === MAX_JSON_RESULTS) throw tooManyResults();
    const before = this.pages.length === 0 ? '{"results":[' : ",";
    this.pages.push(() => toUtf8(before + result()));
  }

  private refusal({ issues, badLineCount }: Reading, advice?: string): Problem {
    return badCases({ issues: issues.map(this.place), badLineCount }, advice);
  }

  private refuseIfHopeless(reading: Reading): void {
    if (reading.badLineCount <= MAX_INLINE_ERRORS) return;
    throw this.refusal(reading, `That is over ${numeral(MAX_INLINE_ERRORS)}, so the rest was not read.`);
  }
}
