"""pygame. A surface holds no pixels, only its texts and their places."""

from __future__ import annotations

import math
import operator
import struct
from collections import defaultdict
from functools import partialmethod
from typing import Any

from .world import Module, Texts, World, flat, named, number_in_name, returning, sleep, spots_of

EVENTS = {"NOEVENT": 0, "QUIT": 256, "KEYDOWN": 768, "KEYUP": 769, "MOUSEMOTION": 1024, "MOUSEBUTTONDOWN": 1025}
EVENTS.update(MOUSEBUTTONUP=1026, MOUSEWHEEL=1027, VIDEORESIZE=32769, USEREVENT=32866)
FLAGS = {"SRCALPHA": 65536, "RESIZABLE": 16, "FULLSCREEN": 1, "DOUBLEBUF": 2, "HWSURFACE": 4, "NOFRAME": 32}
KEYS = {name: ord(name) for name in "abcdefghijklmnopqrstuvwxyz0123456789"}
KEYS.update(RETURN=13, ESCAPE=27, SPACE=32, BACKSPACE=8, TAB=9, DELETE=127, MINUS=45, PLUS=43, EQUALS=61)
SCANNED = "RIGHT LEFT DOWN UP KP_ENTER LSHIFT RSHIFT LCTRL RCTRL LALT RALT HOME END".split()
SCANNED += [f"{name}{number}" for name in ("F", "KP", "KP_") for number in range(13)]
KEYS.update({name: 1073741903 + at for at, name in enumerate(SCANNED)})
CONSTANTS = {**EVENTS, **FLAGS, **{f"K_{name}": code for name, code in KEYS.items()}, "BUTTON_LEFT": 1}


def by_axis(function: Any) -> Any:
    return lambda vector, other: Vector2(*map(function, vector, Vector2(other)))


def at_index(at: int, kind: type) -> property:
    return property(lambda owner: owner[at], lambda owner, value: owner.__setitem__(at, kind(value)))


class Vector2(list[float]):
    def __init__(self, *parts: Any) -> None:
        super().__init__(float(one) for one in (flat(parts) * 2 or (0, 0))[:2])

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "__len__") and list(self) == list(other)

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def length(self) -> float:
        return math.hypot(*self)

    def lerp(self, other: Any, share: float) -> Any:
        return self + (Vector2(other) - self) * share

    x, y = at_index(0, float), at_index(1, float)
    __add__ = __radd__ = __iadd__ = by_axis(operator.add)
    __mul__ = __rmul__ = __imul__ = by_axis(operator.mul)
    __sub__, __truediv__ = by_axis(operator.sub), by_axis(operator.truediv)
    copy = partialmethod(__mul__, 1)  # pyright: ignore[reportAssignmentType]


def edge(axis: int, share: float) -> property:
    """Such as `right`, which is all of the width along x."""

    def put(rect: Rect, value: float) -> None:
        rect[axis] = int(value) - int(rect[axis + 2] * share)

    return property(lambda rect: rect[axis] + int(rect[axis + 2] * share), put)


def point(across: Any, down: Any) -> property:
    def put(rect: Rect, value: Any) -> None:
        across.fset(rect, value[0])
        down.fset(rect, value[1])

    return property(lambda rect: (across.fget(rect), down.fget(rect)), put)


