// Which of the other files a compiled entry needs. A JUnit test or a window class beside it may not compile here.
import { baseNameOf, folderOf } from "../../files/index.ts";
import { narrow, type Source, withoutComments } from "./project.ts";

/** Follows names from the entry on: a file is needed if it defines a name that a needed file mentions. */
export function neededBy(entry: Source, others: Source[]): Source[] {
  const { namesIn } = entry.language;
  if (!namesIn) return others;
  const definers = new Map<string, Source[]>();
  for (const one of others)
    for (const name of new Set(namesIn(one.text))) definers.set(name, [...(definers.get(name) ?? []), one]);

  const needed = new Set([entry]);
  const included = new Set<Source>();
  for (const user of needed) {
    for (const name of namesIn(user.text)) definers.delete(name);
    const code = withoutComments(user);
    const includesHeaderOf = ({ stem }: Source) => code.includes(`"${stem}.h`);
    // Of an old copy and a new one, the nearer is meant.
    const signs = [includesHeaderOf, ({ path }: Source) => folderOf(path) === folderOf(user.path)];
    for (const one of narrow(others.filter(includesHeaderOf), signs)) needed.add(one);
    for (const word of new Set(code.match(/[\p{L}\p{N}_$]+/gu)))
      for (const one of narrow(definers.get(word) ?? [], signs)) needed.add(one);
    // As in #include "line.c", which must not be compiled a second time.
    for (const one of needed) if (code.includes(`#include "${baseNameOf(one.path)}"`)) included.add(one);
  }
  return others.filter((one) => needed.has(one) && !included.has(one));
}
