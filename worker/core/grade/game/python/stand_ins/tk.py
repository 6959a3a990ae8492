"""tkinter. Its layout keeps the order and the even spacing of widgets, and none of their sizes."""

from __future__ import annotations

import heapq
import itertools
import re
from collections.abc import Callable
from functools import partialmethod
from typing import Any

from . import Anything
from .world import Module, Texts, World, flat, named, number_in_name, returning, sleep, spots_of

# A cell of a grid, and a packed widget, get this share of their parent. A pixel gets less.
CELL, PIXEL = 1 / 16, 1 / 2000
# Some games draw each board over the last, and remove nothing.
NEWEST = 300
KEY_CODES = {"Left": 37, "Up": 38, "Right": 39, "Down": 40, "Return": 13, "space": 32}
KEY_NUMBERS = {"Left": 65361, "Up": 65362, "Right": 65363, "Down": 65364, "Return": 65293, "space": 32}

numbers = itertools.count(1)
timers: list[tuple[float, int, Callable[[], Any]]] = []
windows: list[Widget] = []
bound_to_all: dict[str, list[Any]] = {}


class State:
    """Kept apart from the widget, where a game's own `self.options` or `self.children` would replace it."""

    focus: Widget | None = None
    is_looping = False
    callbacks_running = 0

    def __init__(self, parent: Widget | None, options: dict[str, Any]) -> None:
        self.parent, self.options = parent, options
        self.children: list[Widget] = []
        self.bindings: dict[str, list[Any]] = {}
        self.place: tuple[float, float] | None = None
        self.packed: list[Widget] = []
        self.grid: dict[str, Any] = {}
        # A canvas's, each with its options, its "kind" and its "points".
        self.items: dict[int, dict[str, Any]] = {}


def call_back(callback: Callable[..., Any], *arguments: Any) -> Any:
    """As in tkinter, an error ends only the callback."""
    State.callbacks_running += 1
    try:
        return callback(*arguments)
    except Exception as error:
        World.error = World.error or error
    finally:
        State.callbacks_running -= 1


def add_binding(bindings: dict[str, list[Any]], sequence: str, handler: Any, add: Any = None) -> None:
    """ "<Left>" and "<KeyPress-Left>" are kept as "Left", "<Key>" as "", and "<KeyRelease-a>" as "up a"."""
    name = re.sub(r"KeyRelease-?", "up ", sequence.strip("<>").replace("Any-", ""))
    name = re.sub(r"^Key(Press)?-?", "", re.sub(r"^Button(Press|Release)?(-1)?$", "click", name))
    bindings[name] = [*(bindings.get(name, []) if add else []), handler]
    World.handlers.append(handler)


class Variable:
    default: Any = ""

    def __init__(self, master: Any = None, value: Any = None, name: Any = None) -> None:
        self.value = self.default if value is None else value

    def get(self) -> Any:
        return type(self.default)(self.value)

    def set(self, value: Any) -> None:
        self.value = value

    trace = trace_add = returning()


class Picture:
    def __init__(self, source: Any = "", file: Any = "", image: Any = "", **_: Any) -> None:
        source = source or file or image
        self.text = source.text if isinstance(source, Picture) else number_in_name(source)

    width = height = returning(100)
    resize = subsample = zoom = convert = copy = lambda self, *_, **__: self


def text_in(options: dict[str, Any]) -> str:
    variable, picture = options.get("textvariable"), options.get("image")
    text = str(variable.value if isinstance(variable, Variable) else options.get("text", ""))
    return text or (picture.text if isinstance(picture, Picture) else "")


