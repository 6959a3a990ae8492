"""What the stand-ins share: a clock, and the way to whoever is at the keyboard."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from . import blank

Order = dict[str, Any]
Sight = dict[str, Any]
# By the place of their middle.
Texts = dict[tuple[float, float], str]
NUMBER = re.compile(r"\s*(\d{1,15})(\.0)?\s*")


class World:
    seconds = 0.0
    # Shows a sight, and gives the next order: see player.ts. Whoever uses the stand-ins sets it.
    wait: Callable[[Sight], Order]
    # What a handler of the game threw since the last sight.
    error: BaseException | None = None
    # The game's key handlers. Its board may be reachable from nowhere else.
    handlers: list[Any] = []


class Unsupported(BaseException):
    """What a stand-in cannot do as the real thing does. No `except Exception` of the game hides it."""


class Module:
    """A library with these members. Any other member does nothing."""

    def __init__(self, **members: Any) -> None:
        vars(self).update(members, __all__=list(members))

    def __getattr__(self, name: str) -> Any:
        return blank(name)


def named(names: str, value: Any) -> dict[str, Any]:
    return dict.fromkeys(names.split(), value)


def returning(value: Any = None) -> Callable[..., Any]:
    return lambda *_, **__: value


def sleep(seconds: float = 0) -> None:
    World.seconds += seconds


def flat(parts: Any) -> list[Any]:
    """The numbers in (1, 2), in ((1, 2),) and in ((1, 2), (3, 4))."""
    return [one for part in parts for one in (flat(part) if hasattr(part, "__len__") else [part])]


def spots_of(texts: Texts) -> list[tuple[int, float, float]]:
    return [(int(found[1]), x, y) for (x, y), text in texts.items() if (found := NUMBER.fullmatch(text))]


def number_in_name(path: object) -> str:
    """A picture shows what its file is called: "128" for images/tile_128.png."""
    name = str(path).replace("\\", "/").split("/")[-1].split(".")[0]
    return "".join(filter(str.isdecimal, name)) or name
