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
import re
import sys
import time
import traceback
import types

import stand_ins

IS_PYTHON_2 = sys.version_info[0] == 2
builtins = __import__("__builtin__" if IS_PYTHON_2 else "builtins")
real_import = builtins.__import__
intern = getattr(sys, "intern", None) or builtins.intern

# Replaced even where they are installed, so that no window opens and every machine gives the same verdict.
WINDOW_LIBRARIES = set(
    """tkinter Tkinter ttk tkMessageBox tkFont customtkinter turtle pygame pyglet pgzrun arcade kivy wx PyQt4 PyQt5 PyQt6
    PySide2 PySide6 PySimpleGUI simplegui SimpleGUICS2Pygame matplotlib curses msvcrt winsound keyboard pynput
    getch getkey readchar colorama termcolor IPython ipywidgets""".split()
)
CLASSES = (type, getattr(types, "ClassType", type))
FUTURE_FLAGS = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names[1:])
FUNCTIONS = (ast.FunctionDef, getattr(ast, "AsyncFunctionDef", ()))
IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (IMPORTS, FUNCTIONS, ast.ClassDef, ast.Assign, getattr(ast, "AnnAssign", ()))
PARAMETER = getattr(ast, "arg", ())
MUTATORS = set("append extend insert pop remove clear update setdefault add fill".split())
NO_LIMIT = float("inf")
OUR_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "")

# Python 2's text may be any bytes.
encode = json.JSONEncoder(separators=(",", ":"), **({"encoding": "latin-1"} if IS_PYTHON_2 else {})).encode


def native(text):
    """Python 2 reads JSON's text as `unicode`, and wants `str`."""
    return text.encode("utf-8") if IS_PYTHON_2 and not isinstance(text, str) else text


def reply(**value):
    stdout.write(native(settings["mark"]) + encode(value) + "\n")
    stdout.flush()


def last_words():
    return "".join(traceback.format_exception_only(*sys.exc_info()[:2])).rstrip()


# The meter, and the world that a game expects


class Runaway(BaseException):
    pass


class Meter(object):
    """Counts the turns of the student's loops, and how often the code prints or waits. See LIMITS in protocol.ts."""

    def begin(self, task, is_short=False, patience=NO_LIMIT):
        self.task = task
        self.is_short = is_short
        self.left = self.stretch = limits["turns"]
        self.patience = patience
        self.has_waited = False
        self.loops = {}

    def turn(self):
        self.left -= 1
        if self.left < 0:
            self.watch(sys._getframe(1))

    def watch(self, frame):
        if self.is_short:
            raise Runaway("it did not end")
        loop = (frame.f_code.co_filename, frame.f_lineno)
        self.loops[loop] = self.loops.get(loop, 0) + 1
        if self.left < -limits["watchedTurns"]:
            # Of the loops that still turn, the outer one turns least often.
            file_name, line = min(sorted(self.loops), key=self.loops.get)
            reply(busy=self.task, file=file_name, line=line)
            self.loops = {}
            self.left = self.stretch = 4 * self.stretch

    def spend(self, cost):
        self.patience -= cost
        if self.patience < 0:
            self.is_short = True
            self.left = 0
            raise Runaway("it did not end")

    def wait(self, *_, **__):
        self.has_waited = True
        self.spend(limits["waitCost"])


meter = Meter()
stand_ins.watchers.append(meter.wait)


def no_player(_sight):
    meter.wait()
    raise Runaway("it waits for a player")


def window_library(name, fromlist):
    """Python 3 has the stand-ins that whole games are played in, for the libraries that those know."""
    path = name.split(".")
    library = stand_ins.module_for(path[0])
    if library is None:
        return stand_ins.blank(name)
    sys.modules["stand_ins.world"].World.wait = no_player
    # `import a.b` gives a, and `from a.b import c` gives b.
    return functools.reduce(getattr, path[1:], library) if fromlist else library


class Keyboard(io.BytesIO if IS_PYTHON_2 else io.StringIO):
    """Takes the place of stdin. Nobody types."""

    def readline(self, *_):
        meter.wait()
        return ""

    read = readline

    def close(self):
        pass


