import { expect, test } from "vitest";
import { fileFor, webGameIn } from "../../../../worker/core/grade/game/web-game.ts";
import { toUtf8 } from "../../../../worker/core/puzzle/index.ts";

const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, toUtf8(text)]));
const KEYS = 'addEventListener("keydown", move)';
const loading = (address) => `<script src="${address}"></script>`;

test.each([
  [
    "the page that hears keys, not the menu",
    { "index.html": "<a>", "play.html": loading("a.js"), "a.js": KEYS },
    "play.html",
  ],
  ["index.html before a copy", { "a.html": KEYS, "index.html": KEYS, "old/index.html": KEYS }, "index.html"],
  [
    "keys in an imported module",
    { "index.html": "", "b.html": loading("a.js"), "a.js": 'import "./k.js"', "k.js": KEYS },
    "b.html",
  ],
  [
    "the built page beside its source",
    { "index.html": loading("main.ts"), "main.ts": KEYS, "dist/index.html": loading("a.js"), "dist/a.js": KEYS },
    "dist/index.html",
  ],
  [
    "a plain game that has a package.json",
    { "index.html": loading("a.js"), "a.js": KEYS, "package.json": "{}" },
    "index.html",
  ],
  ["a game in a folder with an engine's name", { "a.html": loading("three/a.js"), "three/a.js": KEYS }, "a.html"],
  ["a script that makes its own page", { "game.js": KEYS }, "game.js"],
])("finds %s", (_, texts, page) => {
  expect(webGameIn(filesOf(texts))).toMatchObject({ page });
});

test("a function is no game, even beside a page of text", () => {
  expect(webGameIn(filesOf({ "solution.js": "function slide(row) {}" }))).toBeUndefined();
  expect(webGameIn(filesOf({ "solution.py": "def slide(row): pass", "task.html": "<h1>2048</h1>" }))).toBeUndefined();
});

test.each([
  ["TypeScript", { "index.html": loading("/src/main.ts"), "src/main.ts": KEYS }, /must be built/],
  ["output that was not handed in", { "index.html": loading("out/main.js"), "tsconfig.json": "{}" }, /must be built/],
  [
    "React's empty page",
    {
      "public/index.html": '<link href="%PUBLIC_URL%/a.json">',
      "public/a.json": "",
      "src/App.js": KEYS,
      "package.json": "{}",
    },
    /must be built/,
  ],
  ["an engine", { "index.html": loading("https://cdn.example/phaser.min.js") + KEYS }, /engine phaser/],
  ["too much code", { "index.html": loading("a.js"), "a.js": KEYS.padEnd(9 * 2 ** 20) }, /more than 8 MiB/],
])("declines %s", (_, texts, reason) => {
  expect(webGameIn(filesOf(texts)).reason).toMatch(reason);
});

test.each([
  ["../JS\\Game.js?v=2", "a/js/game.js"],
  ["/my%20style.css", "a/my style.css"],
  ["lost/game.js", undefined],
  ["https://cdn.example/my style.css", undefined],
])("the address %s means %s", (address, path) => {
  const files = filesOf({ "a/js/game.js": "", "b/game.js": "", "a/my style.css": "" });
  expect(fileFor(files, address, "a/pages/index.html")).toBe(path);
});
