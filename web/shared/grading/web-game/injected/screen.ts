// Reads every whole number that a player would see, with its place.
import type { Spot } from "../../../../../worker/core/grade/index.ts";
import { spotsOnCanvas, tileOn } from "./canvas.ts";

/** Numbers, and what a board of plain text has between them. "+4" and "Score: 4" are no tiles. */
const ONLY_NUMBERS = /^[\d\s|,.[\]_─-╿-]*$/;
const MAX_SPOTS = 2000;
const MAX_CELLS = 100;

/** By a name of the table or grid, which a game may build anew for each move. */
const firstCells = new Map<string, DOMRect[]>();
const range = document.createRange();

const middleOf = ({ x, y, width, height }: DOMRect) => [x + width / 2, y + height / 2] as const;

const spotAt = (text: string, box: DOMRect): Spot[] =>
  box.width > 0 || box.height > 0 ? [[Number(text), ...middleOf(box)]] : [];

/** The box that holds only this text. Its middle stays put as the number grows, however the text is aligned. */
function cellOf(element: Element): Element {
  const parent = element.parentElement;
  const isWrapped = parent?.childElementCount === 1 && getComputedStyle(element).display === "inline";
  return isWrapped && parent.textContent?.trim() === element.textContent?.trim() ? cellOf(parent) : element;
}

function spotsInText(node: Text, element: Element): Spot[] {
  const text = node.data.trim();
  if (!text || !ONLY_NUMBERS.test(text)) return [];
  if (/^\d+$/.test(text) && element.textContent?.trim() === text)
    return spotAt(text, cellOf(element).getBoundingClientRect());
  return [...node.data.matchAll(/\d+/g)].flatMap(({ 0: digits, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + digits.length);
    return spotAt(digits, range.getBoundingClientRect());
  });
}

/** What a style sheet writes, as in `.tile::after { content: attr(data-value) }`. */
function generatedText(element: Element, pseudo: string): string {
  const { content } = getComputedStyle(element, pseudo);
  const attribute = /^attr\(([\w-]+)/.exec(content)?.[1];
  return attribute ? (element.getAttribute(attribute) ?? "") : content.replaceAll('"', "");
}

function spotsIn(element: Element, hasGeneratedText: boolean): Spot[] {
  if (element instanceof HTMLCanvasElement) return spotsOnCanvas(element);
  const spots: Spot[] = [];
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node.nodeType === node.TEXT_NODE) spots.push(...spotsInText(node as Text, element));
  const others = hasGeneratedText ? [generatedText(element, "::before"), generatedText(element, "::after")] : [];
  if (element instanceof HTMLInputElement) others.push(element.value);
  if (element instanceof HTMLImageElement) others.push(tileOn(element) ?? "");
  for (const text of others) if (/^\d+$/.test(text)) spots.push(...spotAt(text, element.getBoundingClientRect()));
  return spots;
}

function showsText(element: Element): boolean {
  const { visibility, color, backgroundClip, fontSize } = getComputedStyle(element);
  const isClear = /^rgba.*, 0\)$/.test(color) && backgroundClip !== "text";
  return element instanceof HTMLCanvasElement || (visibility === "visible" && !isClear && fontSize !== "0px");
}

/** The cells of a table or a grid, row by row. Undefined if this element is neither. */
function cellsOf({ children }: Element): DOMRect[] | undefined {
  if (children.length < 3 || children.length > MAX_CELLS) return undefined;
  const rows = [...children];
  const hasRows = rows.every((row) => row.childElementCount === rows.length);
  const cells = hasRows ? rows.flatMap((row) => [...row.children]) : rows;
  const side = Math.sqrt(cells.length);
  if (side < 3 || !Number.isInteger(side)) return undefined;
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const isInOrder = ({ x, y }: DOMRect, at: number) =>
    (at % side === 0 || x > boxes[at - 1].x) && (at < side || y > boxes[at - side].y);
  return boxes.every(isInOrder) ? boxes : undefined;
}

const holds = ({ left, right, top, bottom }: DOMRect, [, x, y]: Spot) => x > left && x < right && y > top && y < bottom;

/**
 * A table's columns widen as its numbers grow. So a number in a cell is told where that cell was at first. Each cell is
 * also told as a 0, which shows the board even if few tiles ever move.
 */
function steadied(spots: Spot[], grids: Map<string, DOMRect[]>): Spot[] {
  const isBlank = (cell: DOMRect) => !spots.some((spot) => spot[0] > 0 && holds(cell, spot));
  // Nine loose tiles may stand as a grid does, but none of them is blank. A pad of buttons has no tile.
  for (const [name, cells] of grids)
    if (!firstCells.has(name) && cells.some(isBlank) && !cells.every(isBlank)) firstCells.set(name, cells);
  const blanks = [...grids.keys()].flatMap((name) => firstCells.get(name) ?? []);
  const tiles = spots.map((spot): Spot => {
    for (const [name, cells] of grids) {
      const first = firstCells.get(name)?.[cells.findIndex((cell) => holds(cell, spot))];
      if (first) return [spot[0], ...middleOf(first)];
    }
    return spot;
  });
  return [...blanks.map((cell): Spot => [0, ...middleOf(cell)]), ...tiles];
}

/** In the order of painting, as far as `z-index` tells it. */
export function readSpots(hasGeneratedText: boolean): Spot[] {
  const found: { spots: Spot[]; layer: number }[] = [];
  const grids = new Map<string, DOMRect[]>();
  const visit = (element: Element, outerLayer: number) => {
    const isEmpty =
      !element.firstChild && !hasGeneratedText && !element.shadowRoot && !element.matches("canvas, input, img");
    if (isEmpty) return;
    const { display, opacity, zIndex } = getComputedStyle(element);
    if (display === "none" || Number(opacity) < 0.1) return;
    const layer = outerLayer + (Number(zIndex) || 0);
    const cells = cellsOf(element);
    if (cells) grids.set(`${element.tagName} ${element.id} ${cells.length}`, cells);
    const spots = spotsIn(element, hasGeneratedText);
    if (spots.length > 0 && showsText(element)) found.push({ spots, layer });
    for (const parent of [element.shadowRoot, element])
      for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) visit(child, layer);
  };
  if (document.body) visit(document.body, 0);
  const painted = found.sort((a, b) => a.layer - b.layer).flatMap(({ spots }) => spots);
  return steadied(painted.slice(0, MAX_SPOTS), grids);
}
