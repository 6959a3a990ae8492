// Rewrites a game's scripts: they count their steps, and import from the files that the frame was given.
import { type AnyNode, parse } from "acorn";
import { full } from "acorn-walk";

/** The global function that a game's code calls at the start of each function, and in each turn of a loop. */
export const STEP = "__step";
/** The global function that rewrites a text which the game is about to run. */
export const GUARD = "__guard";

interface Edit {
  start: number;
  end: number;
  text: string;
}

interface Script {
  source: string;
  /** For errors. */
  name: string;
  isModule?: boolean;
  /** The name under which the frame finds what this script imports. */
  resolve?(specifier: string): string;
}

const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** No edit adds a line, so an error names the line that the student sees. */
function editsOf(node: AnyNode, { resolve = String }: Script): Edit[] {
  switch (node.type) {
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
    case "ForOfStatement":
    case "ForInStatement":
      return [insert(node.body.start, `{${STEP}();`), insert(node.body.end, "}")];
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression": {
      const { body } = node;
      if (body.type !== "BlockStatement") return [insert(body.start, `(${STEP}(),`), insert(body.end, ")")];
      // "use strict" must stay first.
      const directive = body.body.findLast((statement) => "directive" in statement && statement.directive);
      return [insert(directive?.end ?? body.start + 1, `;${STEP}();`)];
    }
    case "CallExpression": {
      const [text] = node.arguments;
      const isEval = node.callee.type === "Identifier" && node.callee.name === "eval" && text;
      return isEval ? [insert(text.start, `${GUARD}(`), insert(text.end, ")")] : [];
    }
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration": {
      const { source } = node;
      if (source?.type !== "Literal") return [];
      return [{ start: source.start, end: source.end, text: JSON.stringify(resolve(String(source.value))) }];
    }
    default:
      return [];
  }
}

function rewrite(script: Script): string {
  const { source, isModule } = script;
  const sourceType = isModule ? "module" : "script";
  // A handler in an attribute may return.
  const tree = parse(source, { ecmaVersion: "latest", sourceType, allowReturnOutsideFunction: true });
  const edits: Edit[] = [];
  // Inner nodes come first, and the sort keeps that order: so of two that end together, the inner one is closed first.
  full(tree, (node) => edits.push(...editsOf(node as AnyNode, script)));
  let done = 0;
  const pieces = edits
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, text }) => {
      const piece = source.slice(done, start) + text;
      done = end;
      return piece;
    });
  return pieces.join("") + source.slice(done);
}

/** A script that cannot be read is never run as it is: it throws its error. */
export function guard(script: Script): string {
  const name = script.name.replace(/[^\w.-]/g, "_");
  try {
    return `${rewrite(script)}\n//# sourceURL=${name}\n`;
  } catch (error) {
    const message = (error as Error).message.replace(/\((\d+):\d+\)$/, `(${name}, line $1)`);
    return `throw ${JSON.stringify(`SyntaxError: ${message}`).replaceAll("<", "\\x3c")};`;
  }
}
