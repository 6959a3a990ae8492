// Makes one HTML text of a game's files, since its frame can load nothing.
import { getMimeType } from "hono/utils/mime";
import jQuery from "jquery/dist/jquery.min.js?raw";
import { baseNameOf, type Files } from "../../../../worker/core/files/index.ts";
import { fileFor, isRemote, type WebGame } from "../../../../worker/core/grade/index.ts";
import { decodeText } from "../../../../worker/core/puzzle/index.ts";
import { guard, type Script } from "./scripts.ts";

const JQUERY = /(^|\/)jquery([-.@]?(\d[\d.]*|latest))?(\.slim)?(\.min)?(\.js)?([?#]|$)/i;
const SCRIPT_TYPES = /^(|module|(text|application)\/(java|ecma)script)$/i;
const UNWANTED = "base, meta[http-equiv], link, iframe, frame, object, embed, source";
/** Of all pictures together. They matter only for their size, and each start reads them again. */
const MAX_PICTURE_BYTES = 2 ** 20;

export interface Bundle {
  html: string;
  /** Scripts and style sheets that the page names, and that are not among its files. */
  missing: string[];
  /** The addresses of scripts on other sites. */
  remote: string[];
}

const scriptUrl = (code: string) => `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
const pictureUrl = (path: string, bytes: Uint8Array) =>
  `data:${getMimeType(path.toLowerCase())};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;

class Bundler {
  readonly missing: string[] = [];
  readonly remote: string[] = [];
  /** The import map. Modules may import each other in a circle, so they cannot hold each other's text. */
  readonly imports: Record<string, string> = {};
  private readonly files: Files;
  private readonly sheets = new Set<string>();
  private pictureBytes = 0;

  constructor(files: Files) {
    this.files = files;
  }

  read = (path: string): string => decodeText(this.files.get(path) ?? new Uint8Array());

  private code(source: string, path: string, kind: Script["kind"]): string {
    const name = baseNameOf(path);
    return guard({ source, name, kind, resolve: (specifier) => this.module(specifier, path) });
  }

  private noteLack(address: string): void {
    (isRemote(address) ? this.remote : this.missing).push(address);
  }

  private module(address: string, from: string): string {
    const path = fileFor(this.files, address, from);
    const name = `game:${encodeURIComponent(path ?? address)}`;
    if (name in this.imports) return name;
    this.imports[name] = scriptUrl("");
    if (path) this.imports[name] = scriptUrl(this.code(this.read(path), path, "module"));
    else this.noteLack(address);
    return name;
  }

  picture(address: string, from: string): string {
    const path = fileFor(this.files, address, from) ?? "";
    const bytes = this.files.get(path);
    if (!bytes || !getMimeType(path.toLowerCase())?.startsWith("image/")) return "data:,";
    this.pictureBytes += bytes.length;
    return this.pictureBytes > MAX_PICTURE_BYTES ? "data:," : pictureUrl(path, bytes);
  }

  styles(css: string, from: string): string {
    const imported = css.replace(/@import\s*(?:url\(\s*)?["']?([^"')\s]+)["']?\)?[^;\n]*;?/g, (_, address) =>
      this.sheet(address, from),
    );
    return imported
      .replace(
        /url\(\s*["']?(?!["']?(?:data:|#))([^"')]*)["']?\s*\)/g,
        (_, address) => `url(${this.picture(address, from)})`,
      )
      .replaceAll("</", "<\\/");
  }

  /** One from another site is left out in silence: most only bring a font. */
  sheet(address: string, from: string): string {
    const path = fileFor(this.files, address, from);
    if (!path && !isRemote(address)) this.missing.push(address);
    if (!path || this.sheets.has(path)) return "";
    this.sheets.add(path);
    return this.styles(this.read(path), path);
  }

  /** `line` is where a script with no address starts in the page. */
  script(element: HTMLScriptElement, page: string, line: number): void {
    const kind = element.type === "module" ? "module" : "script";
    const address = element.getAttribute("src");
    element.removeAttribute("integrity");
    if (address === null) {
      element.text = this.code("\n".repeat(line) + element.text, page, kind);
      return;
    }
    const path = fileFor(this.files, address, page);
    if (!path) this[JQUERY.test(address) || isRemote(address) ? "remote" : "missing"].push(address);
    if (path && kind === "module") element.src = scriptUrl(`import ${JSON.stringify(this.module(address, page))};`);
    else if (path) element.src = scriptUrl(this.code(this.read(path), path, kind));
    else if (JQUERY.test(address)) element.src = scriptUrl(this.code(jQuery, "jquery", kind));
    else element.remove();
  }

  handlers(element: Element, page: string): void {
    for (const handler of element.attributes)
      if (handler.name.startsWith("on")) handler.value = this.code(handler.value, page, "handler");
  }
}

/** `parser` belongs to a window whose policy allows styles in the page. It runs and loads nothing. */
export function bundle({ files, page }: WebGame, parser: DOMParser): Bundle {
  const bundler = new Bundler(files);
  const isScript = /\.m?js$/i.test(page);
  const html = isScript
    ? `<body><script src="/${encodeURI(page)}"></script>`
    : bundler.read(page).replace(/\r\n?/g, "\n");
  const document = parser.parseFromString(html, "text/html");
  for (const style of document.querySelectorAll("style")) style.textContent = bundler.styles(style.textContent, page);
  for (const link of document.querySelectorAll("link[rel~=stylesheet i][href]")) {
    const style = document.createElement("style");
    style.dataset.href = link.getAttribute("href") ?? "";
    style.media = link.getAttribute("media") ?? "";
    style.textContent = bundler.sheet(style.dataset.href, page);
    link.replaceWith(style);
  }
  for (const element of document.querySelectorAll(UNWANTED)) element.remove();
  for (const image of document.images) image.src = bundler.picture(image.getAttribute("src") ?? "", page);
  for (const element of document.querySelectorAll("*")) bundler.handlers(element, page);
  for (const script of [...document.scripts].filter(({ type }) => SCRIPT_TYPES.test(type.trim())))
    bundler.script(script, page, html.slice(0, Math.max(0, html.indexOf(script.text))).split("\n").length - 1);
  const { imports, missing, remote } = bundler;
  const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  document.head.insertAdjacentHTML("afterbegin", importMap);
  return { html: `<!doctype html>${document.documentElement.outerHTML}`, missing, remote };
}
