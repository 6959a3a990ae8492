// Which of a file's code uses which, going by global names.
import type { FileSurvey, Piece } from "./protocol.ts";

/** Each link leads from any of its first names to all of its second. */
type Link = [from: string[], to: string[]];

/** Follows links in time that grows with their size, however many names share one. */
function follower(links: Link[]): (starts: string[]) => Set<string> {
  const targets = new Map<string, string[][]>();
  for (const [from, to] of links) for (const name of from) if (!targets.get(name)?.push(to)) targets.set(name, [to]);
  return (starts) => {
    const reached = new Set<string>();
    const lists = new Set(starts.flatMap((name) => targets.get(name) ?? []));
    for (const list of lists)
      for (const name of list.filter((one) => !reached.has(one))) {
        reached.add(name);
        for (const next of targets.get(name) ?? []) lists.add(next);
      }
    return reached;
  };
}

/** A table depends on the statement that fills it. The board does not depend on the game's loop, which merely plays on it. */
function namesMadeBy({ name, defines, changes, trouble }: Piece): string[] {
  if (name) return defines;
  return trouble?.needsPlayer ? [] : [...defines, ...changes];
}

export class Usage {
  /** Every name that these use, directly or through other code. */
  readonly usedBy: (names: string[]) => Set<string>;
  /** Every name that uses one of these, directly or through other code. */
  readonly usersOf: (names: string[]) => Set<string>;

  constructor({ functions, pieces }: FileSurvey) {
    const links = [
      ...functions.map(({ name, firstName, uses }): Link => [[name], name === firstName ? uses : [firstName, ...uses]]),
      ...pieces.map((piece): Link => [namesMadeBy(piece), piece.uses]),
    ];
    this.usedBy = follower(links);
    this.usersOf = follower(links.map(([from, to]) => [to, from]));
  }

  /** These names, and all that they use. */
  familyOf(names: string[]): Set<string> {
    return new Set([...names, ...this.usedBy(names)]);
  }

  /** A test for code that uses one of these names, directly or not. */
  usesAnyOf(names: string[]): (code: { uses: string[] }) => boolean {
    const leading = new Set([...names, ...this.usersOf(names)]);
    return ({ uses }) => uses.some((name) => leading.has(name));
  }
}

export const isPartOf = (family: Set<string>, piece: Piece): boolean =>
  namesMadeBy(piece).some((name) => family.has(name));