class Log(object):
    """Takes the place of stdout and stderr."""

    encoding = "utf-8"

    def __init__(self):
        self.stream = sys.stderr
        self.room = 0

    def write(self, text):
        meter.spend(1)
        if self.room > 0:
            self.room -= 1
            self.stream.write(native(text))

    def __getattr__(self, name):
        return getattr(self.stream, name)


def leave(status=0):
    raise SystemExit(status)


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


# What the code says


def meter_loops(node):
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for inner in getattr(node, field, ()):
            meter_loops(inner)
    if isinstance(node, (ast.For, ast.While)):
        turn = ast.parse("__turn__()").body[0]
        for part in ast.walk(turn):
            ast.copy_location(part, node)
        node.body.insert(0, turn)


def names_bound_by(node):
    if isinstance(node, IMPORTS):
        return [alias.asname or alias.name.split(".")[0] for alias in node.names]
    if isinstance(node, (FUNCTIONS, ast.ClassDef)):
        return [node.name]
    if isinstance(node, PARAMETER):
        return [node.arg]
    return [node.id] if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) else []


def names_changed_by(node):
    """`table[0].append(2)` and `table[0] = 2` both change `table`."""
    is_stored = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    if not is_stored and getattr(node, "attr", None) not in MUTATORS:
        return []
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def names_in(statement):
    """The global names that it defines, changes and uses. `logic.SIZE` uses both names."""
    defines, changes, uses = set(), set(), set()

    def note(node, own=()):
        if isinstance(node, ast.Name) and node.id not in own:
            uses.add(node.id)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id not in own:
            uses.add(node.attr)
        changes.update(name for name in names_changed_by(node) if name not in own)

    pending = [statement]
    while pending:
        node = pending.pop()
        defines.update(names_bound_by(node))
        if isinstance(node, (FUNCTIONS, ast.Lambda)):
            inner = list(ast.walk(node))[1:]
            shared = set(name for part in inner if isinstance(part, ast.Global) for name in part.names)
            own = set(name for part in inner for name in names_bound_by(part)) - shared
            for part in inner:
                note(part, own)
        elif not names_bound_by(node) or isinstance(node, ast.ClassDef):
            note(node)
            pending.extend(ast.iter_child_nodes(node))
    if isinstance(statement, ast.ClassDef):
        defines = [statement.name]
    return {"defines": sorted(defines), "changes": sorted(changes), "uses": sorted(uses)}


def piece_of(node, file_name):
    last_line = getattr(node, "end_lineno", None) or max(getattr(part, "lineno", 0) for part in ast.walk(node))
    return dict(names_in(node), name=getattr(node, "name", ""), file=file_name, line=node.lineno, lastLine=last_line)


