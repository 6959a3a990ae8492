"""pygame. A surface holds no pixels, only its texts and their places."""

from __future__ import annotations

import math
import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from . import Anything, Module, World, number_in_name, returning, sleep, spots_of

EVENTS = {"NOEVENT": 0, "QUIT": 256, "KEYDOWN": 768, "KEYUP": 769, "MOUSEMOTION": 1024, "MOUSEBUTTONDOWN": 1025}
EVENTS.update(MOUSEBUTTONUP=1026, MOUSEWHEEL=1027, VIDEORESIZE=32769, USEREVENT=32866)
FLAGS = {"SRCALPHA": 65536, "RESIZABLE": 16, "FULLSCREEN": 1, "DOUBLEBUF": 2, "HWSURFACE": 4, "NOFRAME": 32}
KEYS = {name: ord(name) for name in "abcdefghijklmnopqrstuvwxyz0123456789"}
KEYS.update(RETURN=13, ESCAPE=27, SPACE=32, BACKSPACE=8, TAB=9, DELETE=127, MINUS=45, PLUS=43, EQUALS=61)
SCANNED = "RIGHT LEFT DOWN UP KP_ENTER LSHIFT RSHIFT LCTRL RCTRL LALT RALT HOME END".split()
SCANNED += [f"{name}{number}" for name in ("F", "KP", "KP_") for number in range(13)]
KEYS.update({name: 1073741903 + at for at, name in enumerate(SCANNED)})
CONSTANTS = {**EVENTS, **FLAGS, **{f"K_{name}": code for name, code in KEYS.items()}, "BUTTON_LEFT": 1}


def pair(*parts: Any) -> tuple[Any, ...]:
    """The numbers in (1, 2), in ((1, 2),) and in ((1, 2), (3, 4))."""
    return tuple(one for part in parts for one in (pair(*part) if hasattr(part, "__len__") else [part]))


class Vector2(list):  # pyright: ignore[reportMissingTypeArgument]
    def __init__(self, *parts: Any) -> None:
        super().__init__(float(one) for one in (pair(*parts) * 2 or (0, 0))[:2])

    x = property(lambda self: self[0], lambda self, x: self.__setitem__(0, x))
    y = property(lambda self: self[1], lambda self, y: self.__setitem__(1, y))

    def __add__(self, other: Any) -> Any:
        return Vector2(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Any:
        return Vector2(self[0] - other[0], self[1] - other[1])

    def __mul__(self, factor: Any) -> Any:
        return Vector2(self[0] * factor, self[1] * factor)

    def __truediv__(self, divisor: float) -> Any:
        return self * (1 / divisor)

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "__len__") and list(self) == list(other)

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def copy(self) -> Vector2:
        return Vector2(self)

    def length(self) -> float:
        return math.hypot(*self)

    def lerp(self, other: Any, share: float) -> Any:
        return self + (Vector2(other) - self) * share

    __radd__ = __iadd__ = __add__
    __rmul__ = __imul__ = __mul__


def edge(axis: int, share: float) -> property:
    """Such as `right`, which is all of the width along x."""

    def put(rect: Rect, value: float) -> None:
        rect.box[axis] = int(value) - int(rect.box[axis + 2] * share)

    return property(lambda rect: rect.box[axis] + int(rect.box[axis + 2] * share), put)


def extent(at: int) -> property:
    return property(lambda rect: rect.box[at], lambda rect, value: rect.box.__setitem__(at, int(value)))


def point(across: Any, down: Any) -> property:
    def put(rect: Rect, value: Any) -> None:
        across.fset(rect, value[0])
        down.fset(rect, value[1])

    return property(lambda rect: (across.fget(rect), down.fget(rect)), put)


class Rect:
    """A game's logic may rest on it, so what is not here is an error, and never a guess."""

    def __init__(self, *parts: Any) -> None:
        self.box = [int(one) for one in (parts if len(parts) == 4 else pair(*parts))]

    x = left = edge(0, 0)
    y = top = edge(1, 0)
    centerx, centery, right, bottom = edge(0, 0.5), edge(1, 0.5), edge(0, 1), edge(1, 1)
    w = width = extent(2)
    h = height = extent(3)
    topleft, midtop, topright = point(left, top), point(centerx, top), point(right, top)
    midleft, center, midright = point(left, centery), point(centerx, centery), point(right, centery)
    bottomleft, midbottom, bottomright = point(left, bottom), point(centerx, bottom), point(right, bottom)
    size = point(w, h)

    def __getitem__(self, at: Any) -> Any:
        return self.box[at]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "__len__") and self.box == list(other)

    def copy(self) -> Rect:
        return Rect(*self.box)

    def move(self, *steps: Any) -> Rect:
        x, y = pair(*steps)
        return Rect(self.x + int(x), self.y + int(y), self.w, self.h)

    def inflate(self, *growth: Any) -> Rect:
        x, y = pair(*growth)
        return Rect(self.x - int(x / 2), self.y - int(y / 2), self.w + x, self.h + y)

    def move_ip(self, *steps: Any) -> None:
        self.box = self.move(*steps).box

    def inflate_ip(self, *growth: Any) -> None:
        self.box = self.inflate(*growth).box

    def collidepoint(self, *place: Any) -> bool:
        x, y = pair(*place)
        return self.x <= x < self.right and self.y <= y < self.bottom

    def colliderect(self, *parts: Any) -> bool:
        other = Rect(*parts)
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom


