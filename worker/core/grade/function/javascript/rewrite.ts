// Rewrites a student's script or module, so that the harness can load it one statement at a time and stop its loops.
import type { AnyNode, ExportNamedDeclaration, ImportDeclaration, Program, VariableDeclaration } from "acorn";
import {
  assignedFunction,
  awaits,
  isFunction,
  nameOf,
  namesBoundBy,
  nodesIn,
  parseFile,
  wrappedBody,
} from "./syntax.ts";

interface TextEdit {
  start: number;
  end: number;
  text: string;
  /** For the end of a wrapping: its start. */
  opening?: TextEdit;
}

/** Changes to a source text that leave every line with its number. An edit inside a replaced part is dropped. */
class Edits {
  private readonly source: string;
  private readonly openings: TextEdit[] = [];
  private readonly closings: TextEdit[] = [];

  constructor(source: string) {
    this.source = source;
  }

  /** The result's `text` may still be changed. */
  replace(start: number, end: number, text: string): TextEdit {
    const edit = { start, end, text: text + this.source.slice(start, end).replace(/[^\n]+/g, "") };
    this.openings.push(edit);
    return edit;
  }

  /** Wrap an outer part before an inner one. */
  wrap({ start, end }: { start: number; end: number }, before: string, after: string): void {
    this.closings.push({ start: end, end, text: after, opening: this.replace(start, start, before) });
  }

  apply(): string {
    // At one place, what closes comes before what opens, and the inner part closes first.
    const edits = [...this.closings.toReversed(), ...this.openings].sort((a, b) => a.start - b.start);
    const applied = new Set<TextEdit>();
    let text = "";
    let at = 0;
    for (const edit of edits) {
      if (edit.start < at || (edit.opening && !applied.has(edit.opening))) continue;
      applied.add(edit);
      text += this.source.slice(at, edit.start) + edit.text;
      at = edit.end;
    }
    return text + this.source.slice(at);
  }
}

/** The harness's `loader`, as the rewritten code calls it. */
const LOADER = "$loader";
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;

const lineOf = (node: AnyNode) => node.loc?.start.line ?? 0;
const quoted = (value: string | string[]) => JSON.stringify(value);
/** Followed by a value and "))". If making the value fails, it is undefined. */
const define = (node: AnyNode, names: string[]) => `${LOADER}.define(${lineOf(node)}, ${quoted(names)}, () => (`;
const declare = (pairs: [name: string, expression: string][]) =>
  `;${LOADER}.declare({${pairs.map(([name, expression]) => `${quoted(name)}: () => ${expression}`)}});`;

function rewriteImport(edits: Edits, node: ImportDeclaration): string[] {
  const imported = (names: string[]) => `${define(node, names)}${LOADER}.import(${quoted(nameOf(node.source))})))`;
  const constants = node.specifiers.map((one) => {
    const member = one.type === "ImportSpecifier" ? nameOf(one.imported) : "default";
    const access = one.type === "ImportNamespaceSpecifier" ? "" : `?.[${quoted(member)}]`;
    return `const ${one.local.name} = ${imported([one.local.name])}${access};`;
  });
  edits.replace(node.start, node.end, constants.join("") || `${imported([])};`);
  return node.specifiers.map(({ local }) => local.name);
}

function rewriteExport(edits: Edits, node: ExportNamedDeclaration): string[] {
  const { declaration, source, specifiers } = node;
  const value = (name: string) => (source ? `${LOADER}.import(${quoted(nameOf(source))})[${quoted(name)}]` : name);
  const aliases = declare(specifiers.map(({ exported, local }) => [nameOf(exported), value(nameOf(local))]));
  edits.replace(node.start, declaration?.start ?? node.end, aliases);
  return declaration ? rewriteStatement(edits, declaration) : [];
}

