// The game in a real pseudo-terminal, with tmux as the screen.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { drawBoard } from "../../../cli/commands/play.ts";
import { casesOf } from "../../../worker/core/puzzle/game.ts";
import { makeCases } from "../../../worker/core/puzzle/notation.ts";
import { COMMAND, scratch, slide2048 } from "../../support/command.ts";
import { keysUntil, played } from "../../support/game.ts";
import { has } from "../../support/tools.mjs";

function openTerminal(flags, { env = "NO_COLOR=" } = {}) {
  const folder = scratch({
    "play.sh": `before=$(stty -g)
      ${env} sh -c 'echo $$ > pid; exec "$@"' - "${process.execPath}" "${COMMAND}" play ${flags}
      echo "status $? $([ "$(stty -g)" = "$before" ] && echo restored)"; exec cat`,
  });
  const tmux = (...args) =>
    execFileSync("tmux", ["-S", `${folder}/socket`, "-f", "/dev/null", ...args], { encoding: "utf8" });
  tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "sh play.sh");
  onTestFinished(() => void tmux("kill-server"));
  const read = (name) => readFileSync(`${folder}/${name}`, "utf8");
  const screen = (...more) => expect.poll(() => tmux("capture-pane", "-p", ...more), { timeout: 20_000 });
  return {
    tmux,
    read,
    screen,
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", text),
    shows: ({ grid }) =>
      screen().toMatch(
        new RegExp(
          grid
            .flat()
            .map((tile) => `\\s${tile || "\\."}`)
            .join("\\s*"),
        ),
      ),
    async endsWith(status) {
      await screen().toContain(`status ${status} restored`);
      expect(tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1\n");
    },
  };
}

test("with no terminal, or a bad flag, it says so", () => {
  expect(slide2048(["play"])).toMatchObject({ status: 2, stderr: expect.stringContaining("needs a terminal") });
  expect(slide2048(["play", "--target", "100"]).stderr).toContain("power of two");
});

test("tiles are aligned at any value", () => {
  const lines = drawBoard(
    [
      [2, 2 ** 30],
      [2 ** 17, 0],
    ],
    { columns: 80, rows: 0, hasColour: false },
  );
  expect(lines).toEqual(["       2       1073741824 ", "    131072          .     "]);
});

describe.skipIf(!has("tmux"))("in a terminal", () => {
  test("with no flags it offers the default game", async () => {
    const terminal = openTerminal("");
    await terminal.screen().toContain("default game, 5 by 5 and won at 2048?");
    terminal.press("Enter");
    await terminal.screen().toMatch(/Target 2048\s+([.2]\s+){25}Arrows/);
    await terminal.screen("-e").toContain("48;5;255m");
  });

  test("a bad choice is explained and asked again, also when typed ahead", async () => {
    const terminal = openTerminal("");
    await terminal.screen().toContain("[Y/n]");
    terminal.press("n", "Enter", "11", "Enter", "39", "BSpace", "Enter", "100", "Enter");
    await terminal.screen().toMatch(/from 2 to 10\.\nSide.*: 3\n.*100\nThe target must be a power of two.*\nTarget/);
    terminal.press("64", "Enter");
    await terminal.screen().toMatch(/Target 64\s+([.2]\s+){9}Arrows/);
  });

  test("arrows and letters in either case move, and a burst loses no key", async () => {
    const terminal = openTerminal("--size 8 --seed a1 --record moves.txt");
    await terminal.shows(played({ side: 8 }, ""));
    const burst = "aSdW".repeat(75);
    terminal.press("Left", "Down", "Right", "Up");
    terminal.type(`${burst}au`);
    const game = played({ side: 8 }, `asdw${burst}`);
    await terminal.screen().toContain("Move undone");
    await terminal.shows(game);
    terminal.type("Q");
    await terminal.endsWith(0);
    expect(terminal.read("moves.txt")).toBe(makeCases(casesOf(game)));
  });

  test("a move that changes nothing says so, with no colour if none is wanted", async () => {
    const terminal = openTerminal("--seed a1", { env: "NO_COLOR=1" });
    await terminal.screen().toContain("Score 0");
    terminal.type("a".repeat(30));
    await terminal.screen().toContain("Nothing moves left");
    await terminal.shows(played({}, "a".repeat(30)));
    await terminal.screen("-e").not.toContain("48;5");
  });

  test("a win offers to go on, and a loss to play again", async () => {
    const setup = { side: 2, target: 8 };
    const terminal = openTerminal("--size 2 --target 8 --seed a1");
    await terminal.screen().toContain("Score 0");
    const toWin = keysUntil("won", setup);
    terminal.type(toWin);
    await terminal.screen().toContain("You win: you made 8! Go on?");
    terminal.type(`y${keysUntil("lost", setup, toWin).slice(toWin.length)}`);
    await terminal.screen().toContain("no move is left. Play again?");
    terminal.type("y");
    await terminal.screen().toContain("Score 0 ");
  });

  test.each([
    ["q", 0],
    ["Escape", 0],
    ["C-c", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("%s restores the terminal, and keeps the record", async (way, status) => {
    const terminal = openTerminal("--seed a1 --record moves.txt");
    await terminal.screen().toContain("Score 0");
    terminal.type("as");
    await terminal.screen().toContain("Moves 2");
    if (way.startsWith("SIG")) process.kill(Number(terminal.read("pid")), way);
    else terminal.press(way);
    await terminal.endsWith(status);
    await terminal.screen().toMatch(/Seed a1\n Saved 2 cases in moves.txt\nstatus/);
    expect(terminal.read("moves.txt")).toBe(makeCases(casesOf(played({}, "as"))));
  });

  test("a record that cannot be written is refused before the game", async () => {
    const terminal = openTerminal("--record no/such/folder");
    await terminal.screen().toContain("cannot write no/such/folder");
    await terminal.endsWith(2);
  });
});
