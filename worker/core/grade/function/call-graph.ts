import type { Calling } from "./calling.ts";
import type { FunctionFacts } from "./protocol.ts";

/** Every name that these functions use, directly or through the file's other functions. */
export function namesReachedFrom(starts: string[], functions: FunctionFacts[]): Set<string> {
  const uses = new Map(functions.map(({ name, uses }) => [name, uses]));
  const reached = new Set(starts.flatMap((name) => uses.get(name) ?? []));
  for (const name of reached) for (const used of uses.get(name) ?? []) reached.add(used);
  return reached;
}

export const namesUsedBy = (calling: Calling, functions: FunctionFacts[]): Set<string> =>
  namesReachedFrom(calling.shape === "four-functions" ? calling.names : [calling.name], functions);