class Widget:
    def __init__(self, master: Any = None, cnf: Any = None, **options: Any) -> None:
        parent = master if isinstance(master, Widget) else windows[0] if windows else Tk()
        self.master = parent
        self._tk = State(parent, {**(cnf or {}), **options})
        parent._tk.children.append(self)

    def __getattr__(self, name: str) -> Any:
        # Only tkinter's own names: a game may ask whether it has set `self.game_over`.
        if name.startswith(("winfo_", "wm_")) or name in IDLE_METHODS:
            return returning(500 if name.startswith("winfo_") else None)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def configure(self, cnf: Any = None, **options: Any) -> None:
        self._tk.options.update(cnf or {}, **options)

    def cget(self, name: str) -> Any:
        return self._tk.options.get(name, "")

    def grid(self, cnf: Any = None, **options: Any) -> None:
        state = self._tk
        state.grid.update(cnf or {}, **options)
        if state.parent and "row" not in state.grid:
            state.grid["row"] = 1 + max(one._tk.grid.get("row", -1) for one in state.parent._tk.children)
        state.place = (int(state.grid.setdefault("column", 0)) * CELL, int(state.grid.get("row", 0)) * CELL)

    def pack(self, cnf: Any = None, side: str = "top", **_: Any) -> None:
        packed = self._tk.parent._tk.packed if self._tk.parent else []
        if self not in packed:
            packed.append(self)
        offset = (packed.index(self) if side in ("left", "top") else 15 - packed.index(self)) * CELL
        self._tk.place = (offset, 0) if side in ("left", "right") else (0, offset)

    def place(self, cnf: Any = None, **options: Any) -> None:
        at = self._tk.grid
        at.update(cnf or {}, **options)
        x, y = (float(at.get(axis, 0)) * PIXEL + float(at.get(f"rel{axis}", 0)) / 4 for axis in "xy")
        self._tk.place = (x, y)

    def forget(self) -> None:
        self._tk.place = None
        if self._tk.parent and self in self._tk.parent._tk.packed:
            self._tk.parent._tk.packed.remove(self)

    def tkraise(self, *_: Any) -> None:
        if self._tk.parent:
            self._tk.parent._tk.children.sort(key=lambda one: one is self)

    def destroy(self) -> None:
        Widget.forget(self)
        siblings = self._tk.parent._tk.children if self._tk.parent else windows
        if self in siblings:
            siblings.remove(self)

    def winfo_toplevel(self) -> Widget:
        return Widget.winfo_toplevel(self._tk.parent) if self._tk.parent else self

    def grid_slaves(self, **where: int) -> list[Widget]:
        return [one for one in self._tk.children[::-1] if one._tk.place and where.items() <= one._tk.grid.items()]

    def bind(self, sequence: str, func: Any = None, add: Any = None) -> None:
        add_binding(self._tk.bindings, sequence, func, add)

    def bind_all(self, sequence: str, func: Any = None, add: Any = None) -> None:
        add_binding(bound_to_all, sequence, func, add)

    def focus_set(self) -> None:
        State.focus = self

    def after(self, ms: float, func: Any = None, *arguments: Any) -> int | None:
        if func is None:
            return sleep(ms / 1000)
        number = next(numbers)
        heapq.heappush(timers, (World.seconds + max(ms, 1) / 1000, number, lambda: func(*arguments)))
        return number

    def after_cancel(self, number: int) -> None:
        timers[:] = sorted(timer for timer in timers if timer[1] != number)

    def update(self) -> None:
        """Called again and again outside any callback, it is the game's own main loop."""
        if not State.callbacks_running and next(numbers) % 50 == 0:
            serve_order()

    def quit(self) -> None:
        State.is_looping = False

    def wait_window(self, window: Any = None) -> None:
        while (window or self) in windows:
            serve_order()

    def __setitem__(self, name: str, value: Any) -> None:
        self._tk.options[name] = value

    def winfo_children(self) -> list[Widget]:
        return list(self._tk.children)

    def grid_info(self) -> dict[str, Any]:
        return dict(self._tk.grid)

    after_idle = partialmethod(after, 0)
    unbind = bind
    mainloop = staticmethod(lambda *_: mainloop())
    config = configure
    __getitem__ = cget
    unbind_all = bind_all
    grid_configure = grid
    place_configure = place
    pack_forget = grid_forget = grid_remove = place_forget = forget
    lift = tkraise
    pack_slaves = place_slaves = winfo_children
    focus = focus_force = focus_set


IDLE_METHODS = """title geometry resizable minsize maxsize iconbitmap iconphoto protocol attributes overrideredirect
withdraw deiconify iconify transient grab_set grab_release eval option_add bell lower update_idletasks columnconfigure
rowconfigure grid_columnconfigure grid_rowconfigure grid_propagate pack_propagate add_command add_cascade add_separator
add_radiobutton add_checkbutton entryconfig tag_config tag_configure select deselect current xview yview
state""".split()


class Tk(Widget):
    master = None
    tk = Anything()

    def __init__(self, *_: Any, **options: Any) -> None:
        self._tk = State(None, options)
        windows.append(self)