def unbound_names_in(statements):
    """What `import *` must have been meant to give."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    bound = set(name for node in nodes for name in names_bound_by(node))
    return set(node.id for node in nodes if isinstance(node, ast.Name)) - bound - set(vars(builtins))


def one_import_each(statements):
    for statement in statements:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                yield ast.copy_location(ast.Import(names=[alias]), statement)
        else:
            yield statement


def is_main_block(statement):
    return isinstance(statement, ast.If) and "'__main__'" in ast.dump(statement.test)


def drop_annotations(definition):
    for node in ast.walk(definition):
        if isinstance(node, FUNCTIONS):
            node.returns = None
        elif isinstance(node, PARAMETER):
            node.annotation = None


# Loading


class Module(object):
    """One of the student's files. Its statements run as Python would run them, but one that fails is not the last."""

    def __init__(self, loader, name, file_name, source):
        self.loader = loader
        self.file_name = file_name
        self.flags = 0
        # A game may use a function's name for a variable, as in `for move in moves`.
        self.functions = {}
        linecache.cache[file_name] = (len(source), None, source.splitlines(True), file_name)
        is_notebook = source.startswith(native(settings["cellMark"]))
        self.statements = self.parse_cells(source) if is_notebook else self.parse(source)
        self.scope = vars(sys.modules.setdefault(name, types.ModuleType(name)))
        self.scope.update(__file__=file_name, __turn__=meter.turn, __name__="__main__" if is_notebook else name)

    def parse(self, source):
        self.flags |= compile(source, self.file_name, "exec", self.flags, True).co_flags & FUTURE_FLAGS
        tree = compile(source, self.file_name, "exec", self.flags | ast.PyCF_ONLY_AST, True)
        meter_loops(tree)
        return list(one_import_each(tree.body))

    def parse_cells(self, source):
        """As in Jupyter, a cell may wait, and one that does not compile stops no other."""
        self.flags = getattr(ast, "PyCF_ALLOW_TOP_LEVEL_AWAIT", 0)
        statements = []
        line = 0
        for cell in source.split("\n" + native(settings["cellMark"])):
            try:
                statements += self.parse("\n" * line + "#" + cell)
            except SyntaxError:
                defines = re.findall(r"(?m)^(?:def +|class +|(?=\w+ *=))(\w+)", cell)
                trouble = {"error": last_words(), "isSyntax": True}
                self.loader.pieces.append({"file": self.file_name, "line": line + 1, "defines": defines, "trouble": trouble})
            line += cell.count("\n") + 1
        return statements

    def run(self):
        for statement in self.statements:
            self.run_step(statement)
        # An import leaves the main block out, yet the functions may need a name that only it defines.
        for block in filter(is_main_block, self.statements):
            for statement in one_import_each(block.body):
                if isinstance(statement, DEFINITIONS) and not set(names_in(statement)["defines"]) & set(self.scope):
                    self.run_step(statement)

    def attempt(self, statement):
        """Returns the error, if there is one."""
        tree = ast.parse("")
        tree.body = [statement]
        try:
            awaited(eval(compile(tree, self.file_name, "exec", self.flags, True), self.scope))
        except BaseException:
            return last_words()

    def run_step(self, statement):
        self.loader.begin_step()
        error = self.attempt(statement)
        more = {}
        if error and isinstance(statement, (FUNCTIONS, ast.ClassDef)):
            drop_annotations(statement)
            error = self.attempt(statement)
            if error:
                statement.decorator_list = []
                self.attempt(statement)
        if isinstance(statement, IMPORTS) and (error or is_window_library(statement)):
            more["defines"] = self.stand_in_for(statement)
        if isinstance(statement, FUNCTIONS):
            self.functions[statement.name] = self.scope.get(statement.name)
        # An import's waiting is told of the statement in the other file.
        needs_player = is_window_library(statement) if isinstance(statement, IMPORTS) else meter.has_waited
        if error or needs_player or is_main_block(statement):
            more["trouble"] = {"error": error, "needsPlayer": needs_player or not error}
        self.loader.record(statement, self.file_name, more)

    def stand_in_for(self, statement):
        """Gives a stand-in to each name that the import has left undefined."""
        names = names_bound_by(statement)
        if names == ["*"]:
            names = sorted(unbound_names_in(self.statements) - set(self.scope))
        for name in names:
            self.scope.setdefault(name, stand_ins.blank(name.strip("_")))
        return names

    def value_of(self, name):
        value = self.scope.get(name)
        return value if callable(value) else self.functions.get(name, value)


def is_window_library(statement):
    name = getattr(statement, "module", None) or statement.names[0].name
    return name.split(".")[0] in WINDOW_LIBRARIES


