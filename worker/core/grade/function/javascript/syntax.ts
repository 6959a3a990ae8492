// Questions about a JavaScript file's syntax tree.
import { type AnyNode, type AwaitExpression, type ForOfStatement, type Options, type Program, parse } from "acorn";
import { full, recursive } from "acorn-walk";
import type { FunctionFacts, Method, Piece } from "../protocol.ts";

/** What a page has and Node lacks. Each is a stand-in. */
export const BROWSER_NAMES = `document localStorage sessionStorage navigator location history screen alert Audio Image
  addEventListener removeEventListener dispatchEvent getComputedStyle matchMedia scrollTo HTMLElement customElements`.split(
  /\s+/,
);

const OPTIONS: Options = { ecmaVersion: "latest", locations: true };

/** As a script, or else as a module. Throws acorn's SyntaxError. */
export function parseFile(source: string): Program {
  try {
    return parse(source, { ...OPTIONS, sourceType: "script", allowReturnOutsideFunction: true });
  } catch (error) {
    if (!/^[ \t]*(import|export)\b|\bawait\b/m.test(source)) throw error;
    return parse(source, { ...OPTIONS, sourceType: "module" });
  }
}

/** Outer nodes first, and of those side by side the last first. */
export function nodesIn(root: AnyNode): AnyNode[] {
  const nodes: AnyNode[] = [];
  full(root, (node) => nodes.push(node));
  return nodes.reverse();
}

export const isFunction = (node?: AnyNode | null) =>
  node?.type === "FunctionExpression" ||
  node?.type === "ArrowFunctionExpression" ||
  node?.type === "FunctionDeclaration";

export const nameOf = (node?: AnyNode | null): string =>
  node?.type === "Identifier" ? node.name : node?.type === "Literal" ? String(node.value) : "";

export function namesBoundBy(pattern: AnyNode | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesBoundBy);
    case "ObjectPattern":
      return pattern.properties.flatMap((one) => namesBoundBy(one.type === "Property" ? one.value : one));
    case "AssignmentPattern":
      return namesBoundBy(pattern.left);
    case "RestElement":
      return namesBoundBy(pattern.argument);
    default:
      return [];
  }
}

/** Each `await` and `for await`, outside any function of its own. */
export function awaitsIn(root: AnyNode): (AwaitExpression | ForOfStatement)[] {
  const found: (AwaitExpression | ForOfStatement)[] = [];
  recursive(root, undefined, {
    Function() {},
    AwaitExpression(node, state, walk) {
      found.push(node);
      walk(node.argument, state);
    },
    ForOfStatement(node, state, walk) {
      if (node.await) found.push(node);
      walk(node.right, state);
      walk(node.body, state);
    },
  });
  return found;
}

/** What `var` and `function` declare inside a statement's blocks, as in `if (!window.move) { function move() … }`. */
export function namesHoistedFrom(root: AnyNode): string[] {
  const names: string[] = [];
  recursive(root, undefined, {
    Expression() {},
    FunctionDeclaration: ({ id }) => void names.push(nameOf(id)),
    VariableDeclaration({ kind, declarations }) {
      if (kind === "var") names.push(...declarations.flatMap(({ id }) => namesBoundBy(id)));
    },
  });
  return names;
}

const memberName = (node: AnyNode) => (node.type === "MemberExpression" && !node.computed ? nameOf(node.property) : "");

/** `game` in `game.rows[0].push(2)`. On the global object, a member is a name: `score` in `window.score`. */
function rootOf(node: AnyNode): AnyNode {
  if (node.type === "CallExpression") return rootOf(node.callee);
  if (node.type !== "MemberExpression") return node;
  return /^(window|self|globalThis)$/.test(nameOf(node.object)) && !node.computed ? node.property : rootOf(node.object);
}

const definesFunction = (node: AnyNode) =>
  isFunction(node) || (node.type === "VariableDeclaration" && node.declarations.some(({ init }) => isFunction(init)));

const ARRAY_METHOD = /^(forEach|map|flatMap|filter|reduce|some|every|sort|from)$/;

interface Wrapper {
  node: AnyNode;
  statements: AnyNode[];
}

/** The functions in a statement that wrap definitions: those that are called at once, or handed over to be called. */
export function wrappersIn(node: AnyNode): Wrapper[] {
  if (node.type === "ExpressionStatement") return wrappersIn(node.expression);
  if (node.type === "UnaryExpression") return wrappersIn(node.argument);
  let parts: AnyNode[] = [];
  if (node.type === "AssignmentExpression" && memberName(node.left) === "onload") parts = [node.right];
  if (node.type === "CallExpression" && !ARRAY_METHOD.test(memberName(node.callee)))
    parts = [rootOf(node), ...node.arguments];
  return parts.flatMap((part) =>
    isFunction(part) && part.body.type === "BlockStatement" && part.body.body.some(definesFunction)
      ? [{ node: part, statements: part.body.body }]
      : [],
  );
}

