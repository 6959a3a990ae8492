// Prepares a student's script or module for the harness. Code that runs well means what it meant before:
// all that is added tells the harness of names, counts the turns of loops, and goes on after a statement that fails.
import type { AnyNode, ExportNamedDeclaration, ImportDeclaration, Program, VariableDeclaration } from "acorn";
import type { Code } from "../harness.ts";
import type { Method, Piece } from "../protocol.ts";
import {
  assignedFunction,
  awaitsIn,
  isFunction,
  membersSetIn,
  methodsIn,
  nameOf,
  namesBoundBy,
  namesHoistedFrom,
  namesIn,
  nodesIn,
  parseFile,
  wrappersIn,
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
const COMMENT = /\/\/.*|\/\*[\s\S]{0,2000}?\*\//g;

const quoted = (value: string) => JSON.stringify(value);

/** Tells the harness how to read some names. A level is "inner", "top" or "exported". */
const declare = (level: string, pairs: [name: string, expression: string][]) =>
  `;${LOADER}.declare("${level}", {${pairs.map(([name, expression]) => `[${quoted(name)}]: () => ${expression}`)}});`;

const share = (name: string) => `${LOADER}.share(${quoted(name)}, () => ${name}, ($value) => ${name} = $value);`;

/** Rewrites one file. Each statement becomes a step, whose number is its place among `pieces`. */
class Rewriter {
  private readonly source: string;
  /** Empty for another script of the page. */
  private readonly file: string;
  private readonly pieces: Piece[];
  private readonly edits: Edits;
  private readonly awaits: ReturnType<typeof awaitsIn> = [];
  /** Those that `let`, `const` and `class` declare, which are no members of `window`. */
  private readonly lexicalNames = new Set<string>();

  constructor(source: string, file: string, pieces: Piece[]) {
    this.source = source;
    this.file = file;
    this.pieces = pieces;
    this.edits = new Edits(source);
  }

  /** The text of a function that loads the file. Every line keeps its number. */
  rewrite(program: Program, hasNeighbours: boolean): string {
    const { source, edits } = this;
    const isModule = program.sourceType === "module";
    if (source.startsWith("#!")) edits.replace(0, 2, "//");
    const isInPage = !isModule && (hasNeighbours || /\b(window|self)\b/.test(source));
    this.rewriteBody(program.body, "top", (names) =>
      names
        .flatMap((name) => (isInPage && (hasNeighbours || !this.lexicalNames.has(name)) ? share(name) : []))
        .join(""),
    );
    for (const node of nodesIn(program)) {
      const line = this.file ? node.loc?.start.line : 0;
      if (LOOP.test(node.type) && "body" in node) edits.wrap(node.body as AnyNode, `{${LOADER}.turn(${line});`, "}");
      if (node.type === "MetaProperty" && node.meta.name === "import")
        edits.replace(node.start, node.end, `${LOADER}.meta`);
      if ("superClass" in node && node.superClass) this.orStandIn(node.superClass);
    }
    for (const node of this.awaits)
      if (node.type === "AwaitExpression") edits.wrap(node.argument, ` ${LOADER}.wait((`, "))");
      else edits.wrap(node.right, ` (${LOADER}.ask(), `, ")");
    const start = isModule ? '"use strict"; (async ' : "(";
    return `function (${LOADER}, exports, module, require) {${start}() => {${edits.apply()}\n})(); }`;
  }

  /** Returns the new step's number. */
  private addStep(node: AnyNode, name: string, defines: string[], code: AnyNode | null | undefined = node): number {
    const { file } = this;
    const text = file && code ? this.source.slice(code.start, code.end).replace(COMMENT, "") : "";
    const names = code ? namesIn(code) : { changes: [], uses: [] };
    return this.pieces.push({ name, file, line: node.loc?.start.line ?? 0, defines, text, ...names }) - 1;
  }

  /** The texts to put around a value. If making it fails, it is undefined. */
  private define(step: number, value?: AnyNode): [before: string, after: string] {
    const awaits = value ? awaitsIn(value) : [];
    this.awaits.push(...awaits);
    return awaits.length > 0
      ? [`await ${LOADER}.defineLater(${step}, async () => (`, "))"]
      : [`${LOADER}.define(${step}, () => (`, "))"];
  }

  /** In `Phaser.Scene`, `Phaser` is a stand-in if nothing defines it. */
  private orStandIn(node: AnyNode): void {
    let first = node;
    while (first.type === "CallExpression" || first.type === "MemberExpression")
      first = first.type === "CallExpression" ? first.callee : first.object;
    if (first.type === "Identifier") this.edits.wrap(first, `${LOADER}.orStandIn(() => `, ")");
  }

  private rewriteBody(all: AnyNode[], level: string, preface: (names: string[]) => string): void {
    const statements = all.filter((node) => !("directive" in node && node.directive));
    if (statements.length === 0) return;
    // The names are declared first, so that nothing which ends the loading early can hide them.
    const start = this.edits.replace(statements[0].start, statements[0].start, "");
    // A module's imports run before its other statements, wherever they stand.
    const imports = statements.filter((node) => node.type === "ImportDeclaration").map((node) => this.importOf(node));
    const names = statements.flatMap((node) => this.rewriteStatement(node));
    const getters = names.map((name): [string, string] => [name, name]);
    start.text = declare(level, getters) + preface(names) + imports.join("");
  }

  /** Returns the names that the statement declares. */
  private rewriteStatement(node: AnyNode): string[] {
    const { edits } = this;
    switch (node.type) {
      case "ImportDeclaration":
        edits.replace(node.start, node.end, ";");
        return node.specifiers.map(({ local }) => local.name);
      case "ExportNamedDeclaration":
        return this.rewriteExport(node);
      case "ExportAllDeclaration":
        edits.replace(node.start, node.end, ";");
        return [];
      case "ExportDefaultDeclaration": {
        const value = node.declaration as AnyNode;
        if (value.type.endsWith("Declaration") && "id" in value && value.id) {
          edits.replace(node.start, value.start, ";");
          return this.rewriteStatement(value);
        }
        const [before, after] = this.define(this.addStep(node, isFunction(value) ? "default" : "", [], value), value);
        edits.replace(node.start, value.start, `;module.exports = ${before}`);
        edits.replace(value.end, node.end, `${after};`);
        return [];
      }
      case "FunctionDeclaration":
        this.addStep(node, nameOf(node.id), [nameOf(node.id)]);
        return [nameOf(node.id)];
      case "ClassDeclaration": {
        const name = nameOf(node.id);
        const [before, after] = this.define(this.addStep(node, name, [name]));
        edits.wrap(node, `let ${name} = ${before}`, `${after};`);
        this.lexicalNames.add(name);
        return [name];
      }
      case "VariableDeclaration":
        return this.rewriteVariables(node);
      default:
        this.rewriteAction(node);
        return namesHoistedFrom(node);
    }
  }

  private importOf(node: ImportDeclaration): string {
    const names = node.specifiers.map(({ local }) => local.name);
    const [before, after] = this.define(this.addStep(node, "", names, null));
    const imported = `${before}${LOADER}.import(${quoted(nameOf(node.source))})${after}`;
    const constants = node.specifiers.map((one) => {
      const member = one.type === "ImportSpecifier" ? nameOf(one.imported) : "default";
      const access = one.type === "ImportNamespaceSpecifier" ? "" : `?.[${quoted(member)}]`;
      return `const ${one.local.name} = ${imported}${access};`;
    });
    return constants.join("") || `${imported};`;
  }

  private rewriteExport(node: ExportNamedDeclaration): string[] {
    const { declaration, source, specifiers } = node;
    const value = (name: string) => (source ? `${LOADER}.import(${quoted(nameOf(source))})[${quoted(name)}]` : name);
    const aliases = specifiers.map(({ exported, local }): [string, string] => [nameOf(exported), value(nameOf(local))]);
    this.edits.replace(node.start, declaration?.start ?? node.end, declare("exported", aliases));
    return declaration ? this.rewriteStatement(declaration) : [];
  }

  private rewriteVariables(node: VariableDeclaration): string[] {
    this.edits.wrap(node, "", ";");
    return node.declarations.flatMap((declarator) => {
      const { id, init } = declarator;
      const names = namesBoundBy(id);
      if (node.kind !== "var") for (const name of names) this.lexicalNames.add(name);
      const step = this.addStep(declarator, isFunction(init) ? nameOf(id) : "", names, init ?? null);
      if (!init || isFunction(init)) return names;
      const [before, after] = this.define(step, init);
      // A stand-in can be taken apart by any pattern.
      this.edits.wrap(init, before, id.type === "Identifier" ? after : `${after} ?? ${LOADER}.standIn`);
      return names;
    });
  }

  private rewriteAction(node: AnyNode): void {
    const { edits } = this;
    const wrappers = wrappersIn(node);
    const name = wrappers.length === 0 ? assignedFunction(node) : "";
    const parameters = wrappers.flatMap(({ node }) => (isFunction(node) ? node.params.flatMap(namesBoundBy) : []));
    const step = this.addStep(node, name, name ? [name] : parameters, wrappers.length === 0 ? node : null);
    edits.wrap(node, `try { ${LOADER}.begin(${step}); `, `} catch ($error) { ${LOADER}.fail(${step}, $error); }`);
    this.awaits.push(...awaitsIn(node));
    if (wrappers.length > 0 && node.type === "ExpressionStatement") this.orStandIn(node.expression);
    for (const wrapper of wrappers) {
      edits.wrap(wrapper.node, `${LOADER}.wrapper(${step}, `, ")");
      this.rewriteBody(wrapper.statements, "inner", () => `${LOADER}.enter(${step});`);
    }
  }
}

/** A longer script is a library, such as jQuery. */
const MAX_SCRIPT_LENGTH = 64_000;

/** Undefined for a module, or a file with a syntax error: those share no names with the page's other scripts. */
function parseScript(source: string): Program | undefined {
  try {
    const program = source.length > MAX_SCRIPT_LENGTH ? undefined : parseFile(source);
    return program?.sourceType === "script" ? program : undefined;
  } catch {
    return undefined;
  }
}

export interface RewrittenFiles {
  /** The file's own loader, and then those of the page's other scripts. */
  loaders: string[];
  pieces: Piece[];
  methods: Method[];
  /** What the file's classes set on `this`. */
  members: string[];
}

/** Throws acorn's SyntaxError. */
export function rewriteFiles({ source, fileName, neighbours = [] }: Code): RewrittenFiles {
  const program = parseFile(source);
  const pieces: Piece[] = [];
  // They are loaded first, so their steps come first.
  const others = neighbours.flatMap((text) => {
    const script = parseScript(text);
    return script ? new Rewriter(text, "", pieces).rewrite(script, true) : [];
  });
  const own = new Rewriter(source, fileName, pieces).rewrite(program, others.length > 0);
  const nodes = nodesIn(program);
  return { loaders: [own, ...others], pieces, methods: methodsIn(nodes), members: [...new Set(membersSetIn(nodes))] };
}