class Loader(object):
    def __init__(self, keeps_pieces):
        self.keeps_pieces = keeps_pieces
        self.files = []
        self.pieces = []
        self.methods = []
        self.steps = 0

    def load(self, name, file_name, source):
        module = Module(self, name, file_name, native(source))
        self.files.append(file_name)
        module.run()
        return module

    def begin_step(self):
        self.steps += 1
        meter.begin(self.steps, self.steps >= settings.get("runawayStep", NO_LIMIT), limits["patience"])

    def record(self, statement, file_name, more):
        if not self.keeps_pieces:
            return
        piece = dict(piece_of(statement, file_name), **more)
        # A table that is filled in line by line is one piece.
        last = self.pieces[-1] if self.pieces else {}
        if piece != dict(last, line=piece["line"], lastLine=piece["lastLine"]):
            if piece["name"] or piece["uses"] or more:
                self.pieces.append(piece)
        for method in statement.body if isinstance(statement, ast.ClassDef) else ():
            if isinstance(method, FUNCTIONS):
                self.methods.append({"name": statement.name + "." + method.name, "uses": names_in(method)["uses"]})

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        """Takes the place of `__import__`. The files beside the student's are loaded with the same care."""
        if name.split(".")[0] in WINDOW_LIBRARIES and self.is_students((globals or {}).get("__file__") or ""):
            return window_library(name, fromlist)
        if "__turn__" not in (globals or {}):
            return real_import(name, globals, locals, fromlist, level)
        if name not in sys.modules and os.path.isfile(name + ".py"):
            with io.open(name + ".py", encoding="utf-8-sig", errors="replace") as file:
                self.load(name, name + ".py", file.read())
        if name == "asyncio":
            real_import(name).sleep = lambda _, result=None: meter.wait() or real_import(name).tasks.sleep(0, result)
        if not name:  # from . import board
            return type("Folder", (), dict((member, self.import_module(member, globals)) for member in fromlist))
        return real_import(name, globals, locals, fromlist, 0)

    def is_students(self, file_name):
        is_in_folder = os.path.dirname(file_name).startswith(os.path.join(os.getcwd(), ""))
        return file_name in self.files or (is_in_folder and not os.path.abspath(file_name).startswith(OUR_FOLDER))


# The survey


def function_in(value):
    """The plain function, also behind a decorator; or None."""
    value = getattr(value, "__wrapped__", value) if callable(value) else None
    if not isinstance(value, types.FunctionType):
        return None
    # A wrapper that takes `*args` has the function in its closure.
    cells = value.__closure__ if value.__code__.co_argcount == 0 else None
    inner = [cell.cell_contents for cell in cells or ()]
    return next((one for one in inner if isinstance(one, types.FunctionType)), value)


def facts_of(name, function, scope):
    codes = [function.__code__]
    for code in codes:
        codes += [one for one in code.co_consts if isinstance(one, types.CodeType)]
    parameters = codes[0].co_varnames[: codes[0].co_argcount]
    constants = [one for code in codes for one in code.co_consts]
    constants += [one for group in constants if isinstance(group, (tuple, frozenset)) for one in group]
    return {
        "name": name,
        "parameters": parameters,
        "required": len(parameters) - len(function.__defaults__ or ()),
        "uses": [one for code in codes for one in code.co_names],
        "words": [one for one in constants if isinstance(one, str) and one.isalpha() and len(one) < 20],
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


def survey(loader, module):
    scope = module.scope
    functions = [(name, function_in(module.value_of(name))) for name in list(scope)]
    functions = [one for one in functions if one[1] and loader.is_students(one[1].__code__.co_filename)]
    # A function's own name comes before its other names.
    functions.sort(key=lambda one: (one[1].__code__.co_firstlineno, one[0] != one[1].__name__, one[0]))
    first_names = {}
    fixed = (int, float, str, tuple, type(None), types.ModuleType)
    return {
        "functions": [
            dict(facts_of(name, function, scope), firstName=first_names.setdefault(id(module.value_of(name)), name))
            for name, function in functions
        ],
        "pieces": loader.pieces,
        "methods": loader.methods,
        "constants": list(constants_in(scope)),
        "containers": [name for name, value in scope.items() if not callable(value) and not isinstance(value, fixed)],
        "hasNumpy": "numpy" in sys.modules,
    }


# Calling

# The code has asked a list, a number or a word for a member, a key or a bit that it does not have, or wants a tuple.
LACKING = re.compile(
    r"'(?:int|list|str)' object (?:has no attribute '(\w+)'|is not subscriptable)|list indices must be .* not (?:tuple|str)"
    r"|cannot unpack non-iterable int|for (?:>>|<<|&): 'list'|unhashable type: 'list'|concatenate (?:list|tuple) \(not .(?:list|tuple)"
)


def plain(value, depth=0):
    """As JSON can hold it. What is no number, truth value, list or record becomes text."""
    if type(value) in (int, bool) and abs(value) < 2**53:
        return value
    if isinstance(value, (stand_ins.Anything, stand_ins.AnyClass)):
        return "object"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (int, float, type(2**64))):
        return value if abs(value) < 2**53 else "huge"
    if depth < 4 and isinstance(value, dict):
        return dict((str(key)[:40], plain(item, depth + 1)) for key, item in itertools.islice(value.items(), 100))
    if depth < 4 and hasattr(value, "__iter__") and not isinstance(value, (str, set)):
        return [plain(item, depth + 1) for item in itertools.islice(value, 100)]
    if depth == 0 and hasattr(value, "__dict__") and not callable(value):
        return plain(vars(value))
    return repr(value)[:40]


