"""Stand-ins for the libraries of screens and keyboards. They draw nothing, and remember what would be seen.

Each is loaded when it is first asked for. Loading one changes nothing else in Python.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from typing import Any

Order = dict[str, Any]
Sight = dict[str, Any]
Spot = tuple[int, float, float]


class World:
    """The clock, and the way to whoever is at the keyboard."""

    seconds = 0.0
    # Shows a sight, and gives the next order: see player.ts. Whoever uses the stand-ins sets it.
    wait: Callable[[Sight], Order]
    # What a handler of the game threw since the last sight.
    error: BaseException | None = None
    # The game's key handlers. Its board may be reachable from nowhere else.
    handlers: list[Any] = []


class Unsupported(BaseException):
    """What a stand-in cannot do as the real thing does. No `except Exception` of the game hides it."""

    def __init__(self, name: str) -> None:
        self.name = name


class AnyClass(type):
    def __getattr__(cls, name: str) -> Any:
        return Anything().__getattr__(name)


class Anything(metaclass=AnyClass):
    """Whatever is done with it does nothing. A class can extend it."""

    __all__: list[str] = []

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or type(self) is not Anything:
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> Any:
        return self

    def __mro_entries__(self, _: Any) -> tuple[type]:
        return (Anything,)

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __bool__(self) -> bool:
        return type(self) is not Anything

    def __str__(self) -> str:
        return ""

    __getitem__ = __setitem__ = __enter__ = __add__ = __radd__ = __sub__ = __mul__ = __or__ = __truediv__ = __call__
    __floordiv__ = __ror__ = __exit__ = __call__


class Module:
    """A library with these members. Any other member is `Anything`."""

    def __init__(self, **members: Any) -> None:
        vars(self).update(members)

    @property
    def __all__(self) -> list[str]:
        return list(vars(self))

    def __getattr__(self, name: str) -> Any:
        return getattr(Anything(), name)


def returning(value: Any = None) -> Callable[..., Any]:
    return lambda *_, **__: value


def sleep(seconds: float = 0) -> None:
    World.seconds += seconds


def spots_of(texts: dict[tuple[float, float], str]) -> list[Spot]:
    return [(int(text), x, y) for (x, y), text in texts.items() if text.strip().isdecimal()]


def number_in_name(path: object) -> str:
    """A picture shows what its file is called: "128" for images/tile_128.png."""
    name = str(path).replace("\\", "/").split("/")[-1].split(".")[0]
    return "".join(filter(str.isdecimal, name)) or name


HOMES = {
    "terminal": "msvcrt getch getkey readchar termios tty curses keyboard pynput colorama termcolor",
    "tk": "tkinter Tkinter ttk tkMessageBox customtkinter PIL",
    "sdl": "pygame",
}


def module_for(name: str) -> Any:
    """The stand-in for a top-level module, or None."""
    for home, names in HOMES.items():
        if name in names.split():
            return importlib.import_module(f"{__name__}.{home}").MODULES[name]
    return None
