"""Runs a game as `python FILE` would, with stand-ins for its screen, its keyboard and its clock.

It reads orders from stdin and writes sights to stdout, one line of JSON each: see player.ts. It knows nothing of the
slide. One process is one start of the game.
"""

from __future__ import annotations

import builtins
import contextlib
import json
import linecache
import math
import os
import random
import signal
import sys
import threading
import time
import types
from collections.abc import Iterator
from typing import Any, NoReturn

import stand_ins
from stand_ins import terminal
from stand_ins.world import NUMBER, Module, Order, Sight, Unsupported, World, named, returning, sleep

Grid = list[list[int]]
OURS = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(OURS)
# What one order may cost the game. A search for a blank on a full board draws random numbers for ever.
MAX_DRAWS, MAX_SECONDS = 20_000, 2
# These only dress a game up, so nothing is lost with them.
DRESSING = "tabulate texttable terminaltables prettytable pyfiglet art playsound matplotlib cursor emoji colored"

real_import, real_read, real_exit = builtins.__import__, os.read, os._exit


def patch(module: Any, **members: Any) -> None:
    vars(module).update(members)


def is_games(file: object) -> bool:
    return isinstance(file, str) and file.startswith(ROOT) and os.path.basename(OURS) not in file


def cell_of(value: Any, may_be_tile: bool = True) -> int | None:
    if type(value) is int:
        return value if value >= 0 else None
    if value is None or isinstance(value, str):
        found = NUMBER.fullmatch(value or "")
        return int(found[1]) if found else 0 if len(set((value or "").strip())) <= 1 else None
    if isinstance(value, float) or type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        return int(value) if 0 <= value < 2**31 else None
    members = getattr(value, "__dict__", {}) if may_be_tile and is_games_object(value) else {}
    names = [name for name in members if name.strip("_").split("__")[-1] in ("value", "val", "number", "num", "n")]
    return cell_of(members[names[0]], False) if names else None


def list_of(value: Any) -> Any:
    """The items of an array, or of a dictionary by the order of its keys. None for what has no items, or too many."""
    if not (isinstance(value, (list, tuple, dict)) or type(value).__name__ == "ndarray" and value.ndim):
        return None
    if not 3 <= len(value) <= 100:
        return None
    if isinstance(value, dict):
        return [value[key] for key in sorted(value, key=lambda key: (len(str(key)), str(key)))]
    return value if isinstance(value, (list, tuple)) else value.tolist()


def board_of(value: Any) -> Grid | None:
    """Rows of cells, or all cells one after another."""
    if not (items := list_of(value)):
        return None
    rows = [list_of(item) for item in items]
    if not all(rows):
        side = math.isqrt(len(items))
        rows = [items[at : at + side] for at in range(0, len(items), side)]
    if not all(len(row) == len(rows) for row in rows):
        return None
    board: Any = [[cell_of(cell) for cell in row] for row in rows]
    return None if any(None in row for row in board) else board


def is_games_object(value: Any) -> bool:
    owner = value if isinstance(value, type) else type(value)
    module = value if isinstance(value, types.ModuleType) else sys.modules.get(owner.__module__)
    return module is not None and is_games(vars(module).get("__file__"))


def members_of(value: Any) -> dict[Any, Any]:
    if isinstance(value, (list, tuple)):
        return dict(enumerate(value)) if len(value) <= 3 else {}
    if isinstance(value, dict):
        return value if len(value) <= 200 else {}
    if isinstance(value, types.MethodType):
        return {"self": value.__self__}
    if isinstance(value, types.FunctionType):
        return dict(enumerate(value.__closure__ or ()))
    if isinstance(value, types.CellType):
        return {"cell": value.cell_contents} if value != types.CellType() else {}
    return getattr(value, "__dict__", {}) if is_games_object(value) else {}


def roots() -> dict[str, Any]:
    """The game's variables: those of its main file, of the functions that are running, and of its handlers."""
    found: dict[str, Any] = {"<module>": sys.modules["__main__"]}
    frame = sys._getframe()
    while frame := frame.f_back:
        name = frame.f_code.co_name
        if name not in found and is_games(frame.f_code.co_filename):
            found[name] = dict(frame.f_locals)
    del World.handlers[:-20]
    return {**found, **{f"handler {getattr(one, '__name__', '')}": one for one in World.handlers}}


