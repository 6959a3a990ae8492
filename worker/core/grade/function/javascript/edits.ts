interface Edit {
  start: number;
  end: number;
  text: string;
  /** For the end of a wrapping: its start. */
  opening?: Edit;
}

/** Changes to a source text that leave every line with its number. An edit inside a replaced part is dropped. */
export class Edits {
  private readonly source: string;
  private readonly openings: Edit[] = [];
  private readonly closings: Edit[] = [];

  constructor(source: string) {
    this.source = source;
  }

  /** The result's `text` may still be changed. */
  replace(start: number, end: number, text: string): Edit {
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
    const applied = new Set<Edit>();
    let [text, at] = ["", 0];
    for (const edit of edits) {
      if (edit.start < at || (edit.opening && !applied.has(edit.opening))) continue;
      applied.add(edit);
      text += this.source.slice(at, edit.start) + edit.text;
      at = edit.end;
    }
    return text + this.source.slice(at);
  }
}
