const CHARACTER_NAMES: Record<string, string> = {
  "\0": "NUL",
  "\t": "TAB",
  "\r": "CR",
  "\x1b": "ESC",
  "\u00a0": "NBSP",
  "\u200b": "ZWSP",
  "\ufeff": "BOM",
};

/** Controls, format characters, lone surrogates, non-characters, and every space but the plain one. */
const INVISIBLE = /[^\P{Z} ]|[\p{Cc}\p{Cf}\p{Cs}\ufffe\uffff]/gu;

const codePointOf = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Spells out what the eye would miss, such as ‹TAB›. The result is safe in a terminal and in XML. */
export const reveal = (text: string): string =>
  text
    .replace(INVISIBLE, (character) => `‹${CHARACTER_NAMES[character] ?? codePointOf(character)}›`)
    .replace(/(?<! ) +$|^ +/g, (spaces) => "‹SPACE›".repeat(spaces.length));

/** Shortens somebody's text, with a marker that says how much is gone. Their own "‹" is spelt out, so none is forged. */
export function cut(text: string, length: number, wholeLength = text.length): string {
  const kept = text.slice(0, length).replaceAll("‹", "‹U+2039›");
  return wholeLength <= length ? kept : `${kept}‹cut: ${count(wholeLength - length, "more character")}›`;
}

/** A few of the user's characters, fit for a message. */
export const quote = (text: string): string => `"${reveal(text.slice(0, 24))}${text.length > 24 ? "…" : ""}"`;

/** By hand, because loading Intl takes longer than solving a small file. */
export const numeral = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${numeral(number)} ${number === 1 ? noun : plural}`;

export const listOf = (items: readonly (string | number)[], conjunction = "and"): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;

export const sentence = (clause: string): string => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

export const wrap = (prose: string, width: number): string[] =>
  prose.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? [];

/** With a blank line between them, and none for an empty one. */
export const makeParagraphs = (paragraphs: string[][]): string =>
  paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");

export const makeJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** What keeps a report small, however large the input. */
export const MAX_LISTED = 100;
export const MAX_TEXT_LENGTH = 1000;
export const MAX_EXTRA_LENGTH = 200;
export const MAX_LISTED_CELLS = 10;

/** For XML and HTML, in text or in a quoted attribute. Control characters are `reveal`'s job. */
export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