def all_boards() -> Iterator[tuple[str, Grid]]:
    """Breadth first, so that each board is found by its shortest path."""
    queue: list[tuple[list[Any], Any]] = [([name], value) for name, value in roots().items()]
    seen: set[int] = set()
    for path, value in queue:
        if id(value) in seen or len(queue) > 3000:
            continue
        seen.add(id(value))
        if board := board_of(value):
            yield json.dumps(path), board
        elif len(path) < 6:
            members = members_of(value).items()
            queue += [([*path, name], one) for name, one in members if type(name) in (str, int) and one is not None]


def board_at(path: str) -> Grid | None:
    value: Any = roots()
    for name in json.loads(path):
        value = members_of(value).get(name)
    return board_of(value)


def describe(error: BaseException | None, frame: Any = None) -> str:
    """An error, and the last places in the game's own files."""
    import traceback

    stack = traceback.extract_tb(error.__traceback__) if error else traceback.extract_stack(frame)
    lines = traceback.format_list([entry for entry in stack if is_games(entry.filename)][-3:])
    lines += traceback.format_exception_only(type(error), error) if error else []
    return "".join(lines).replace(ROOT + os.sep, "")


class Player:
    def __init__(self) -> None:
        self.output = os.dup(1)
        os.dup2(2, 1)
        start = self.read_order()
        self.watch: list[str] | None = start.get("watch")
        self.seed: str = start["seed"]
        self.lack: str | None = None
        self.draws = self.naps = self.threads = 0

    def read_order(self) -> Order:
        line = b""
        while not line.endswith(b"\n"):
            line += real_read(0, 65536) or real_exit(0)
        if hasattr(signal, "setitimer") and sys.platform != "emscripten":
            signal.signal(signal.SIGVTALRM, lambda _, frame: self.end("endless", describe(None, frame)))
            signal.setitimer(signal.ITIMER_VIRTUAL, MAX_SECONDS)
        return json.loads(line)

    def send(self, sight: Sight) -> None:
        line = json.dumps({**sight, "lack": self.lack}, default=float).encode() + b"\n"
        while line:
            line = line[os.write(self.output, line) :]

    def wait(self, sight: Sight) -> Order:
        boards = all_boards() if self.watch is None else ((path, board_at(path)) for path in self.watch)
        self.send({**sight, "boards": dict(boards), "error": World.error and describe(World.error)})
        World.error = None
        self.draws = self.naps = 0
        return self.read_order()

    def end(self, why: str, log: str | None = None) -> NoReturn:
        """No `except` or `finally` of the game can get in the way."""
        self.send({"end": {"why": why, "log": log}})
        self.read_order()
        real_exit(0)

    def sleep(self, seconds: float) -> None:
        """A game whose keys come by a listener may do nothing but sleep."""
        sleep(seconds)
        self.naps += 1
        if terminal.listeners and self.naps > 20:
            terminal.next_key()
        if self.threads and self.naps > 200:
            self.naps = 0
            raise SystemExit

    def run_thread(self, thread: threading.Thread) -> None:
        """At once, since a browser has no threads. One that only sleeps, as a stopwatch does, is ended."""
        self.threads += 1
        with contextlib.suppress(SystemExit):
            thread.run()
        self.threads -= 1

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """Only the game gets stand-ins: Python's own modules take an `msvcrt` as a sign of Windows."""
        top, *inner = name.split(".")
        file = (globals or {}).get("__file__", "")
        own_files = (os.path.join(folder, top + end) for folder in self.folders for end in (".py", "/__init__.py"))
        if level > 0 or not is_games(file) or any(map(os.path.exists, own_files)):
            return real_import(name, globals, locals, fromlist, level)
        # A game that knows both kinds of terminal is given the one that `os.name` says.
        if top == "msvcrt" and os.name != "nt" and "termios" in "".join(linecache.getlines(file)):
            raise ModuleNotFoundError("No module named 'msvcrt'", name=top)
        module = stand_ins.module_for(top) or self.replaced.get(top)
        if module is None:
            try:
                return real_import(name, globals, locals, fromlist, level)
            except ModuleNotFoundError as error:
                # An import that is indented is likely inside a `try`, which has its own way on.
                is_guarded = linecache.getline(file, sys._getframe(1).f_lineno)[:1].isspace()
                if error.name != top or (is_guarded and top != "numpy"):
                    raise
            module = self.in_place_of(top)
        for part in inner if fromlist else ():
            module = getattr(module, part)
        return module

    def in_place_of(self, missing: str) -> Any:
        if missing == "numpy":
            return real_import("stand_ins.arrays").arrays.NUMPY
        if missing not in DRESSING.split():
            self.lack = missing
        return Module()

    def seed_randomness(self) -> None:
        source = random.Random(self.seed)
        seed, getrandbits = random.Random.seed, random.getrandbits

        def draw(bits: int) -> int:
            self.draws += 1
            return getrandbits(bits) if self.draws < MAX_DRAWS else self.end("endless", describe(None, sys._getframe()))

        def reseed(generator: Any, a: Any = None, version: int = 2) -> None:
            seed(generator, source.getrandbits(64) if a is None else a, version)

        shared = vars(random)["_inst"]
        random.Random.seed = reseed  # pyright: ignore[reportAttributeAccessIssue]
        shared.getrandbits = draw
        patch(random, seed=shared.seed, _urandom=source.randbytes)
        random.seed()
        epoch = 1.7e9 + source.randrange(10**6)

        def now() -> float:
            sleep(0.001)
            return epoch + World.seconds

        patch(time, time=now, monotonic=now, perf_counter=now, time_ns=lambda: int(now() * 1e9), sleep=self.sleep)

    def replace_system(self) -> None:
        def system(command: str) -> int:
            terminal.SCREEN.write("\x1bc" if "cl" in command else "")
            return 0

        def read(descriptor: int, size: int) -> bytes:
            return sys.stdin.read(size).encode() if descriptor == 0 else real_read(descriptor, size)

        async def pause(seconds: float = 0) -> None:
            self.sleep(seconds)

        def select(readers: Any, writers: Any, errors: Any, timeout: Any = None) -> Any:
            return (readers if timeout is None or terminal.POSIX.has_key() else []), [], []

        size = returning(os.terminal_size((terminal.COLUMNS, terminal.ROWS)))
        patch(os, system=system, read=read, get_terminal_size=size, _exit=lambda _: self.end("exit"))
        patch(sys, stdin=terminal.Stdin(), stdout=terminal.SCREEN, stderr=terminal.Screen())
        patch(builtins, input=terminal.read_line, __import__=self.import_module, exit=sys.exit, quit=sys.exit)
        for owner, name, method in [
            (threading.Thread, "start", lambda thread: self.run_thread(thread)),
            (threading.Thread, "join", returning()),
            (threading.Event, "wait", lambda event, timeout=0: self.sleep(timeout or 0) or event.is_set()),
        ]:
            setattr(owner, name, method)
        self.replaced = {
            **named("subprocess ctypes fcntl winsound", Module()),
            "getpass": Module(getpass=terminal.read_line),
            "select": Module(select=select),
            "asyncio": Module(run=lambda main: list(main.__await__()), sleep=pause),
        }

    def play(self, entry: str) -> NoReturn:
        path = os.path.join(ROOT, *entry.split("/"))
        folder = os.path.dirname(path)
        main = types.ModuleType("__main__")
        main.__file__ = path
        # The folders above the entry, for `from src.board import Board`.
        self.folders = [os.path.join(ROOT, *entry.split("/")[:depth]) for depth in range(entry.count("/"), -1, -1)]
        self.own_module, sys.modules["__main__"] = sys.modules["__main__"], main
        sys.path[:1] = self.folders
        sys.argv = [path]
        os.chdir(folder)
        # Many games call themselves for each move.
        sys.setrecursionlimit(5000)
        World.wait = self.wait
        self.seed_randomness()
        self.replace_system()
        try:
            with open(path, "rb") as file:
                exec(compile(file.read(), path, "exec", dont_inherit=True), vars(main))
            # An editor such as IDLE keeps a window open that has no main loop.
            if "stand_ins.tk" in sys.modules:
                sys.modules["stand_ins.tk"].mainloop()
        except SystemExit:
            pass
        except SyntaxError as error:
            self.end("syntax", describe(error))
        except MemoryError:
            self.end("memory")
        except (ModuleNotFoundError, Unsupported) as error:
            self.end("unsupported", getattr(error, "name", str(error)))
        except BaseException as error:
            self.end("crash", describe(error))
        self.end("exit")
