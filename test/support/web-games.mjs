// Web games of our own. They share one logic, and differ in how they draw, start and hear keys.

const RIGHT_MERGE = "if (tiles[at] === tiles[at + 1]) tiles.splice(at, 2, 2 * tiles[at]);";
export const MERGES_TWICE = "if (tiles[at] === tiles[at + 1]) { tiles.splice(at, 2, 2 * tiles[at]); at--; }";

export const logic = (merge = RIGHT_MERGE) => `
const board = Array(16).fill(0);
const WAYS = { ArrowLeft: [0, 4, 1], ArrowRight: [3, 4, -1], ArrowUp: [0, 1, 4], ArrowDown: [12, 1, -4] };
function slideLine(line) {
  const tiles = line.filter(Boolean);
  for (let at = 0; at < tiles.length - 1; at++) ${merge}
  return line.map((_, at) => tiles[at] ?? 0);
}
function slide(key) {
  if (!WAYS[key]) return false;
  const before = String(board);
  const [first, across, along] = WAYS[key];
  for (let line = 0; line < 4; line++) {
    const cells = [0, 1, 2, 3].map((at) => first + line * across + at * along);
    slideLine(cells.map((cell) => board[cell])).forEach((tile, at) => { board[cells[at]] = tile; });
  }
  return String(board) !== before;
}
function addTile() {
  const blanks = [...board.keys()].filter((cell) => !board[cell]);
  board[blanks[Math.floor(Math.random() * blanks.length)]] = Math.random() < 0.9 ? 2 : 4;
}
addTile();
addTile();
`;

export const STYLE = `
#grid { position: relative; display: grid; grid-template: repeat(4, 80px) / repeat(4, 80px); }
#grid > * { display: grid; place-items: center; }
#grid > .over { position: absolute; width: 80px; height: 80px; }`;

const DRAW = `grid.innerHTML = board.map((tile) => "<div>" + (tile || "") + "</div>").join("");`;
const PLAY = `addEventListener("keydown", ({ key }) => { if (slide(key)) { addTile(); draw(); } }); draw();`;

const HEAD = "<!doctype html><title>2048</title>";

export const webGame = ({ merge = RIGHT_MERGE, head = HEAD, body = "", style = "", draw = DRAW, play = PLAY } = {}) =>
  `${head}<style>${STYLE}${style}</style>
<h1>2048</h1>${body}<div id="grid"></div>
<script>${logic(merge)}
const grid = document.getElementById("grid");
const place = (cell) => "left:" + (cell % 4) * 80 + "px;top:" + (cell >> 2) * 80 + "px";
const over = (cell, text, name = "") =>
  grid.insertAdjacentHTML("beforeend", '<div class="over ' + name + '" style="' + place(cell) + '">' + text + "</div>");
function draw() { ${draw} }
${play}
</script>`;

/** A right game that first runs `code`. */
export const gameAfter = (code) => webGame({ play: `${code};\n${PLAY}` });

