import { Text } from "@codemirror/state";

/** An editor's text. It never changes, so a result can keep the one that it was made from. */
export type Doc = Text;

export const docOf = (text: string): Doc => Text.of(text.split(/\r\n?|\n/));

export const stringOf = (doc: Doc): string => doc.toString();