class Rect(list[int]):
    """A game's logic may rest on it, so what is not here is an error, and never a guess."""

    def __init__(self, *parts: Any) -> None:
        super().__init__(map(int, parts if len(parts) == 4 else flat(parts)))

    x = left = edge(0, 0)
    y = top = edge(1, 0)
    centerx, centery, right, bottom = edge(0, 0.5), edge(1, 0.5), edge(0, 1), edge(1, 1)
    w = width = at_index(2, int)
    h = height = at_index(3, int)
    topleft, midtop, topright = point(left, top), point(centerx, top), point(right, top)
    midleft, center, midright = point(left, centery), point(centerx, centery), point(right, centery)
    bottomleft, midbottom, bottomright = point(left, bottom), point(centerx, bottom), point(right, bottom)
    size = point(w, h)

    __eq__, __ne__ = Vector2.__eq__, Vector2.__ne__  # pyright: ignore[reportAssignmentType]

    def move(self, *steps: Any) -> Rect:
        x, y = flat(steps)
        return Rect(self.x + int(x), self.y + int(y), self.w, self.h)

    def inflate(self, *growth: Any) -> Rect:
        x, y = flat(growth)
        return Rect(self.x - int(x / 2), self.y - int(y / 2), self.w + x, self.h + y)

    def move_ip(self, *steps: Any) -> None:
        self[:] = self.move(*steps)

    def inflate_ip(self, *growth: Any) -> None:
        self[:] = self.inflate(*growth)

    def collidepoint(self, *place: Any) -> bool:
        x, y = flat(place)
        return self.x <= x < self.right and self.y <= y < self.bottom

    def colliderect(self, *parts: Any) -> bool:
        other = Rect(*parts)
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom

    copy = partialmethod(move, 0, 0)  # pyright: ignore[reportAssignmentType]


class Surface(Module):
    def __init__(self, size: Any = (0, 0), flags: Any = 0, *_: Any, text: str = "", **__: Any) -> None:
        self._size = (int(size[0]), int(size[1]))
        self._is_opaque = flags != FLAGS["SRCALPHA"]
        self._texts = {(self._size[0] / 2, self._size[1] / 2): text} if text else {}

    get_size = property(lambda self: returning(self._size))
    get_width = property(lambda self: returning(self._size[0]))
    get_height = property(lambda self: returning(self._size[1]))

    def get_rect(self, **places: Any) -> Rect:
        rect = Rect(0, 0, *self._size)
        for name, place in places.items():
            setattr(rect, name, place)
        return rect

    def fill(self, color: Any, rect: Any = None, *_: Any, **__: Any) -> Rect:
        area = Rect(rect) if rect else Rect(0, 0, *self._size)
        left, top, width, height = area
        display.strokes += left + 3 * top + 7 * width
        for x, y in [(x, y) for x, y in self._texts if 0 <= x - left < width and 0 <= y - top < height]:
            del self._texts[x, y]
        return area

    def blit(self, source: Any, dest: Any = (0, 0), *_: Any, **__: Any) -> Rect:
        if not isinstance(source, Surface):
            return Rect(0, 0, 0, 0)
        left, top = int(dest[0]), int(dest[1])
        area = Rect(left, top, *source._size)
        texts = {(left + x, top + y): text for (x, y), text in source._texts.items()}
        if source._is_opaque:
            Surface.fill(self, None, area)
        self._texts.update(texts)
        return area

    def set_alpha(self, alpha: Any = 255, *_: Any) -> None:
        self._is_opaque = self._is_opaque and alpha == 255

    def copy(self, *_: Any) -> Surface:
        return scaled(self, self._size)

    convert = convert_alpha = copy


def scaled(source: Any, size: Any, *_: Any) -> Surface:
    surface = Surface(size)
    if isinstance(source, Surface):
        across, down = (new / (old or 1) for new, old in zip(surface._size, source._size))
        surface._texts = {(x * across, y * down): text for (x, y), text in source._texts.items()}
        surface._is_opaque = source._is_opaque
    return surface


def turned(source: Any, *_: Any) -> Any:
    """One text stays in the middle. Where several would go is not worked out, so they are not seen at all."""
    return Surface(source._size) if isinstance(source, Surface) and len(source._texts) > 1 else source


def load_picture(path: Any, *_: Any) -> Surface:
    """A picture that was not handed in is no reason to stop."""
    try:
        with open(path, "rb") as file:
            start = file.read(24)
    except OSError:
        start = b""
    size = struct.unpack(">II", start[16:]) if start.startswith(b"\x89PNG") else (64, 64)
    return Surface(size, text=number_in_name(path))


