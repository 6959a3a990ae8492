// Finds the page of a web game, and declines a game that no browser could open as it is.
import { baseNameOf, type Files, folderOf, isWebPage, resolvePath } from "../../files/index.ts";
import { decodeText, sumOf } from "../../puzzle/index.ts";
import { NOT_PLAYED } from "../../report/messages/index.ts";

export interface WebGame {
  files: Files;
  /** The path of its HTML file. A game that has none is one script, which then gets an empty page. */
  page: string;
}

/** What Node says of a page's script that is run as a program. */
export const MISSES_BROWSER = /^ReferenceError: (document|window|\$) is not defined/m;

const HEARS_KEYS = /key(down|up|press)/i;
const SCRIPT = /<script\b/i;
const ADDRESS = /<(?:script|link)\b[^<>]{0,500}?\b(?:src|href)\s*=\s*["']?([^"'<>\s]+)/gi;
const IMPORT = /\b(?:from|import)\s*["']([^"'\n]{1,200})["']/g;
const ENGINE =
  /\b(phaser|cocos(?:2d)?|pixi|three|babylon|unity|godot|kaboom|kaplay|createjs|easeljs|egret)(?=[-./@]|loader|$)/i;
const UNBUILT = /\.(tsx?|jsx|vue|svelte|coffee|s[ac]ss|less)$/i;
const BUILD_FILE = /(^|\/)(package|tsconfig|angular)\.json$/;
/** Each script is read whole and rewritten, while the page waits. */
const MAX_CODE_MIB = 8;

export const isRemote = (address: string): boolean => /^([a-z][a-z\d+.-]+:|\/\/)/i.test(address);

/**
 * The file that an address in the file `from` means. Games are written on Windows and moved between folders, so letter
 * case does not count, and where no path fits, the name alone does.
 */
export function fileFor(files: Files, address: string, from: string): string | undefined {
  if (isRemote(address)) return undefined;
  const relative = address
    .trim()
    .replace(/[?#].*/s, "")
    .replaceAll("%20", " ")
    .replaceAll("\\", "/");
  const wanted = resolvePath(folderOf(from), relative).toLowerCase();
  const namesakes = [...files.keys()].filter((path) => baseNameOf(path).toLowerCase() === baseNameOf(wanted));
  return namesakes.length === 1 ? namesakes[0] : namesakes.find((path) => path.toLowerCase() === wanted);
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

const isScript = (path: string) => /\.m?js$/i.test(path);
const rankOf = (path: string) => 2 * path.split("/").length - Number(/(^|\/)index\.html?$/i.test(path));

/** Undefined if these files hold no web game. */
export function webGameIn(files: Files): WebGame | { reason: string } | undefined {
  const paths = [...files.keys()].sort((a, b) => rankOf(a) - rankOf(b));
  const pages = paths.filter(isWebPage);
  const candidates = (pages.length > 0 ? pages : paths.filter(isScript))
    .slice(0, 20)
    .map((page) => partsOf(files, page));
  const hasBuildFile = paths.some((path) => BUILD_FILE.test(path));
  const needsBuild = ({ page, texts, absent, hearsKeys }: Parts) =>
    [...texts.keys()].some((path) => UNBUILT.test(path)) ||
    /text\/(babel|jsx)/.test(texts.get(page) ?? "") ||
    (hasBuildFile && !hearsKeys && (absent.some((address) => !isRemote(address)) || ![...texts.keys()].some(isScript)));
  const best =
    candidates.find((one) => one.hearsKeys && !needsBuild(one)) ??
    candidates.find(({ hearsKeys }) => hearsKeys) ??
    // A page with no script, such as the task's own text, may lie beside a program.
    candidates.find(({ page, texts }) => pages.includes(page) && (hasBuildFile || SCRIPT.test(texts.get(page) ?? "")));
  if (!best) return undefined;

  const loaded = [...best.texts.keys()].slice(1).map(baseNameOf);
  const engine = ENGINE.exec([...loaded, ...best.absent].join("/"))?.[1];
  if (engine) return { reason: NOT_PLAYED.engine(engine) };
  if (needsBuild(best)) return { reason: NOT_PLAYED["needs-build"]() };
  if (sumOf([...best.texts.values()].map(({ length }) => length)) > MAX_CODE_MIB * 2 ** 20)
    return { reason: NOT_PLAYED["too-much-code"](MAX_CODE_MIB) };
  return { files, page: best.page };
}
