# Runs a program as `python solution.py cases.txt` would. The interpreter's memory is put back before each run.
import _signal
import atexit
import encodings.utf_8_sig
import io
import os
import sys
import traceback
import types

# Compiling a module takes longer than a whole run, so the usual ones are loaded once, here.
import __future__, ast, collections, copy, dataclasses, enum, fileinput, functools, itertools, json, math, random, re, typing


def end(ending):
    """The device ends the run at once, so that the program cannot catch it."""
    os.write(os.open("/dev/ending", os.O_WRONLY), json.dumps(ending).encode())


def log(text):
    text = text.replace(f'File "{folder}/', 'File "')
    os.write(os.open("/dev/stderr", os.O_WRONLY), text.encode(errors="replace"))


def on_time_limit(frame, harness_file):
    not_theirs = ("<", "/lib/", harness_file or "<")
    stack = [entry for entry in traceback.extract_stack(frame, 20) if not entry.filename.startswith(not_theirs)]
    if stack:
        log("When the time ran out, the program was here:\n" + "".join(traceback.format_list(stack[-3:])))
    end("time")


def log_error(error):
    # The first frame is ours.
    log("".join(traceback.format_exception(type(error), error, error.__traceback__.tb_next)))


def open_streams():
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = [
        io.TextIOWrapper(io.FileIO(descriptor, "w", closefd=False), "utf-8", errors, write_through=True)
        for descriptor, errors in [(1, "strict"), (2, "backslashreplace")]
    ]


@functools.cache
def compile_source(source, path):
    return compile(source, path, "exec")


def compile_file(path):
    with open(path, "rb") as file:
        return compile_source(file.read(), os.path.normpath(path))


def run_program(main):
    try:
        code = compile_file(main.__file__)
    except (SyntaxError, ValueError) as error:
        log_error(error)
        return "syntax"
    try:
        exec(code, main.__dict__)
    except SystemExit as leaving:
        if isinstance(leaving.code, int | None):
            return (leaving.code or 0) % 256
        log(f"{leaving.code}\n")
        return 1
    except MemoryError:
        return "memory"
    except BaseException as error:
        log_error(error)
        return 1
    return 0


def run(argv, is_harness):
    global folder
    folder = os.getcwd()
    argv[0] = os.path.normpath(argv[0])
    sys.argv = argv
    sys.path.insert(0, os.path.dirname(os.path.abspath(argv[0])))
    _signal.signal(_signal.SIGALRM, lambda _, frame: on_time_limit(frame, is_harness and argv[0]))
    open_streams()
    random.seed()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = argv[0]
    ending = run_program(main)
    # As at a real exit, what is still in a buffer gets printed.
    try:
        atexit._run_exitfuncs()
        main.__dict__.clear()
        sys.stdout.flush()
    finally:
        end(ending)


def hide_pyodide():
    """Plain CPython has no `js` or `pyodide`. This is for likeness: it is the browser that keeps a program in."""
    sys.meta_path[:] = [finder for finder in sys.meta_path if "pyodide" not in type(finder).__module__]
    loaded = [name for name in sys.modules if name.startswith(("pyodide", "_pyodide"))]
    hidden.extend(sys.modules.get(name) for name in loaded)
    sys.modules.update(dict.fromkeys([*loaded, "js", "pyodide_js"]))


hidden = []
folder = ""
sys.dont_write_bytecode = True
sys.path[:] = [path for path in sys.path if path.startswith("/lib/")]
atexit._clear()