/** Right games that can be read surely. */
export const READABLE = {
  "a canvas that is painted over in every frame": {
    body: '<canvas width="400" height="400"></canvas>',
    draw: `const pen = document.querySelector("canvas").getContext("2d");
      board.forEach((tile, cell) => {
        pen.setTransform(1, 0, 0, 1, (cell % 4) * 100, (cell >> 2) * 100);
        pen.beginPath();
        pen.roundRect(5, 5, 90, 90, 8);
        pen.fill();
        if (tile) pen.fillText(tile, 30, 60);
      });`,
    play: `onkeyup = ({ code }) => slide(code) && addTile(); (function loop() { draw(); requestAnimationFrame(loop); })();`,
  },
  "a start button, a question, storage, and logic in the end of a transition": {
    body: '<a href="javascript:begin()">Play</a><p id="bar" style="transition: margin 0.2s"></p>',
    play: `async function turn({ key }) {
        if (slide(key)) {
          bar.style.marginRight = (localStorage.moves = Number(localStorage.getItem("moves")) + 1) + "px";
          await new Promise((done) => bar.addEventListener("transitionend", done, { once: true }));
          addTile();
          draw();
        }
        addEventListener("keydown", turn, { once: true });
      }
      function begin() { if (prompt("Board size?") === "4") { setTimeout("draw()", 50); turn({}); } }`,
  },
  "jQuery from another site, and tiles that only a style sheet writes": {
    head: '<script src="https://cdn.example/jquery-1.11.1.min.js"></script>',
    style: '#grid > :not([data-tile="0"])::after { content: attr(data-tile); }',
    draw: `$("#grid").html(board.map((tile) => $("<div>").attr("data-tile", tile)));`,
    play: `$(() => { draw(); $(document).keydown((event) => {
        if (slide(event.key)) $("h1").animate({ marginLeft: 1 }, 30, () => { addTile(); draw(); });
      }); });`,
  },
  "a fading ghost and a floating score": {
    style: ".fades { animation: fade 0.9s forwards; } @keyframes fade { to { opacity: 0; translate: 0 -90px; } }",
    draw: `const old = [...grid.children].slice(0, 16).map((cell) => cell.textContent);
      ${DRAW}
      over(5, 8, "fades");
      old.forEach((tile, cell) => tile && cell < 4 && over(cell, tile, "fades"));`,
  },
  "a table whose columns widen": {
    style: "#grid { display: block; } td { min-width: 30px; height: 60px; font-size: 48px; } table { margin: auto; }",
    draw: `const row = (at) => "<tr><td>" + board.slice(4 * at, 4 * at + 4).join("<td>");
      grid.innerHTML = "<table>" + [0, 1, 2, 3].map(row).join("") + "</table>";`,
  },
  "pictures that are named for their tiles, and loaded first": {
    style: "img { width: 70px; height: 70px; }",
    draw: `grid.replaceChildren(...board.map((tile) => Object.assign(new Image(), { src: "img/" + tile + ".png" })));`,
    play: `Object.assign(new Image(), { src: "img/2.png", onload() { ${PLAY} } });`,
  },
  "no doctype, lengths with no unit, and the key S to begin": {
    head: "",
    draw: `grid.replaceChildren();
      board.forEach((tile, cell) => over(0, tile || "") ??
        Object.assign(grid.lastChild.style, { left: (cell % 4) * 80, top: (cell >> 2) * 80 }));`,
    play: `onkeydown = ({ key }) => {
        if (key === "s") { board.fill(0); addTile(); }
        if (key === "s" || (grid.firstChild && slide(key))) { addTile(); draw(); }
      };`,
  },
  "a slow redraw": { draw: `setTimeout(() => { ${DRAW} }, 3500);` },
};

/** Right games whose screens mislead. They must never be called wrong. */
export const MISLEADING = {
  "pictures for large tiles": {
    draw: `grid.innerHTML = board.map((tile) => "<div>" + (tile >= 32 ? "<img alt=''>" : tile || "") + "</div>").join("");`,
  },
  "a covered cell": { draw: `${DRAW} grid.children[5].textContent = "★";` },
  "old numbers under blank tiles": {
    style: ".over { background: white; }",
    draw: `if (!grid.children.length) ${DRAW}
      for (const cover of grid.querySelectorAll(".over")) cover.remove();
      board.forEach((tile, cell) => (tile ? (grid.children[cell].textContent = tile) : over(cell, "")));`,
  },
  "a score that stays over the board": { draw: `${DRAW} over(0, Math.max(...board));` },
  "a board that is always one move behind": {
    play: `addEventListener("keydown", ({ key }) => { draw(); if (slide(key)) addTile(); }); draw();`,
  },
};

/** A right game of modules that import each other, with its style sheet in a folder. */
export const PROJECT = {
  "my game/README.html": "<p>Open index.html.</p>",
  "my game/index.html": `<link rel="stylesheet" href="CSS\\main.css?v=2"><div id="grid"></div>
    <script type="module" src="/js/main.js"></script>`,
  "my game/css/main.css": '@import url("grid.css");',
  "my game/css/grid.css": STYLE,
  "my game/js/main.js": `import { addTile, board, slide } from "./logic.js";
    export const draw = () => { ${DRAW} };
    ${PLAY}`,
  "my game/js/logic.js": `import "./main.js"; ${logic()} export { addTile, board, slide };`,
};