/** The names that a node declares for the code in or around it. */
function namesDeclaredBy(node: AnyNode): string[] {
  if (node.type === "VariableDeclarator") return namesBoundBy(node.id);
  if (node.type === "ClassDeclaration") return [nameOf(node.id)];
  return isFunction(node) ? [nameOf(node.id), ...node.params.flatMap(namesBoundBy)] : [];
}

const MUTATOR = /^(push|pop|shift|unshift|splice|fill|set|add|delete|clear)$/;

function namesChangedBy(node: AnyNode): string[] {
  if (node.type === "UpdateExpression") return [nameOf(rootOf(node.argument))];
  if (node.type === "AssignmentExpression") return [nameOf(rootOf(node.left)), ...namesBoundBy(node.left)];
  return node.type === "CallExpression" && MUTATOR.test(memberName(node.callee)) ? [nameOf(rootOf(node))] : [];
}

/** The global names that some code changes and uses. */
export function namesIn(root: AnyNode): Pick<Piece, "changes" | "uses" | "hasFunction"> {
  const changes = new Set<string>();
  const uses = new Set<string>();
  let outerFunction: AnyNode | undefined;
  let locals = new Set<string>();
  for (const node of nodesIn(root)) {
    if (!outerFunction || node.start < outerFunction.start) {
      if (isFunction(node)) outerFunction = node;
      locals = new Set(isFunction(node) ? nodesIn(node).flatMap(namesDeclaredBy) : []);
    }
    const isGlobal = (name: string) => name !== "" && !locals.has(name);
    const isName = node.type === "Identifier" || node.type === "MemberExpression";
    if (isName && isGlobal(nameOf(rootOf(node)))) uses.add(nameOf(rootOf(node)));
    for (const name of namesChangedBy(node).filter(isGlobal)) changes.add(name);
  }
  return { changes: [...changes], uses: [...uses], hasFunction: outerFunction !== undefined };
}

const isHandlerName = (name: string) => /^on[a-z]+$/.test(name);

/** The name of the function that `move = …`, `window.move = …`, `exports.move = …` or `body.onkeyup = …` gives, or "". */
export function assignedFunction(node: AnyNode): string {
  if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression") return "";
  const { left, right } = node.expression;
  const root = nameOf(rootOf(left));
  const name = memberName(left) || nameOf(left);
  const isGlobal = root === name || root === "exports" || root === "module";
  return isFunction(right) && (isGlobal || isHandlerName(name)) && name !== "onload" ? name : "";
}

/** `board` in `this.board = …`. */
export const membersSetIn = (nodes: AnyNode[]): string[] =>
  nodes.flatMap((node) =>
    node.type === "AssignmentExpression" && rootOf(node.left).type === "ThisExpression" ? memberName(node.left) : [],
  );

const methodOf = (name: string, value: AnyNode): Method[] =>
  name && !isHandlerName(name) && isFunction(value) ? [{ name, uses: namesIn(value).uses }] : [];

/** The methods of classes, prototypes and objects. */
export const methodsIn = (nodes: AnyNode[]): Method[] =>
  nodes.toReversed().flatMap((node) => {
    if (node.type === "MethodDefinition" || node.type === "Property") return methodOf(nameOf(node.key), node.value);
    return node.type === "AssignmentExpression" ? methodOf(memberName(node.left), node.right) : [];
  });

/** From a function's own text, which may also be a method's. Undefined for native code. */
export function factsOf(text: string): Pick<FunctionFacts, "parameters" | "required" | "uses" | "words"> | undefined {
  for (const wrapped of [`(${text})`, `({${text}})`]) {
    try {
      const tree = parse(wrapped, { ecmaVersion: "latest", allowImportExportEverywhere: true });
      const nodes = nodesIn(tree);
      const params = nodes.find(isFunction)?.params ?? [];
      const texts = nodes.map((node) =>
        node.type === "Property" ? nameOf(node.key) : node.type === "Literal" ? nameOf(node) : "",
      );
      return {
        parameters: params.map((one) => namesBoundBy(one).join("_")),
        required: params.filter(({ type }) => type !== "AssignmentPattern" && type !== "RestElement").length,
        uses: namesIn(tree).uses,
        words: texts.filter((text) => /^\p{L}{1,20}$/u.test(text)),
      };
    } catch {
      // Try the other spelling.
    }
  }
  return undefined;
}