def direction_in(scope, value):
    if isinstance(value, dict):
        return functools.reduce(getattr, value["path"][1:], scope[value["path"][0]])
    # Interned, as a word in the student's own source is, so that `direction is "left"` works as it does for them.
    return value if isinstance(value, int) else intern(native(value))


def call(module, request, arguments):
    function = module.value_of(request["name"])
    if not callable(function):
        raise NameError("there is no function called " + request["name"])
    as_list = sys.modules["numpy"].array if request.get("asNumpy") else list
    tiles = [isinstance(one, list) for one in arguments].index(True)
    arguments = [as_list(one) if isinstance(one, list) else direction_in(module.scope, one) for one in arguments]
    returned = awaited(function(*arguments))
    argument = None if returned is arguments[tiles] else plain(arguments[tiles])
    return {"returned": plain(returned), "argument": argument, "isTuple": isinstance(returned, tuple)}


def failure(loader):
    frames = [frame for frame in traceback.extract_tb(sys.exc_info()[2]) if loader.is_students(frame[0])]
    lines = ["Traceback (most recent call last):\n"] + traceback.format_list(frames[-10:]) if frames else []
    message = last_words()[:1000]
    outcome = {"error": "".join(line[:1000] for line in lines) + message, "message": message}
    if frames:
        outcome.update(file=os.path.basename(frames[-1][0]), line=frames[-1][1])
    lacking = LACKING.search(message)
    return dict(outcome, lacks=[lacking.group(1) or "[]"]) if lacking else outcome


def answer(requests, log):
    loader = Loader(keeps_pieces=not requests)
    builtins.__import__ = loader.import_module
    try:
        module = loader.load("submission", native(settings["fileName"]), settings["source"])
    except (SyntaxError, ValueError, TypeError):
        return reply(syntaxError=last_words()[-2000:])
    if not requests:
        return reply(survey=survey(loader, module))
    is_probe = settings.get("isProbe")
    log.room = 0 if is_probe else limits["prints"]
    for index, request in enumerate(requests):
        outcomes = []
        for arguments in request["calls"]:
            meter.begin([index, len(outcomes)], is_probe, limits["patience"] if is_probe else NO_LIMIT)
            try:
                outcomes.append(call(module, request, arguments))
            except BaseException:
                outcomes.append(failure(loader))
                if not is_probe:
                    return reply(request=index, outcomes=outcomes)
        reply(request=index, outcomes=outcomes)


def serve(requests):
    log = Log()
    meter.begin(0)
    patches = [
        (sys, "stdin", Keyboard()),
        (sys, "stdout", log),
        (sys, "stderr", log),
        (sys, "argv", sys.argv[:1]),
        (sys, "path", [os.getcwd(), OUR_FOLDER] + sys.path),
        (time, "sleep", meter.wait),
        (os, "system", meter.wait),
        (os, "_exit", leave),
        (builtins, "__import__", real_import),
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in patches]
    try:
        for patch in patches:
            setattr(*patch)
        answer(requests, log)
    finally:
        for original in originals:
            setattr(*original)
    # Python would wait for a game's threads.
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        os._exit(0)


messages = [json.loads(line) for line in sys.stdin.read().splitlines()]
settings = messages[0]
limits = settings["limits"]
stdout = sys.stdout
serve(messages[1:])
