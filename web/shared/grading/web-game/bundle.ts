// Makes one HTML text of a game's files, since its frame can load nothing.
import jQuery from "jquery/dist/jquery.min.js?raw";
import { baseNameOf, type Files } from "../../../../worker/core/files/index.ts";
import { fileFor, isRemote, type WebGame } from "../../../../worker/core/grade/index.ts";
import { decodeText } from "../../../../worker/core/puzzle/index.ts";
import { guard } from "./scripts.ts";

const JQUERY = /(^|\/)jquery([-.@]?(\d[\d.]*|latest))?(\.slim)?(\.min)?(\.js)?([?#]|$)/i;
const SCRIPT_TYPES = /^(|module|(text|application)\/(java|ecma)script)$/i;
const UNWANTED = "base, meta[http-equiv], link, iframe, frame, object, embed, source";
const CSS_IMPORT = /@import\s*(?:url\(\s*)?["']?([^"')\s]+)["']?\)?[^;\n]*;?/g;
const CSS_FILE = /url\((?!\s*["']?(?:data:|#))[^)]*\)/g;

export interface Bundle {
  html: string;
  /** Scripts and style sheets that the page names, and that are not among its files. */
  missing: string[];
  /** The addresses of scripts on other sites. */
  remote: string[];
}

const scriptUrl = (code: string) => `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;

class Bundler {
  readonly missing: string[] = [];
  readonly remote: string[] = [];
  /** The import map. Modules may import each other in a circle, so they cannot hold each other's text. */
  readonly imports: Record<string, string> = {};
  private readonly files: Files;
  private readonly sheets = new Set<string>();

  constructor(files: Files) {
    this.files = files;
  }

  read = (path: string): string => decodeText(this.files.get(path) ?? new Uint8Array());

  private code(source: string, path: string, isModule = false): string {
    return guard({ source, name: baseNameOf(path), isModule, resolve: (address) => this.module(address, path) });
  }

  private noteLack(address: string): void {
    (isRemote(address) ? this.remote : this.missing).push(address);
  }

  private module(address: string, from: string): string {
    const path = fileFor(this.files, address, from);
    const name = `game:${encodeURIComponent(path ?? address)}`;
    if (name in this.imports) return name;
    this.imports[name] = scriptUrl("");
    if (path) this.imports[name] = scriptUrl(this.code(this.read(path), path, true));
    else this.noteLack(address);
    return name;
  }

  /** Nobody sees the frame, so it needs no pictures and no fonts. */
  styles(css: string, from: string): string {
    return css
      .replace(CSS_IMPORT, (_, address) => this.sheet(address, from))
      .replace(CSS_FILE, "url(data:,)")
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
    const isModule = element.type === "module";
    const address = element.getAttribute("src");
    element.removeAttribute("integrity");
    if (address === null) {
      element.text = this.code("\n".repeat(line) + element.text, page, isModule);
      return;
    }
    const path = fileFor(this.files, address, page);
    if (path && isModule) element.src = scriptUrl(`import ${JSON.stringify(this.module(address, page))};`);
    else if (path) element.src = scriptUrl(this.code(this.read(path), path));
    else if (JQUERY.test(address)) element.src = scriptUrl(this.code(jQuery, "jquery"));
    else {
      this.noteLack(address);
      element.remove();
    }
  }

  handlers(element: Element, page: string): void {
    for (const handler of element.attributes)
      if (handler.name.startsWith("on")) handler.value = this.code(handler.value, page);
  }
}

/** `parser` belongs to a window whose policy allows styles in the page. It runs and loads nothing. */
export function bundle({ files, page }: WebGame, parser: DOMParser): Bundle {
  const bundler = new Bundler(files);
  const isScript = /\.m?js$/i.test(page);
  const html = isScript
    ? `<!doctype html><body><script src="/${encodeURI(page)}"></script>`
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
  for (const image of document.images) {
    image.dataset.src = image.getAttribute("src") ?? "";
    image.src = "data:,";
  }
  for (const element of document.querySelectorAll("*")) bundler.handlers(element, page);
  for (const script of [...document.scripts].filter(({ type }) => SCRIPT_TYPES.test(type.trim())))
    bundler.script(script, page, html.slice(0, Math.max(0, html.indexOf(script.text))).split("\n").length - 1);
  const { imports, missing, remote } = bundler;
  const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  document.head.insertAdjacentHTML("afterbegin", importMap);
  const doctype = document.compatMode === "BackCompat" ? "" : "<!doctype html>";
  return { html: doctype + document.documentElement.outerHTML, missing, remote };
}
