// Finds the files that may start a Python game, and puts our player beside one.
import type { Files } from "../../files/index.ts";
import { toUtf8 } from "../../puzzle/index.ts";
import { type Fault, faultInWords, verdictOf } from "../../report/messages/index.ts";
import { endOfLog } from "../runner.ts";
import type { Program } from "../submission/layout.ts";
import { type Source, withoutComments } from "../submission/project.ts";
import type { Sight } from "./player.ts";
import PLAYER from "./python/player.py?raw";
import STAND_INS from "./python/stand_ins/__init__.py?raw";
import ARRAYS from "./python/stand_ins/arrays.py?raw";
import SDL from "./python/stand_ins/sdl.py?raw";
import TERMINAL from "./python/stand_ins/terminal.py?raw";
import TK from "./python/stand_ins/tk.py?raw";
import WORLD from "./python/stand_ins/world.py?raw";

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., \t]+|[*(])/gm;
const SCREEN = /^(tkinter|customtkinter|pygame|curses|msvcrt|getch|getkey|readchar|termios|keyboard|pynput)$/i;
const OTHER_SCREEN =
  /^(PyQt\d|PySide\d?|wx|gi|kivy|arcade|pyglet|pgzrun|pyxel|ursina|panda3d|pyray|turtle|flet|textual|\w*SimpleGUI\w*|flask|django|streamlit)$/i;
const READS_KEYS = /\b(input|raw_input|getpass|getchar)\s*\(|\bstdin\b/;
/** A statement that does something, at the top level of a file. */
const STARTS = /^(if __name__|while\b|try:|(\w+\s*=\s*)?[\w.]+\()/m;
const LIKELY_NAME = /main|2048|game|play|app|run|start|gui|ui/i;
const UNLIKELY_NAME = /(^|[\W_])(ai|bot|agent|auto)|solve|train|simul|debug|bench/i;

export interface PythonGame {
  entry: Source;
  /** Whether it imports a library for a screen or a keyboard, so that it is surely no plain program. */
  hasScreen: boolean;
  /** Whether it draws random numbers, as every game does and no answer to the puzzle. */
  hasChance: boolean;
  /** Such as "PyQt5": a library that it needs, and for which we have no stand-in. */
  otherScreen?: string;
}

const importsOf = (code: string): string[] =>
  [...code.matchAll(IMPORT)].flatMap(([, from = "", names]) => `${from} ${names}`.match(/\w+/g) ?? []);

/** The likeliest first: a file that no other imports, that starts something, and that has a game's name. */
export function pythonGamesIn(sources: Source[]): PythonGame[] {
  const files = sources
    .filter(({ language }) => language.name === "Python")
    .map((source) => ({ source, code: withoutComments(source) }))
    .map((file) => ({ ...file, imports: importsOf(file.code) }));
  const imported = new Set(files.flatMap(({ imports }) => imports));
  const games = files.slice(0, 100).flatMap((file) => {
    const parts = new Set([file]);
    for (const { imports } of parts)
      for (const other of files) if (imports.includes(other.source.stem)) parts.add(other);
    const libraries = [...parts]
      .flatMap(({ imports }) => imports)
      .filter((name) => !files.some(({ source }) => source.stem === name));
    const hasScreen = libraries.some((name) => SCREEN.test(name));
    const otherScreen = libraries.find((name) => OTHER_SCREEN.test(name));
    if (!hasScreen && !otherScreen && ![...parts].some(({ code }) => READS_KEYS.test(code))) return [];
    const { path, stem } = file.source;
    const hasChance = [...parts].some(({ code }) => /\b(random|secrets)\b/.test(code));
    const signs = [
      STARTS.test(file.code),
      !otherScreen,
      !UNLIKELY_NAME.test(path),
      !imported.has(stem),
      LIKELY_NAME.test(stem),
    ];
    const merit = signs.reduce((sum, sign) => 2 * sum + Number(sign), 0);
    return { entry: file.source, hasScreen, hasChance, otherScreen, merit };
  });
  return games.sort((a, b) => b.merit - a.merit);
}

/** The package `stand_ins`, for a script that is in `folder`. */
export function standInFiles(folder: string): Files {
  const texts = Object.entries({
    __init__: STAND_INS,
    arrays: ARRAYS,
    sdl: SDL,
    terminal: TERMINAL,
    tk: TK,
    world: WORLD,
  });
  return new Map(texts.map(([name, text]) => [`${folder}/stand_ins/${name}.py`, toUtf8(text)]));
}

/** The program that a host runs for each start of the game. Orders go to its stdin, and sights come from its stdout. */
export function withPlayer(game: Program): Program {
  const entry = ".slide2048/player.py";
  const path = `${game.folder}/${game.entry}`.split("/").filter((part) => part !== ".");
  const text = `${PLAYER}\nPlayer().play(${JSON.stringify(path.join("/"))})\n`;
  const files = new Map([...game.files, ...standInFiles(".slide2048"), [entry, toUtf8(text)]]);
  return { ...game, role: "harness", files, folder: ".", entry: `./${entry}`, text };
}

/** A line from the player. The game can write one too, so it may be anything. */
export function parseReply(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return { end: { why: "crash" } };
  }
}

/** The reply of a player whose run has ended with no last sight. */
export function replyAtEnd(fault: Fault | undefined, log: string): Sight {
  if (!fault) return { end: { why: "exit" } };
  if (verdictOf(fault) === "time-limit") return { end: { why: "endless", log: endOfLog(log) } };
  if (verdictOf(fault) === "memory-limit") return { end: { why: "memory" } };
  return { end: { why: "crash", log: endOfLog(log) || `It ${faultInWords(fault)}.` } };
}
