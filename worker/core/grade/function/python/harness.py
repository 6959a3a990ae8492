# Loads a student's Python file and calls its functions. It runs on Python 2.7 and 3.
# It knows nothing of the puzzle. protocol.ts describes the requests and the replies.
import __future__
import ast
import functools
import io
import itertools
import json
import linecache
import os
import sys
import time
import traceback
import types

IS_PYTHON_2 = sys.version_info[0] == 2
builtins = __import__("__builtin__" if IS_PYTHON_2 else "builtins")
real_import = builtins.__import__
intern = getattr(sys, "intern", None) or builtins.intern

# Replaced even where they are installed, so that no window opens and every machine gives the same verdict.
WINDOW_LIBRARIES = set(
    """tkinter Tkinter ttk tkMessageBox tkFont customtkinter turtle pygame pyglet pgzrun arcade kivy wx PyQt4 PyQt5 PyQt6
    PySide2 PySide6 PySimpleGUI simplegui SimpleGUICS2Pygame matplotlib curses msvcrt winsound keyboard pynput
    colorama termcolor""".split()
)
CLASSES = (type, getattr(types, "ClassType", type))
FUTURE_FLAGS = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names[1:])
FUNCTIONS = (ast.FunctionDef, getattr(ast, "AsyncFunctionDef", ()))
DEFINITIONS = (ast.Import, ast.ImportFrom, FUNCTIONS, ast.ClassDef, ast.Assign, getattr(ast, "AnnAssign", ()))

# Python 2's text may be any bytes.
encode = json.JSONEncoder(separators=(",", ":"), **({"encoding": "latin-1"} if IS_PYTHON_2 else {})).encode


def native(text):
    """Python 2 reads JSON's text as `unicode`, and wants `str`."""
    return text.encode("utf-8") if IS_PYTHON_2 and not isinstance(text, str) else text


class Runaway(BaseException):
    pass


class Meter(object):
    """Counts the turns of the student's loops, so that a game or an endless loop can be stopped."""

    left = 0
    interaction = 0

    @classmethod
    def spend(cls, turns=1):
        cls.left -= turns
        if cls.left < 0:
            raise Runaway("it did not end")

    @classmethod
    def interact(cls, *_, **__):
        cls.spend(cls.interaction)


class StandIn(object):
    """Anything from a window library. Whatever is done with it does nothing."""

    __all__ = []

    def __init__(self, *_, **__):
        pass

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_, **__):
        Meter.interact()
        return self

    def __iter__(self):
        return iter([])

    __getitem__ = __setitem__ = __add__ = __radd__ = __sub__ = __mul__ = __div__ = __truediv__ = __floordiv__ = __call__


class Log(object):
    """Takes the place of stdout and stderr."""

    encoding = "utf-8"

    def __init__(self):
        self.stream = sys.stderr
        self.room = 0

    def write(self, text):
        Meter.interact()
        if self.room > 0:
            self.room -= 1
            self.stream.write(native(text))

    def __getattr__(self, name):
        return getattr(self.stream, name)


def prepare(tree):
    """Meters the loops, and drops the functions' annotations, which may name what could not be imported."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.For, ast.While)):
            turn = ast.parse("__turn__()").body[0]
            for part in ast.walk(turn):
                ast.copy_location(part, node)
            node.body.insert(0, turn)
        elif isinstance(node, FUNCTIONS):
            node.returns = None
        elif isinstance(node, getattr(ast, "arg", ())):
            node.annotation = None


def steps_of(statements, scope):
    """The statements to run one by one. Of a `__main__` block, only those that define a new name."""
    for statement in statements:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                yield ast.copy_location(ast.Import(names=[alias]), statement)
        elif isinstance(statement, ast.If) and "'__main__'" in ast.dump(statement.test):
            for step in steps_of(statement.body, scope):
                if isinstance(step, DEFINITIONS) and not any(name in scope for name in names_defined_by(step)):
                    yield step
        else:
            yield statement


def names_defined_by(step):
    if isinstance(step, (ast.Import, ast.ImportFrom)):
        return [alias.asname or alias.name.split(".")[0] for alias in step.names]
    if isinstance(step, (FUNCTIONS, ast.ClassDef)):
        return [step.name]
    return [node.id for node in ast.walk(step) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def methods_of(definition):
    for method in definition.body:
        if isinstance(method, FUNCTIONS):
            uses = set(node.id for node in ast.walk(method) if isinstance(node, ast.Name))
            yield {"name": definition.name + "." + method.name, "uses": sorted(uses)}


def function_in(value):
    """The plain function, also behind a decorator; or None."""
    value = getattr(value, "__wrapped__", value) if callable(value) else None
    if not isinstance(value, types.FunctionType):
        return None
    # A wrapper that takes `*args` has the function in its closure.
    cells = value.__closure__ if value.__code__.co_argcount == 0 else None
    inner = [cell.cell_contents for cell in cells or ()]
    return next((one for one in inner if isinstance(one, types.FunctionType)), value)


def codes_in(code):
    inner = [codes_in(one) for one in code.co_consts if isinstance(one, types.CodeType)]
    return sum(inner, [code])


def facts_of(name, function, scope):
    codes = codes_in(function.__code__)
    parameters = codes[0].co_varnames[: codes[0].co_argcount]
    constants = [one for code in codes for one in code.co_consts]
    constants += [one for group in constants if isinstance(group, (tuple, frozenset)) for one in group]
    return {
        "name": name,
        "parameters": parameters,
        "required": len(parameters) - len(function.__defaults__ or ()),
        "uses": [one for code in codes for one in code.co_names],
        "words": [one for one in constants if isinstance(one, str) and one.isalpha()],
        "isImported": function.__globals__ is not scope,
    }


def constants_in(scope):
    """The paths of the values, and of the members of the student's classes and modules."""
    for name, value in list(scope.items()):
        if isinstance(value, CLASSES) or (isinstance(value, types.ModuleType) and hasattr(value, "__turn__")):
            members = set(vars(value)) | set(getattr(value, "__members__", ()))
            for member in sorted(members):
                if not callable(getattr(value, member, len)):
                    yield [name, member]
        elif not callable(value):
            yield [name]