class Entry(Widget):
    """Nobody types in it. A game that asks for a number gets 4."""

    def get(self, *_: Any) -> Any:
        return text_in(self._tk.options) or "4"

    def insert(self, _: Any, text: Any, *__: Any) -> None:
        self._tk.options["text"] = text_in(self._tk.options) + str(text)

    def set(self, text: Any) -> None:
        self._tk.options["text"] = text

    def delete(self, *_: Any) -> None:
        self.set("")


class Canvas(Widget):
    def __getattr__(self, name: str) -> Any:
        if not name.startswith("create_"):
            return super().__getattr__(name)

        def create(*points: Any, tag: Any = (), tags: Any = (), **options: Any) -> int:
            number = next(numbers)
            self._tk.items[number] = dict(options, kind=name[len("create_") :], points=flat(points), tags=tag or tags)
            return number

        return create

    def _items(self, tag: Any) -> dict[int, dict[str, Any]]:
        items = self._tk.items
        if isinstance(tag, int):
            return {tag: items[tag]} if tag in items else {}
        tags = {number: item["tags"] for number, item in items.items()}
        return {
            number: items[number]
            for number, own in tags.items()
            if tag == "all" or tag in (own.split() if isinstance(own, str) else own)
        }

    def find_withtag(self, tag: Any = "all") -> tuple[int, ...]:
        return tuple(self._items(tag))

    def delete(self, *tags: Any) -> None:
        for tag in tags:
            for number in self._items(tag):
                del self._tk.items[number]

    def itemconfigure(self, tag: Any, **options: Any) -> None:
        for item in self._items(tag).values():
            item.update(options)

    def itemcget(self, tag: Any, name: str) -> str:
        return next((str(item.get(name, "")) for item in self._items(tag).values()), "")

    def coords(self, tag: Any, *points: Any) -> list[float]:
        for item in self._items(tag).values():
            item["points"] = flat(points) or item["points"]
            return [float(one) for one in item["points"]]
        return []

    def move(self, tag: Any, *steps: float) -> None:
        for item in self._items(tag).values():
            item["points"] = [one + steps[at % 2] for at, one in enumerate(item["points"])]

    def tag_raise(self, tag: Any, *_: Any) -> None:
        for number in self._items(tag):
            self._tk.items[number] = self._tk.items.pop(number)

    def tag_bind(self, tag: Any, sequence: str, func: Any, add: Any = None) -> None:
        Widget.bind(self, sequence, func, True)

    itemconfig = itemconfigure
    find_all = find_withtag
    tag_lower = scale = returning()


def texts_on_canvas(items: dict[int, dict[str, Any]]) -> Texts:
    texts: Texts = {}
    for item in list(items.values())[-NEWEST:]:
        xs, ys = item["points"][::2], item["points"][1::2]
        if item.get("state") == "hidden":
            continue
        if item["kind"] in ("text", "image"):
            texts[xs[0], ys[0]] = text_in(item)
        elif texts and item.get("fill") and item["kind"] != "line":
            left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
            texts = {(x, y): text for (x, y), text in texts.items() if not (left < x < right and top < y < bottom)}
    return texts


def look_at(widget: Widget, x: float, y: float, size: float, texts: Texts, buttons: list[Widget]) -> None:
    state = widget._tk
    if "text" in state.options or "textvariable" in state.options or "image" in state.options:
        texts[x, y] = text_in(state.options)
    if (state.options.get("command") or "click" in state.bindings) and state.options.get("state") != "disabled":
        buttons.append(widget)
    for (left, top), text in texts_on_canvas(state.items).items() if state.items else ():
        texts[x + left * PIXEL * size, y + top * PIXEL * size] = text
    for child in state.children[-NEWEST:]:
        if place := child._tk.place:
            look_at(child, x + place[0] * size, y + place[1] * size, size * CELL, texts, buttons)


