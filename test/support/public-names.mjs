import { resolve } from "node:path";
import { API, SymbolFlags } from "typescript/sync";

/**
 * Every name that a user of these declarations can write, as a path from an export: `Solver.takeRun`,
 * `verify(0).actual` for a parameter's field, `solve().answers` for a result's, and `Verdict="accepted"` for a choice.
 */
export function publicNames(folder) {
  const index = resolve(folder, "index.d.ts");
  const api = new API();
  try {
    const project = api.createSnapshot({ openFiles: [index] }).getDefaultProjectForFile(index);
    return namesIn(project, index).sort();
  } finally {
    api.close();
  }
}

function namesIn({ checker, program }, index) {
  const names = new Set();
  const isOurs = ({ declarations }) => declarations.some(({ path }) => !/[\\/]lib\.[\w.]+\.d\.ts$/.test(path));
  const isPrivate = ({ declarations }) => /^private\b/.test(declarations[0].resolve().getText());
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)));
  const roots = exported.flatMap((alias) => {
    const symbol = checker.getAliasedSymbol(alias);
    const types = [];
    if (symbol.flags & SymbolFlags.Type) types.push(checker.getDeclaredTypeOfSymbol(symbol));
    if (symbol.flags & SymbolFlags.Value) types.push(checker.getTypeOfSymbol(symbol));
    return types.map((type) => ({ name: alias.name, type }));
  });

  // A class or an exported type is listed under its own name alone.
  const enter = (type, path, outer) => {
    const isListed = roots.some((root) => root.type === type) || outer.includes(type);
    const isClass = type.getSymbol()?.flags & SymbolFlags.Class;
    if (!isListed) visit(type, isClass ? type.getSymbol().name : path, [...outer, type]);
  };
  function visit(type, path, outer) {
    if (type.isStringLiteralType()) return names.add(`${path}="${type.value}"`);
    if (type.isUnionType() || type.isIntersectionType()) {
      const members = type.getTypes();
      const whole = roots
        .filter((root) => root.type !== type && root.type.isUnionType())
        .map((root) => root.type.getTypes());
      const listed = whole.filter((choices) => choices.every((choice) => members.includes(choice))).flat();
      for (const member of members) if (!listed.includes(member)) enter(member, path, outer);
      return;
    }
    if (type.isTypeReference()) for (const item of checker.getTypeArguments(type)) enter(item, path, outer);
    if (!type.isObjectType()) return;
    for (const member of type.getProperties()) {
      if (!isOurs(member) || isPrivate(member)) continue;
      names.add(`${path}.${member.name}`);
      enter(checker.getTypeOfSymbol(member), `${path}.${member.name}`, outer);
    }
    for (const call of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [at, parameter] of call.getParameters().entries())
        enter(checker.getTypeOfSymbol(parameter), `${path}(${at})`, outer);
      enter(checker.getReturnTypeOfSignature(call), `${path}()`, outer);
    }
  }

  for (const { name, type } of roots) {
    names.add(name);
    visit(type, name, [type]);
  }
  return [...names];
}