def draw_rect(surface: Any, color: Any, rect: Any, width: int = 0, *_: Any, **__: Any) -> Rect:
    return Surface.fill(surface, color, rect) if width == 0 and isinstance(surface, Surface) else Rect(rect)


class Font(Module):
    def __init__(self, name: Any = None, size: float = 20, *_: Any, **__: Any) -> None:
        self.height = int(size)
        self.get_height = self.get_linesize = returning(self.height)

    def size(self, text: str) -> tuple[int, int]:
        return len(text) * (self.height // 4 * 2), self.height

    def render(self, text: Any, *_: Any, **__: Any) -> Surface:
        return Surface(self.size(str(text)), FLAGS["SRCALPHA"], text=str(text))


class Sprite:
    def __init__(self, *groups: Group) -> None:
        for group in groups:
            group.add(self)

    def kill(self) -> None:
        for group in vars(self).pop("_groups", []):
            group.remove(self)

    add = __init__
    update = returning()


class Group:
    def __init__(self, *sprites: Any) -> None:
        self._sprites: list[Any] = []
        self.add(*sprites)

    def add(self, *sprites: Any) -> None:
        for sprite in flat(sprites):
            self._sprites = [*(one for one in self if one is not sprite), sprite]
            vars(sprite).setdefault("_groups", []).append(self)

    def remove(self, *sprites: Any) -> None:
        self._sprites = [one for one in self if one not in flat(sprites)]

    def empty(self) -> None:
        self._sprites = []

    def __iter__(self) -> Any:
        return iter(self._sprites)

    def __len__(self) -> int:
        return len(self._sprites)

    def update(self, *arguments: Any) -> None:
        for sprite in self:
            sprite.update(*arguments)

    def draw(self, surface: Surface) -> None:
        for sprite in self:
            surface.blit(sprite.image, sprite.rect)

    sprites = property(lambda self: self._sprites.copy)


class Display(Module):
    surface = Surface()
    # The texts at the last flip.
    shown: Texts = {}
    # A checksum of the shapes drawn since the game last asked for events.
    strokes = 0

    def set_mode(self, size: Any = (0, 0), *_: Any, **__: Any) -> Surface:
        self.surface._size = (int(size[0]) or 1280, int(size[1]) or 720)
        return self.surface

    def flip(self, *_: Any) -> None:
        self.shown = dict(self.surface._texts)

    update = flip
    get_surface = returning(surface)
    Info = returning(Module(current_w=1280, current_h=720))


class Event:
    def __init__(self, type: int, members: Any = (), **more: Any) -> None:
        self.type = type
        self.dict = dict(members, **more)
        vars(self).update(self.dict)


class Events(Module):
    """`pygame.event`. Each time that the game asks for events is a frame.

    After an order, frames go by until the picture is still.
    """

    queue: list[Event] = []
    # What ends the key press or the click, one frame later.
    release: Event | None = None
    mouse = (0, 0)
    timers: dict[int, tuple[float, float]] = {}
    is_long_wait = False
    frames = still_frames = 0
    picture: object = None

    def is_at_rest(self) -> bool:
        picture = (spots_of(display.shown), self.is_long_wait and display.strokes)
        self.still_frames = self.still_frames + 1 if picture == self.picture else 0
        self.picture, display.strokes = picture, 0
        self.frames += 1
        sleep(0.5 if self.is_long_wait else 0.001)
        return self.still_frames >= (10 if self.is_long_wait else 1) or self.frames > 120

    def take_order(self) -> None:
        middle = (display.surface.get_width() / 2, display.surface.get_height() / 2)
        buttons = [*((place, text) for place, text in display.shown.items() if not text.isdecimal()), (middle, "")]
        labels = [text for _, text in buttons]
        order = World.wait({"kind": "pygame", "spots": spots_of(display.shown), "buttons": labels})
        self.is_long_wait = order["act"] == "wait"
        self.frames, self.picture = 0, None
        sleep(0.3)
        if order["act"] == "press":
            key = order["key"]
            name = {"Enter": "RETURN", " ": "SPACE"}.get(key) or key.replace("Arrow", "")
            code = KEYS.get(name.lower()) or KEYS.get(name.upper(), 0)
            members = {"key": code, "unicode": key if len(key) == 1 else "", "mod": 0, "scancode": 0}
            self.queue.append(Event(EVENTS["KEYDOWN"], members))
            self.release = Event(EVENTS["KEYUP"], members)
        elif order["act"] == "click" and order["button"] < len(buttons):
            x, y = buttons[order["button"]][0]
            self.mouse = (int(x), int(y))
            self.queue.append(Event(EVENTS["MOUSEBUTTONDOWN"], pos=self.mouse, button=1))
            self.release = Event(EVENTS["MOUSEBUTTONUP"], pos=self.mouse, button=1)

    def pump(self) -> None:
        if self.release:
            self.queue.append(self.release)
            self.release = None
        elif self.is_at_rest():
            self.take_order()
        for kind, (due, period) in self.timers.items():
            if period and due <= World.seconds:
                self.timers[kind] = (World.seconds + period, period)
                self.queue.append(Event(kind))

    def get(self, kinds: Any = None, *_: Any, **__: Any) -> list[Event]:
        self.pump()
        waiting = self.queue
        self.queue = []
        return [event for event in waiting if kinds is None or event.type in flat([kinds])]

    def poll(self) -> Event:
        if not self.queue:
            self.pump()
        return self.queue.pop(0) if self.queue else Event(EVENTS["NOEVENT"])

    def wait(self, *_: Any) -> Event:
        while not self.queue:
            self.pump()
        return self.queue.pop(0)

    def set_timer(self, kind: int, milliseconds: float, *_: Any) -> None:
        self.timers[kind] = (World.seconds + milliseconds / 1000, milliseconds / 1000)


class Clock:
    def tick(self, rate: float = 0) -> int:
        sleep(1 / (rate or 60))
        return int(1000 / (rate or 60))

    tick_busy_loop = get_time = tick
    get_fps = returning(60.0)


class Color(list[int]):
    def __init__(self, *parts: Any) -> None:
        super().__init__([*parts, 255][:4] if len(parts) > 2 else [0, 0, 0, 255])

    r = g = b = a = 0


def held_keys() -> dict[int, bool]:
    return defaultdict(bool, {getattr(events.release, "key", 0): True})


def ticks() -> int:
    sleep(0.001)
    return int(World.seconds * 1000)


display = Display()
events = Events(Event=Event, post=lambda event: events.queue.append(event))
KEY_NAMES = {code: name.lower() for name, code in KEYS.items()}
PYGAME = Module(
    **CONSTANTS,
    **named("init quit", returning((6, 0))),
    **{kind.__name__: kind for kind in (Rect, Surface, Color, Vector2, Font, Clock, Event)},
    **named("mixer gfxdraw", Module()),
    error=RuntimeError,
    locals=Module(**CONSTANTS, Rect=Rect, Color=Color),
    constants=Module(**CONSTANTS),
    rect=Module(Rect=Rect),
    surface=Module(Surface=Surface),
    math=Module(Vector2=Vector2),
    sprite=Module(Sprite=Sprite, Group=Group),
    font=Module(Font=Font, SysFont=Font),
    image=Module(load=load_picture),
    draw=Module(rect=draw_rect),
    transform=Module(**named("scale smoothscale", scaled), **named("rotate rotozoom flip scale_by", turned)),
    display=display,
    event=events,
    key=Module(get_pressed=held_keys, name=KEY_NAMES.get, get_mods=returning(0)),
    mouse=Module(get_pos=lambda: events.mouse, get_pressed=lambda *_: (hasattr(events.release, "button"), 0, 0)),
    time=Module(
        Clock=Clock, get_ticks=ticks, set_timer=events.set_timer, **named("wait delay", lambda ms: sleep(ms / 1000))
    ),
)
MODULES = {"pygame": PYGAME}