def press(key: str) -> None:
    keysym = {"Enter": "Return", " ": "space"}.get(key, key.replace("Arrow", ""))
    char = "" if key.startswith("Arrow") else key.replace("Enter", "\r")
    keycode, number = KEY_CODES.get(keysym) or ord(key.upper()), KEY_NUMBERS.get(keysym) or ord(key)
    window = next((one for one in windows[::-1] if one._tk.bindings), windows[-1])
    focus = State.focus if State.focus and Widget.winfo_toplevel(State.focus) in windows else window
    event = Module(keysym=keysym, char=char, keycode=keycode, keysym_num=number, widget=focus, state=0)
    hearers = [one._tk.bindings for one in dict.fromkeys([focus, Widget.winfo_toplevel(focus)])] + [bound_to_all]
    for phase in ("", "up "):
        for bindings in hearers:
            handlers = bindings.get(phase + keysym) or bindings.get(phase, [])
            if any(callable(handler) and call_back(handler, event) == "break" for handler in handlers):
                break


def run_timers(seconds: float) -> None:
    end = World.seconds + seconds
    while timers and timers[0][0] <= end:
        due, _, callback = heapq.heappop(timers)
        World.seconds = max(World.seconds, due)
        call_back(callback)
    World.seconds = max(World.seconds, end)


def serve_order() -> None:
    texts: Texts = {}
    buttons: list[Widget] = []
    for at, window in enumerate(windows):
        look_at(window, at * 2e6, 0, 1e6, texts, buttons)
    labels = [text_in(one._tk.options) for one in buttons]
    words = "\n".join(text for text in texts.values() if not text.isdecimal())
    order = World.wait({"kind": "tkinter", "spots": spots_of(texts), "buttons": labels, "text": words})
    if order["act"] == "press" and windows:
        press(order["key"])
    elif order["act"] == "click" and order["button"] < len(buttons):
        button = buttons[order["button"]]
        for handler in filter(callable, button._tk.bindings.get("click", [])):
            call_back(handler, Module(x=0, y=0, widget=button))
        call_back(button._tk.options.get("command") or returning())
    run_timers(5 if order["act"] == "wait" else 0.3)


def mainloop(*_: Any) -> None:
    State.is_looping = True
    while windows and State.is_looping:
        serve_order()


def kinds_of(base: type, names: str) -> dict[str, type]:
    return {name: type(name, (base,), {}) for name in names.split()}


CLASSES = {
    **kinds_of(Widget, "Frame Label Button LabelFrame Message Menu Menubutton Radiobutton Checkbutton OptionMenu"),
    **kinds_of(Widget, "Scrollbar PanedWindow Separator"),
    **kinds_of(Entry, "Entry Text Spinbox Scale Listbox Combobox"),
    **kinds_of(Tk, "Toplevel"),
    "Canvas": Canvas,
}
VARIABLES = {
    f"{name}Var": type(f"{name}Var", (Variable,), {"default": default})
    for name, default in [("String", ""), ("Int", 0), ("Double", 0.0), ("Boolean", False)]
}
WORDS = """N S E W NW NE SW SE NS EW NSEW CENTER LEFT RIGHT TOP BOTTOM X Y BOTH NONE ALL END INSERT NORMAL DISABLED
ACTIVE HIDDEN RAISED SUNKEN FLAT RIDGE GROOVE SOLID HORIZONTAL VERTICAL WORD ROUND"""
CONSTANTS = {**{name: name.lower() for name in WORDS.split()}, "TRUE": 1, "YES": 1, "FALSE": 0, "NO": 0}
MESSAGE_BOX = Module(
    **named("showinfo showwarning showerror", returning("ok")),
    **named("askyesno askokcancel askretrycancel askyesnocancel", returning(True)),
    askquestion=returning("yes"),
)
TKINTER = Module(
    **CLASSES,
    **VARIABLES,
    **CONSTANTS,
    constants=Module(**CONSTANTS),
    TclError=RuntimeError,
    Event=Module,
    **named("Grid Pack Place", Module()),
    Tk=Tk,
    Widget=Widget,
    PhotoImage=Picture,
    mainloop=mainloop,
    messagebox=MESSAGE_BOX,
    simpledialog=Module(askinteger=lambda *_, initialvalue=4, **__: initialvalue, askstring=returning("4")),
    ttk=Module(**CLASSES, Style=Anything()),
)
MODULES = {
    **named("tkinter Tkinter", TKINTER),
    "customtkinter": Module(**{f"CTk{name}": kind for name, kind in CLASSES.items()}, **VARIABLES, CTk=Tk),
    "PIL": Module(Image=Module(open=Picture), ImageTk=Module(PhotoImage=Picture)),
}
