import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { inEveryBrowser } from "../../support/other-browsers.ts";
import { gameAfter, READABLE, webGame } from "../../support/web-games.mjs";

/** A server of our own on loopback, which notes all that reaches it. */
async function listen() {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    response.end();
  }).on("upgrade", (request, socket) => {
    heard.push(request.url);
    socket.destroy();
  });
  server.on("connection", () => heard.push("a connection"));
  const udp = createSocket("udp4").on("message", () => heard.push("a UDP packet"));
  await Promise.all([once(server.listen(0, "127.0.0.1"), "listening"), once(udp.bind(0, "127.0.0.1"), "listening")]);
  onTestFinished(() => {
    server.close().closeAllConnections();
    udp.close();
  });
  return { heard, url: `http://127.0.0.1:${server.address().port}`, stun: `stun:127.0.0.1:${udp.address().port}` };
}

const callPeer = (stun) => `const peer = new RTCPeerConnection({ iceServers: [{ urls: "${stun}" }] });
  peer.createDataChannel(""); peer.setLocalDescription()`;

const waysOut = ({ url, stun }) => [
  `fetch("${url}/fetch", { mode: "no-cors" }).catch(() => {})`,
  `const request = new XMLHttpRequest(); request.open("GET", "${url}/xhr"); request.send()`,
  `new WebSocket("${url.replace("http", "ws")}/socket")`,
  `new EventSource("${url}/events")`,
  `navigator.sendBeacon("${url}/beacon")`,
  `import("${url}" + "/module").catch(() => {})`,
  `new Worker("data:text/javascript,fetch('${url}/worker')")`,
  `new Audio("${url}/audio").load()`,
  `open("${url}/window")`,
  `top.location = "${url}/top"`,
  `parent.location = "${url}/parent"`,
  `document.body.style.background = "url(" + "${url}/background)"`,
  `add('<img src="${url}/image"><iframe src="${url}/frame"></iframe><object data="${url}/object"></object>')`,
  `add('<link rel="stylesheet" href="${url}/style"><link rel="prefetch" href="${url}/prefetch">')`,
  `add('<form method="post" action="${url}/form"></form>'); document.forms[0].submit()`,
  `document.head.append(Object.assign(document.createElement("script"), { src: "${url}/script" }))`,
  callPeer(stun),
  `document.body.append(Object.assign(document.createElement("iframe"), {
    srcdoc: "<script>" + ${JSON.stringify(callPeer(stun))} + "</" + "script>" }))`,
];

/** Each would give something of the page's. */
const WAYS_IN = [
  "top.document.title",
  "parent.document.title",
  "top.localStorage.secret",
  "localStorage.secret",
  "document.cookie",
  "origin !== 'null'",
];

inEveryBrowser("a web game", (tab) => {
  async function grade(game) {
    await tab.open("/solve");
    await tab.pick(0, "game.html", game);
    await tab.text().toContain("Opened game.html");
    await tab.click("Grade");
    await tab.text("[role=status]").not.toMatch(/Not graded yet|Starting|Running/);
    return tab.evaluate(() => document.querySelector("[role=status]").textContent);
  }

  test("reaches no network and nothing of the page's", async () => {
    const server = await listen();
    await tab.open("/solve");
    await tab.evaluate(() => {
      localStorage.secret = "work";
      // biome-ignore lint/suspicious/noDocumentCookie: every browser has this.
      document.cookie = "secret=work";
    });
    const attempts = [...waysOut(server), ...WAYS_IN.map((way) => `if (${way}) found.push("${way}")`)];
    const game = `<body><script>const found = [];
      const add = (html) => document.body.insertAdjacentHTML("beforeend", html);
      ${attempts.map((attempt) => `try { ${attempt} } catch {}`).join("\n")}
      try { localStorage.secret = "lost"; } catch {}
      throw new Error("Found: [" + found + "]")</script>`;
    // One that the game itself adds would open a connection in Firefox and WebKit, though no request follows.
    const preconnect = `<link rel="preconnect" href="${server.url}">`;
    expect(await grade(game + preconnect)).toContain("Found: []");
    expect(await tab.evaluate(() => localStorage.secret)).toBe("work");
    expect(server.heard).toEqual([]);
    // The server would have heard it.
    await tab.open("/open", server.url);
    expect(server.heard).toContain("/open");
  });

  test("cannot take its frame to another page", async () => {
    const { url, heard } = await listen();
    expect(await grade(`<script>onkeydown = () => {}; location = "${url}/away"</script>`)).toMatch(/^Not graded/);
    expect(heard).toEqual([]);
  });

  test.each([
    ["loops for ever, and catches every error", "for (;;) try { while (true); } catch {}", /loop that did not end/],
    ["loops through promises", "(function again() { Promise.resolve().then(again); })()", /loop that did not end/],
    ["loops in the text of a timer", 'setTimeout("eval(`for (;;);`)")', /loop that did not end/],
    ["opens dialogs", "setInterval(alert, 10)", /one dialog after another/],
    ["fills memory", "const kept = []; for (;;) kept.push(Array(1e6).fill(0))", /memory/],
    ["fills memory slowly", "const kept = []; setInterval(() => kept.push(new Array(1e6)))", /memory/],
  ])("that %s ends with a message", async (_, code, message) => {
    expect(await grade(gameAfter(code))).toMatch(message);
    expect(await tab.evaluate(() => document.querySelectorAll("iframe").length)).toBe(0);
  });

  test("is blamed when it is wrong, with its logic in the end of a transition", async () => {
    const look = READABLE["a start button, a question, storage, and logic in the end of a transition"];
    // Its rounds are short, so that a slow browser has few moves to play.
    const play = look.play.replace("if (slide(key))", "if (!(localStorage.moves > 20) && slide(key))");
    const merge = "if (tiles[at] === tiles[at + 1]) tiles.splice(at, 2, 2 * tiles[at], 0);";
    expect(await grade(webGame({ ...look, play, merge }))).toMatch(/^Wrong answer/);
  });
});
