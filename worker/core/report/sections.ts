export interface Point {
  /** Words to stress, before the text. */
  lead?: string;
  text: string;
  /** A case that the text speaks of, to copy and run. */
  input?: string;
}

export interface Section {
  title: string;
  points: Point[];
}

export const pointsOf = (...texts: (string | false | undefined)[]): Point[] =>
  texts.flatMap((text) => (text ? { text } : []));

export const sectionOf = (title: string, points: Point[]): Section[] => (points.length > 0 ? [{ title, points }] : []);
