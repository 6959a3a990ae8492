// Finds the page of a web game, and declines a game that no browser could open as it is.
import type { Files } from "../../files/index.ts";
import { decodeText, reveal } from "../../puzzle/index.ts";

export interface WebGame {
  files: Files;
  /** The path of its HTML file. A game that has none is one script, which then gets an empty page. */
  page: string;
}

const HEARS_KEYS = /key(down|up|press)/i;
const ADDRESS = /<(?:script|link)\b[^<>]{0,500}?\b(?:src|href)\s*=\s*["']?([^"'<>\s]+)/gi;
const IMPORT = /\b(?:from|import)\s*["']([^"'\n]{1,200})["']/g;
const ENGINE =
  /\b(phaser|cocos(?:2d)?|pixi|three|babylon|unity|godot|kaboom|kaplay|createjs|easeljs|egret)(?=[-./@]|loader|$)/i;
const UNBUILT = /\.(tsx?|jsx|vue|svelte|coffee|s[ac]ss|less)$/i;
const BUILD_FILE = /(^|\/)(package|tsconfig|angular)\.json$/;
/** Each script is read whole and rewritten, while the page waits. */
const MAX_CODE_BYTES = 8 * 2 ** 20;

const NEEDS_BUILD =
  "the game must be built first. Build it, as with `npm run build`, and hand in the folder that this makes, such as dist";

export const isRemote = (address: string): boolean => /^([a-z][a-z\d+.-]+:|\/\/)/i.test(address);

/**
 * The file that an address in the file `from` means. Games are written on Windows and moved between folders, so letter
 * case does not count, and where no path fits, the name alone does.
 */
export function fileFor(files: Files, address: string, from: string): string | undefined {
  if (isRemote(address)) return undefined;
  const wanted = address
    .trim()
    .replace(/[?#].*/s, "")
    .replaceAll("%20", " ")
    .toLowerCase();
  const parts = from.toLowerCase().split("/").slice(0, -1);
  for (const part of wanted.split(/[/\\]/))
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  const paths = [...files.keys()];
  const endingIn = (end: string) => paths.filter((path) => `/${path.toLowerCase()}`.endsWith(`/${end}`));
  const namesakes = endingIn(parts.at(-1) ?? "");
  return (
    paths.find((path) => path.toLowerCase() === parts.join("/")) ?? (namesakes.length === 1 ? namesakes[0] : undefined)
  );
}

/** A page with its scripts and style sheets. */
interface Parts {
  page: string;
  /** By path, the page first. */
  texts: Map<string, string>;
  /** The addresses in them that lead to no file. */
  absent: string[];
  hearsKeys: boolean;
}

function partsOf(files: Files, page: string): Parts {
  const texts = new Map([[page, ""]]);
  const absent: string[] = [];
  for (const path of texts.keys()) {
    const text = decodeText(files.get(path) ?? new Uint8Array());
    texts.set(path, text);
    for (const [, address] of [...(path === page ? text.matchAll(ADDRESS) : []), ...text.matchAll(IMPORT)]) {
      const found = fileFor(files, address, path);
      if (!found) absent.push(address);
      else if (!texts.has(found) && !/\.(ico|png|svg)$/i.test(found)) texts.set(found, "");
    }
  }
  const hearsKeys = [...texts].some(([path, text]) => !/jquery/i.test(path) && HEARS_KEYS.test(text));
  return { page, texts, absent, hearsKeys };
}

const rankOf = (path: string) => 2 * path.split("/").length - Number(/(^|\/)index\.html?$/i.test(path));

/** Undefined if these files hold no web game. */
export function webGameIn(files: Files): WebGame | { reason: string } | undefined {
  const paths = [...files.keys()].sort((a, b) => rankOf(a) - rankOf(b));
  const pages = paths.filter((path) => /\.html?$/i.test(path));
  const candidates = (pages.length > 0 ? pages : paths.filter((path) => /\.m?js$/i.test(path)))
    .slice(0, 20)
    .map((page) => partsOf(files, page));
  const hasBuildFile = paths.some((path) => BUILD_FILE.test(path));
  const needsBuild = ({ page, texts, absent, hearsKeys }: Parts) =>
    [...texts.keys()].some((path) => UNBUILT.test(path)) ||
    /text\/(babel|jsx)/.test(texts.get(page) ?? "") ||
    (hasBuildFile && !hearsKeys && (absent.some((address) => !isRemote(address)) || texts.size === 1));
  const best =
    candidates.find((one) => one.hearsKeys && !needsBuild(one)) ??
    candidates.find(({ hearsKeys }) => hearsKeys) ??
    (pages.length > 0 ? candidates[0] : undefined);
  if (!best) return undefined;

  const engine = ENGINE.exec([...best.texts.keys(), ...best.absent].slice(1).join("/"))?.[1];
  if (engine)
    return {
      reason: `the game uses the engine ${reveal(engine)}, whose screen cannot be read. Put the slide in a function of its own, which can be graded without the game`,
    };
  if (needsBuild(best)) return { reason: NEEDS_BUILD };
  if ([...best.texts.values()].reduce((sum, { length }) => sum + length, 0) > MAX_CODE_BYTES)
    return { reason: `the game has more than ${MAX_CODE_BYTES / 2 ** 20} MiB of scripts and styles` };
  return { files, page: best.page };
}