def last_words():
    return "".join(traceback.format_exception_only(*sys.exc_info()[:2])).rstrip()


class Loader(object):
    """Runs the student's files one statement at a time, and goes on after a statement that fails."""

    def __init__(self, settings):
        self.turns = settings["turns"]
        self.runaway_line = settings.get("runawayLine")
        self.files = []
        self.failures = []
        self.methods = []

    def load(self, name, file_name, source):
        source = native(source)
        linecache.cache[file_name] = (len(source), None, source.splitlines(True), file_name)
        flags = compile(source, file_name, "exec", 0, True).co_flags & FUTURE_FLAGS
        tree = ast.parse(source, file_name)
        prepare(tree)
        module = sys.modules[name] = types.ModuleType(name)
        vars(module).update(__file__=file_name, __turn__=Meter.spend)
        self.files.append(file_name)
        for step in steps_of(list(tree.body), vars(module)):
            tree.body = [step]
            self.run_step(step, tree, flags, module)
            if isinstance(step, ast.ClassDef):
                self.methods += methods_of(step)
        return module

    def run_step(self, step, tree, flags, module):
        scope = vars(module)
        functions = dict((name, scope[name]) for name in names_defined_by(step) if function_in(scope.get(name)))
        is_late = self.runaway_line is not None and step.lineno >= self.runaway_line
        Meter.left = self.turns["short" if is_late else "long"]
        try:
            eval(compile(tree, module.__file__, "exec", flags, True), scope)
        except BaseException:
            if isinstance(step, FUNCTIONS) and step.decorator_list:
                step.decorator_list = []
                return self.run_step(step, tree, flags, module)
            if Meter.left < 0 and not is_late:
                self.runaway_line = step.lineno
            if isinstance(step, DEFINITIONS):
                place = "%s:%d" % (module.__file__, step.lineno)
                self.failures.append({"place": place, "names": names_defined_by(step), "error": last_words()})
        # A game may use a function's name for a variable, as in `for move in moves`.
        scope.update((name, value) for name, value in functions.items() if not callable(scope.get(name)))

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        """Takes the place of `__import__`. The files beside the student's are loaded with the same care."""
        if "__turn__" not in (globals or {}):
            return real_import(name, globals, locals, fromlist, level)
        if name not in sys.modules and os.path.isfile(name + ".py"):
            with io.open(name + ".py", encoding="utf-8-sig", errors="replace") as file:
                return self.load(name, name + ".py", file.read())
        if name.split(".")[0] in WINDOW_LIBRARIES:
            return StandIn()
        if name == "asyncio":
            real_import(name).sleep = lambda *_, **__: Meter.interact() or real_import(name).tasks.sleep(0)
        if not name:  # from . import board
            return type("Folder", (), dict((member, self.import_module(member, globals)) for member in fromlist))
        return real_import(name, globals, locals, fromlist, 0)

    def is_students(self, file_name):
        is_in_folder = os.path.dirname(file_name).startswith(os.path.join(os.getcwd(), ""))
        return file_name in self.files or (is_in_folder and file_name != call.__code__.co_filename)

    def survey(self, scope):
        functions = [(name, function_in(value)) for name, value in scope.items() if function_in(value)]
        functions = [one for one in functions if self.is_students(one[1].__code__.co_filename)]
        functions.sort(key=lambda one: (one[1].__code__.co_firstlineno, one[0]))
        return {
            "functions": [facts_of(name, function, scope) for name, function in functions],
            "methods": self.methods,
            "constants": list(constants_in(scope)),
            "failures": self.failures,
            "runawayLine": self.runaway_line,
            "hasNumpy": "numpy" in sys.modules,
        }

    def describe_error(self):
        frames = [frame for frame in traceback.extract_tb(sys.exc_info()[2]) if self.is_students(frame[0])]
        lines = ["Traceback (most recent call last):\n"] + traceback.format_list(frames[-10:]) if frames else []
        return "".join(lines) + last_words()