class Surface:
    def __init__(self, size: Any = (0, 0), flags: Any = 0, *_: Any, text: str = "", **__: Any) -> None:
        self._size = (int(size[0]), int(size[1]))
        self._is_opaque = flags != FLAGS["SRCALPHA"]
        self._texts = {(self._size[0] / 2, self._size[1] / 2): text} if text else {}

    def get_size(self) -> tuple[int, int]:
        return self._size

    def get_width(self) -> int:
        return self._size[0]

    def get_height(self) -> int:
        return self._size[1]

    def get_rect(self, **places: Any) -> Rect:
        rect = Rect(0, 0, *self._size)
        for name, place in places.items():
            setattr(rect, name, place)
        return rect

    def fill(self, color: Any, rect: Any = None, *_: Any, **__: Any) -> Rect:
        area = Rect(rect) if rect else Rect(0, 0, *self._size)
        left, top, width, height = area.box
        Display.strokes += left + 3 * top + 7 * width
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
    set_colorkey = set_clip = set_at = lock = unlock = returning()


def scaled(source: Any, size: Any, *_: Any) -> Surface:
    surface = Surface(size)
    if isinstance(source, Surface):
        across, down = (new / (old or 1) for new, old in zip(surface._size, source._size))
        surface._texts = {(x * across, y * down): text for (x, y), text in source._texts.items()}
        surface._is_opaque = source._is_opaque
    return surface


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


class Font:
    def __init__(self, name: Any = None, size: float = 20, *_: Any, **__: Any) -> None:
        self.height = int(size)

    def size(self, text: str) -> tuple[int, int]:
        return len(text) * (self.height // 4 * 2), self.height

    def render(self, text: Any, *_: Any, **__: Any) -> Surface:
        return Surface(self.size(str(text)), FLAGS["SRCALPHA"], text=str(text))

    def get_height(self) -> int:
        return self.height

    get_linesize = get_height
    set_bold = set_italic = set_underline = returning()


class Sprite:
    def __init__(self, *groups: Group) -> None:
        self.add(*groups)

    def add(self, *groups: Group) -> None:
        for group in groups:
            group.add(self)

    def kill(self) -> None:
        for group in vars(self).pop("_groups", []):
            group.remove(self)

    update = returning()


class Group:
    def __init__(self, *sprites: Any) -> None:
        self._sprites: dict[Any, None] = {}
        self.add(*sprites)

    def add(self, *sprites: Any) -> None:
        for sprite in sprites:
            for one in [sprite] if isinstance(sprite, Sprite) else sprite:
                self._sprites[one] = None
                vars(one).setdefault("_groups", []).append(self)

    def remove(self, *sprites: Any) -> None:
        for sprite in sprites:
            self._sprites.pop(sprite, None)

    def empty(self) -> None:
        self._sprites.clear()

    def sprites(self) -> list[Any]:
        return list(self._sprites)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.sprites())

    def __len__(self) -> int:
        return len(self._sprites)

    def update(self, *arguments: Any) -> None:
        for sprite in self:
            sprite.update(*arguments)

    def draw(self, surface: Surface) -> None:
        for sprite in self:
            surface.blit(sprite.image, sprite.rect)


class Display:
    surface = Surface()
    # The texts at the last flip.
    shown: dict[tuple[float, float], str] = {}
    # A checksum of the shapes drawn since the game last asked for events.
    strokes = 0

    @classmethod
    def set_mode(cls, size: Any = (0, 0), *_: Any, **__: Any) -> Surface:
        cls.surface._size = (int(size[0]) or 1280, int(size[1]) or 720)
        return cls.surface

    @classmethod
    def flip(cls, *_: Any) -> None:
        cls.shown = dict(cls.surface._texts)


class Event:
    def __init__(self, type: int, members: Any = (), **more: Any) -> None:
        self.type = type
        self.dict = dict(members, **more)
        vars(self).update(self.dict)


