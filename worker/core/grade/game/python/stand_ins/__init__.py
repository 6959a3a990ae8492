"""Stand-ins for the libraries of screens and keyboards. They draw nothing, and remember what would be seen.

Games are played in them, and the function loader imports with them. So this one file must also run on Python 2, where
every library is `Anything`.
"""

import importlib
import sys
import types

HOMES = {
    "terminal": "msvcrt getch getkey readchar click termios tty curses keyboard pynput colorama termcolor",
    "tk": "tkinter Tkinter customtkinter PIL",
    "sdl": "pygame",
}
CLASSES = (type, getattr(types, "ClassType", type))
blanks = {}
# Each is called whenever `Anything` is used.
watchers = []


def module_for(name):
    """The stand-in for a top-level module, or None. Each is loaded when it is first asked for."""
    for home, names in HOMES.items():
        if name in names.split() and sys.version_info[0] > 2:
            return importlib.import_module(__name__ + "." + home).MODULES[name]
    return None


def blank(name):
    """A member of which we know nothing. It is a class, so that the student's class can extend it."""
    if name.startswith("__"):
        raise AttributeError(name)
    if name not in blanks:
        blanks[name] = AnyClass(name, (Anything,), {"is_blank": True, "__all__": []})
    return blanks[name]


def called(*arguments, **options):
    """As a decorator, it leaves its function as it is."""
    for watcher in watchers:
        watcher()
    is_decorator = len(arguments) == 1 and not options and isinstance(arguments[0], (types.FunctionType, CLASSES))
    return arguments[0] if is_decorator else object.__new__(Anything)


def added(_, other):
    """A colour that is added to a text leaves the text."""
    return other if isinstance(other, str) else called()


OPERATORS = "getitem setitem sub rsub mul rmul div truediv floordiv or ror and rand neg enter"
DOES_NOTHING = dict(
    dict.fromkeys(["__" + name + "__" for name in OPERATORS.split()], lambda *_: called()),
    __add__=added,
    __radd__=added,
    __getattr__=lambda _, name: blank(name),
    __iter__=lambda _: iter([]),
    __exit__=lambda *_: None,
    __str__=lambda _: "",
)


def constructed(cls, *arguments, **options):
    return called(*arguments, **options) if "is_blank" in vars(cls) else type.__call__(cls, *arguments, **options)


AS_OBJECT = {
    "__init__": lambda *_, **__: None,
    "__call__": lambda _, *arguments, **options: called(*arguments, **options),
    # So that `while music.get_busy()` ends.
    "__bool__": lambda self: type(self) is not Anything,
}
AnyClass = type("AnyClass", (type,), dict(DOES_NOTHING, __call__=constructed))
Anything = AnyClass("Anything", (object,), dict(DOES_NOTHING, **AS_OBJECT))
