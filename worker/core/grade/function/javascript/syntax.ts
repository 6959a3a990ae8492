// Questions about a JavaScript file's syntax tree.
import { type AnyNode, type Options, type Program, parse } from "acorn";
import { full, recursive } from "acorn-walk";
import type { FunctionFacts, Method } from "../protocol.ts";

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

/** Outer nodes first. */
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

/** Whether it waits, outside any function of its own. */
export function awaits(root: AnyNode): boolean {
  let found = false;
  recursive(root, undefined, {
    Function() {},
    AwaitExpression() {
      found = true;
    },
    ForOfStatement(node, state, walk) {
      found ||= node.await;
      walk(node.right, state);
      walk(node.body, state);
    },
  });
  return found;
}

const definesFunction = (node: AnyNode) =>
  isFunction(node) || (node.type === "VariableDeclaration" && node.declarations.some(({ init }) => isFunction(init)));

/** The body of a function that only wraps definitions: one that is called at once, or when the page has loaded. */
export function wrappedBody(node: AnyNode): AnyNode[] | undefined {
  if (node.type === "ExpressionStatement") return wrappedBody(node.expression);
  if (node.type === "UnaryExpression") return wrappedBody(node.argument);
  const isOnLoad = node.type === "AssignmentExpression" && memberName(node.left) === "onload";
  const parts = node.type === "CallExpression" ? [node.callee, ...node.arguments] : isOnLoad ? [node.right] : [];
  return parts
    .flatMap((part) => (isFunction(part) && part.body.type === "BlockStatement" ? [part.body.body] : []))
    .findLast((body) => body.some(definesFunction));
}

const memberName = (node: AnyNode) => (node.type === "MemberExpression" ? nameOf(node.property) : "");

/** The name that `move = function …` or `window.move = function …` gives. */
export function assignedFunction(node: AnyNode): string | undefined {
  if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression") return undefined;
  const { left, right } = node.expression;
  const isOnWindow = left.type === "MemberExpression" && nameOf(left.object) === "window" && !left.computed;
  return (isFunction(right) && (isOnWindow ? memberName(left) : nameOf(left))) || undefined;
}

const methodOf = (name: string, value: AnyNode): Method[] =>
  name && isFunction(value)
    ? [{ name, uses: nodesIn(value).flatMap((node) => (node.type === "Identifier" ? node.name : [])) }]
    : [];

/** The methods of classes, prototypes and objects. */
export const methodsIn = (program: Program): Method[] =>
  nodesIn(program)
    .reverse()
    .flatMap((node) => {
      if (node.type === "MethodDefinition" || node.type === "Property") return methodOf(nameOf(node.key), node.value);
      return node.type === "AssignmentExpression" ? methodOf(memberName(node.left), node.right) : [];
    });

/** From a function's own text, which may also be a method's. Undefined for native code. */
export function factsOf(name: string, text: string): FunctionFacts | undefined {
  for (const wrapped of [`(${text})`, `({${text}})`]) {
    try {
      const nodes = nodesIn(parse(wrapped, { ecmaVersion: "latest", allowImportExportEverywhere: true }));
      const params = nodes.find(isFunction)?.params ?? [];
      const required = params.filter(({ type }) => type !== "AssignmentPattern" && type !== "RestElement").length;
      const parameters = params.map((one) => namesBoundBy(one).join("_"));
      const variables = nodes.flatMap((node) => (node.type === "VariableDeclarator" ? node.id : []));
      const own = new Set([...params, ...variables].flatMap(namesBoundBy));
      const uses = nodes.flatMap((node) => (node.type === "Identifier" && !own.has(node.name) ? node.name : []));
      const texts = nodes.map((node) =>
        node.type === "Property" ? nameOf(node.key) : node.type === "Literal" ? nameOf(node) : "",
      );
      return { name, parameters, required, uses, words: texts.filter((text) => /^\p{L}+$/u.test(text)) };
    } catch {
      // Try the other spelling.
    }
  }
  return undefined;
}