class Input:
    """Each time that the game asks for events is a frame. After an order, frames go by until the picture is still."""

    queue: list[Event] = []
    # What ends the key press or the click, one frame later.
    release: Event | None = None
    mouse = (0, 0)
    timers: dict[int, tuple[float, float]] = {}
    is_long_wait = False
    frames = still_frames = 0
    picture: object = None

    @classmethod
    def is_at_rest(cls) -> bool:
        picture = (spots_of(Display.shown), cls.is_long_wait and Display.strokes)
        cls.still_frames = cls.still_frames + 1 if picture == cls.picture else 0
        cls.picture, Display.strokes = picture, 0
        cls.frames += 1
        sleep(0.5 if cls.is_long_wait else 0.001)
        return cls.still_frames >= (10 if cls.is_long_wait else 1) or cls.frames > 120

    @classmethod
    def take_order(cls) -> None:
        middle = (Display.surface.get_width() / 2, Display.surface.get_height() / 2)
        buttons = [*((place, text) for place, text in Display.shown.items() if not text.isdecimal()), (middle, "")]
        labels = [text for _, text in buttons]
        order = World.wait({"kind": "pygame", "spots": spots_of(Display.shown), "buttons": labels})
        cls.is_long_wait = order["act"] == "wait"
        cls.frames, cls.picture = 0, None
        sleep(0.3)
        if order["act"] == "press":
            key = order["key"]
            name = {"Enter": "RETURN", " ": "SPACE"}.get(key) or key.replace("Arrow", "")
            code = KEYS.get(name.lower()) or KEYS.get(name.upper(), 0)
            members = {"key": code, "unicode": key if len(key) == 1 else "", "mod": 0, "scancode": 0}
            cls.queue.append(Event(EVENTS["KEYDOWN"], members))
            cls.release = Event(EVENTS["KEYUP"], members)
        elif order["act"] == "click" and order["button"] < len(buttons):
            x, y = buttons[order["button"]][0]
            cls.mouse = (int(x), int(y))
            cls.queue.append(Event(EVENTS["MOUSEBUTTONDOWN"], pos=cls.mouse, button=1))
            cls.release = Event(EVENTS["MOUSEBUTTONUP"], pos=cls.mouse, button=1)

    @classmethod
    def pump(cls) -> None:
        if cls.release:
            cls.queue.append(cls.release)
            cls.release = None
        elif cls.is_at_rest():
            cls.take_order()
        for kind, (due, period) in cls.timers.items():
            if period and due <= World.seconds:
                cls.timers[kind] = (World.seconds + period, period)
                cls.queue.append(Event(kind))

    @classmethod
    def get(cls, kinds: Any = None, *_: Any, **__: Any) -> list[Event]:
        cls.pump()
        events, cls.queue = cls.queue, []
        return [event for event in events if kinds is None or event.type in pair(kinds)]

    @classmethod
    def poll(cls) -> Event:
        if not cls.queue:
            cls.pump()
        return cls.queue.pop(0) if cls.queue else Event(EVENTS["NOEVENT"])

    @classmethod
    def wait(cls, *_: Any) -> Event:
        while not cls.queue:
            cls.pump()
        return cls.queue.pop(0)

    @classmethod
    def held_keys(cls) -> dict[int, bool]:
        return defaultdict(bool, {getattr(cls.release, "key", 0): True})

    @classmethod
    def set_timer(cls, kind: int, milliseconds: float, *_: Any) -> None:
        cls.timers[kind] = (World.seconds + milliseconds / 1000, milliseconds / 1000)


class Clock:
    def tick(self, rate: float = 0) -> int:
        sleep(1 / (rate or 60))
        return int(1000 / (rate or 60))

    tick_busy_loop = get_time = tick
    get_fps = returning(60.0)


class Color(list):  # pyright: ignore[reportMissingTypeArgument]
    def __init__(self, *parts: Any) -> None:
        super().__init__([*parts, 255][:4] if len(parts) > 2 else [0, 0, 0, 255])

    r = g = b = a = 0


def ticks() -> int:
    sleep(0.001)
    return int(World.seconds * 1000)


def delay(milliseconds: float) -> None:
    sleep(milliseconds / 1000)


KEY_NAMES = {code: name.lower() for name, code in KEYS.items()}
PYGAME = Module(
    **CONSTANTS,
    **dict.fromkeys(["init", "quit"], returning((6, 0))),
    **{kind.__name__: kind for kind in (Rect, Surface, Color, Vector2, Font, Clock, Event)},
    **dict.fromkeys(["mixer", "gfxdraw"], Anything()),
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
    transform=Module(
        scale=scaled,
        smoothscale=scaled,
        **dict.fromkeys(["rotate", "rotozoom", "flip", "scale_by"], lambda surface, *_: surface),
    ),
    display=Module(
        set_mode=Display.set_mode,
        flip=Display.flip,
        update=Display.flip,
        get_surface=returning(Display.surface),
        Info=returning(Module(current_w=1280, current_h=720)),
    ),
    event=Module(
        get=Input.get,
        poll=Input.poll,
        wait=Input.wait,
        pump=Input.pump,
        Event=Event,
        post=lambda event: Input.queue.append(event),
    ),
    key=Module(get_pressed=Input.held_keys, name=KEY_NAMES.get, get_mods=returning(0)),
    mouse=Module(get_pos=lambda: Input.mouse, get_pressed=lambda *_: (hasattr(Input.release, "button"), False, False)),
    time=Module(Clock=Clock, get_ticks=ticks, wait=delay, delay=delay, set_timer=Input.set_timer),
)
MODULES = {"pygame": PYGAME}