def plain(value, depth=0):
    """As JSON can hold it. What is no number, truth value, list or record becomes text."""
    if type(value) in (int, bool):
        return value
    if hasattr(value, "tolist") and not isinstance(value, StandIn):
        value = value.tolist()
    if isinstance(value, (int, float, type(2**64))) and abs(value) < 2**53:
        return value
    if depth < 4 and isinstance(value, dict):
        return dict((str(key), plain(item, depth + 1)) for key, item in value.items())
    if depth < 4 and hasattr(value, "__iter__") and not isinstance(value, (str, set, StandIn)):
        return [plain(item, depth + 1) for item in itertools.islice(value, 100)]
    if depth == 0 and hasattr(value, "__dict__") and not callable(value):
        return plain(vars(value))
    return repr(value)[:40]


def direction_in(scope, value):
    if isinstance(value, dict):
        return functools.reduce(getattr, value["path"][1:], scope[value["path"][0]])
    # Interned, as a word in the student's own source is, so that `direction is "left"` works as it does for them.
    return value if isinstance(value, int) else intern(native(value))


def awaited(value):
    if not isinstance(value, getattr(types, "CoroutineType", ())):
        return value
    # A browser has no event loop. There a coroutine can wait only for others, and for `sleep`.
    if "asyncio" in sys.modules and sys.platform != "emscripten":
        return sys.modules["asyncio"].run(value)
    try:
        while True:
            value.send(None)
    except StopIteration as end:
        return end.value


def call(scope, request, arguments):
    if not callable(scope.get(request["name"])):
        raise NameError("there is no function called " + request["name"])
    as_list = sys.modules["numpy"].array if request.get("asNumpy") else list
    tiles = [isinstance(one, list) for one in arguments].index(True)
    arguments = [as_list(one) if isinstance(one, list) else direction_in(scope, one) for one in arguments]
    returned = awaited(scope[request["name"]](*arguments))
    argument = None if returned is arguments[tiles] else plain(arguments[tiles])
    return {"returned": plain(returned), "argument": argument, "isTuple": isinstance(returned, tuple)}


def leave(status=0):
    raise SystemExit(status)


def answer(settings, requests, log, reply):
    loader = Loader(settings)
    builtins.__import__ = loader.import_module
    try:
        scope = vars(loader.load("submission", native(settings["fileName"]), settings["source"]))
    except (SyntaxError, ValueError, TypeError):
        return reply({"syntaxError": last_words()})
    if not requests:
        return reply(loader.survey(scope))
    is_probe = settings.get("isProbe")
    Meter.interaction = 1
    log.room = 0 if is_probe else settings["maxPrints"]
    for request in requests:
        outcomes = []
        for arguments in request["calls"]:
            Meter.left = settings["turns"]["short"] if is_probe else float("inf")
            try:
                outcomes.append(call(scope, request, arguments))
            except BaseException:
                outcomes.append({"error": loader.describe_error()})
                if not is_probe:
                    return reply(outcomes)
        reply(outcomes)


def serve():
    lines = [json.loads(line) for line in sys.stdin.read().splitlines()]
    settings, requests = lines[0], lines[1:]
    stdout, log = sys.stdout, Log()
    Meter.interaction = settings["turns"]["interaction"]

    def reply(value):
        stdout.write(native(settings["mark"]) + encode(value) + "\n")
        stdout.flush()

    patches = [
        (sys, "stdin", io.BytesIO() if IS_PYTHON_2 else io.StringIO()),
        (sys, "stdout", log),
        (sys, "stderr", log),
        (sys, "argv", sys.argv[:1]),
        (sys, "path", [os.getcwd()] + sys.path),
        (time, "sleep", Meter.interact),
        (os, "system", Meter.interact),
        (os, "_exit", leave),
        (builtins, "__import__", real_import),
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in patches]
    try:
        for patch in patches:
            setattr(*patch)
        answer(settings, requests, log, reply)
    finally:
        for original in originals:
            setattr(*original)
    # Python would wait for a game's threads.
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        os._exit(0)


serve()