function rewriteVariables(edits: Edits, node: VariableDeclaration): string[] {
  edits.wrap(node, "", ";");
  return node.declarations.flatMap((declarator) => {
    const { id, init } = declarator;
    const names = namesBoundBy(id);
    // An empty array can be taken apart by either kind of pattern.
    const fallback = id.type === "Identifier" ? "" : " ?? []";
    if (init && awaits(init)) edits.replace(init.start, init.end, `undefined${fallback}`);
    else if (init && !isFunction(init)) edits.wrap(init, define(declarator, names), `))${fallback}`);
    return names;
  });
}

function rewriteAction(edits: Edits, node: AnyNode): void {
  const body = wrappedBody(node);
  if (body) {
    edits.replace(node.start, body[0].start, ";(function () {");
    rewriteStatements(edits, body);
    edits.replace(body[body.length - 1].end, node.end, "})();");
  } else if (awaits(node)) edits.replace(node.start, node.end, ";");
  else edits.wrap(node, `try { ${LOADER}.begin(${lineOf(node)}); `, `} catch (error) { ${LOADER}.fail(error); }`);
}

/** Returns the names that the statement declares. */
function rewriteStatement(edits: Edits, node: AnyNode): string[] {
  switch (node.type) {
    case "ImportDeclaration":
      return rewriteImport(edits, node);
    case "ExportNamedDeclaration":
      return rewriteExport(edits, node);
    case "ExportAllDeclaration":
      edits.replace(node.start, node.end, ";");
      return [];
    case "ExportDefaultDeclaration": {
      const value = node.declaration as AnyNode;
      const isNamed = value.type.endsWith("Declaration") && "id" in value && value.id;
      edits.replace(node.start, value.start, isNamed ? ";" : `;module.exports = ${define(node, [])}`);
      if (isNamed) return rewriteStatement(edits, value);
      edits.replace(value.end, node.end, "));");
      return [];
    }
    case "FunctionDeclaration":
      return [nameOf(node.id)];
    case "ClassDeclaration":
      edits.wrap(node, `let ${nameOf(node.id)} = ${define(node, [nameOf(node.id)])}`, "));");
      return [];
    case "VariableDeclaration":
      return rewriteVariables(edits, node);
    default:
      rewriteAction(edits, node);
      return [];
  }
}

function rewriteStatements(edits: Edits, all: AnyNode[]): void {
  const statements = all.filter((node) => !("directive" in node && node.directive));
  if (statements.length === 0) return;
  // The names are declared first, so that nothing which ends the loading early can hide them.
  const declaration = edits.replace(statements[0].start, statements[0].start, "");
  const names = statements.flatMap((node) => rewriteStatement(edits, node));
  const assigned = statements.flatMap((node) => assignedFunction(node) ?? []);
  declaration.text = declare([
    ...assigned.map((name): [string, string] => [name, `globalThis.${name}`]),
    ...names.map((name): [string, string] => [name, name]),
  ]);
}

/** A function that loads the file. Every line keeps its number. */
export function rewrite(source: string, program: Program): string {
  const edits = new Edits(source);
  if (source.startsWith("#!")) edits.replace(0, 2, "//");
  rewriteStatements(edits, program.body);
  for (const node of nodesIn(program)) {
    if (LOOP.test(node.type) && "body" in node) edits.wrap(node.body as AnyNode, `{${LOADER}.turn();`, "}");
    if (node.type === "MetaProperty" && node.meta.name === "import")
      edits.replace(node.start, node.end, `${LOADER}.meta`);
  }
  const mode = program.sourceType === "module" ? '"use strict";' : "";
  return `function (${LOADER}, exports, module, require) {${mode} (() => {${edits.apply()}\n})(); }`;
}

/** A longer script is a library, such as jQuery. */
const MAX_SCRIPT_LENGTH = 64_000;

/** The same for another script of the page. A module, or a file with a syntax error, shares no names. */
export function rewriteScript(source: string): string[] {
  if (source.length > MAX_SCRIPT_LENGTH) return [];
  try {
    const program = parseFile(source);
    return program.sourceType === "script" ? [rewrite(source, program)] : [];
  } catch {
    return [];
  }
}
