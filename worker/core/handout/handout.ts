// The files that a teacher hands out: the statement as HTML and as Markdown, the samples and the starters.
import { UsageError } from "../files/index.ts";
import { escapeMarkup, type Grid } from "../puzzle/index.ts";
import { startersOf } from "./starters.ts";
import {
  type Assignment,
  type Block,
  isStarterName,
  type Statement,
  sampleOf,
  spansOf,
  statementOf,
} from "./statement.ts";

const STYLE = `
:root { color-scheme: light dark; }
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.55 system-ui, sans-serif; }
h2 { margin-top: 2rem; }
code, pre { font: 0.92em ui-monospace, monospace; background: #8882; border-radius: 0.25rem; }
code { padding: 0.1em 0.3em; white-space: nowrap; }
pre { margin: 0; padding: 0.75rem; overflow-x: auto; }
figure { margin: 1.25rem 0; break-inside: avoid; }
figcaption { margin-bottom: 0.4rem; font-weight: 600; }
.examples { border-collapse: collapse; }
.examples th, .examples td { padding: 0.3rem 1rem 0.3rem 0; border-bottom: 1px solid #8885; text-align: left; }
.move { display: flex; gap: 0.75rem; align-items: center; text-align: center; }
.board { border-spacing: 0.2rem; border-radius: 0.4rem; background: #b5a89b; print-color-adjust: exact; }
.board td { width: min(2.5rem, 6.5vw); height: min(2.5rem, 6.5vw); padding: 0; border-radius: 0.2rem; background: #cfc5b9; }
.board .tile { background: #f7eedd; color: #3b332b; font-weight: 700; }
`;

const element = (name: string, content: string | string[], attributes = "") =>
  `<${name}${attributes && ` ${attributes}`}>${[content].flat().join("")}</${name}>`;

const inline = (name: string) => (text: string) =>
  element(
    name,
    spansOf(text).map(({ text, isCode }) => (isCode ? element("code", escapeMarkup(text)) : escapeMarkup(text))),
  );

function boardOf(grid: Grid, label: string): string {
  const cell = (tile: number) => (tile ? element("td", String(tile), 'class="tile"') : element("td", ""));
  const rows = grid.map((row) => element("tr", row.map(cell)));
  return element("table", rows, `class="board" aria-label="${label}"`);
}

function htmlOf(block: Block): string {
  switch (block.kind) {
    case "paragraph":
      return inline("p")(block.text);
    case "list":
      return element("ul", block.items.map(inline("li")));
    case "table": {
      const rows = block.rows.map((row) => element("tr", row.map(inline("td"))));
      return element("table", [element("tr", block.head.map(inline("th"))), ...rows], 'class="examples"');
    }
    case "code":
      return element("figure", [
        inline("figcaption")(block.label),
        element("pre", escapeMarkup(block.text), 'tabindex="0"'),
      ]);
    case "move": {
      const { direction, grid } = block.case;
      const boards = [boardOf(grid, "Before"), element("span", `${direction}<br>gives`), boardOf(block.after, "After")];
      return element("figure", [inline("figcaption")(block.text), element("div", boards, 'class="move"')]);
    }
  }
}

/** One file that needs no other, for a course site or a printer. */
function makeHtml({ title, summary, sections }: Statement): string {
  const parts = sections.flatMap(({ heading, blocks }) => [inline("h2")(heading), ...blocks.map(htmlOf)]);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", escapeMarkup(title))}
${element("style", STYLE)}
</head>
<body>
<main>
${[inline("h1")(title), inline("p")(summary), ...parts].join("\n")}
</main>
</body>
</html>
`;
}

const tableRow = (cells: string[]) => `| ${cells.join(" | ")} |`;
const fenced = (text: string) => `\`\`\`\n${text}\`\`\``;

/** The two boards side by side. */
function drawMove({ case: { direction, grid }, after }: Block & { kind: "move" }): string {
  const draw = (row: number[]) => row.map((tile) => String(tile || ".").padStart(3)).join("");
  const arrow = `${direction} ->`;
  const between = (row: number) => (row === 1 ? arrow : "").padEnd(arrow.length);
  return grid.map((tiles, row) => `${draw(tiles)}    ${between(row)}  ${draw(after[row])}\n`).join("");
}

function markdownOf(block: Block): string {
  switch (block.kind) {
    case "paragraph":
      return block.text;
    case "list":
      return block.items.map((item) => `- ${item}`).join("\n");
    case "table":
      return [block.head, block.head.map(() => "---"), ...block.rows].map(tableRow).join("\n");
    case "code":
      return `${block.label}:\n\n${fenced(block.text)}`;
    case "move":
      return `${block.text}:\n\n${fenced(drawMove(block))}`;
  }
}

function makeMarkdown({ title, summary, sections }: Statement): string {
  const parts = sections.flatMap(({ heading, blocks }) => [`## ${heading}`, ...blocks.map(markdownOf)]);
  return `${[`# ${title}`, summary, ...parts].join("\n\n")}\n`;
}

/** What a teacher hands out: each file's name and text. */
export function handoutOf(assignment: Assignment): Map<string, string> {
  const name = assignment.function;
  if (name && !isStarterName(name))
    throw new UsageError(`${name} cannot be a function's name in both Python and JavaScript; choose another`);
  const statement = statementOf(assignment);
  const files = new Map([
    ["statement.html", makeHtml(statement)],
    ["statement.md", makeMarkdown(statement)],
  ]);
  // A game reads no cases, and its whole shape is the student's choice.
  if (assignment.game) return files;
  const { input, output } = sampleOf(assignment);
  files.set("sample-input.txt", input);
  files.set("sample-output.txt", output);
  for (const { fileName, source } of startersOf(assignment)) files.set(fileName, source);
  return files;
}
