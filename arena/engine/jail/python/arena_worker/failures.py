"""Turns what went wrong in a bot into a verdict that its author can understand."""

import inspect
import os
import pkgutil
import platform
import reprlib
import site
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

import _arena
from arena.entry import EntryError
from arena_worker.files import BotFiles

MAX_MESSAGE_LENGTH = 300
MAX_LIST_LENGTH = 450


class Place(NamedTuple):
    file: int  # its place in the package
    line: int


class Failure(NamedTuple):
    verdict: str
    detail: str  # at most four lines
    places: list[Place]


def places_of(error: BaseException, files: BotFiles) -> list[Place]:
    """Returns the calls in the bot's own files, innermost first. A recursion counts once."""
    places: list[Place] = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = files.places.get(frame.f_code.co_filename)
        if file is not None and line and (not places or places[-1] != (file, line)):
            places.append(Place(file, line))
    return places[::-1]


def message_of(error: BaseException) -> str:
    name = type(error).__name__
    try:
        text = " ".join(str(error).split())[:MAX_MESSAGE_LENGTH]
    except Exception:
        text = ""
    return f"{name}: {text}" if text else f"{name}."


def listed(names: list[str]) -> str:
    text = ", ".join(names)
    return (
        text
        if len(text) <= MAX_LIST_LENGTH
        else text[:MAX_LIST_LENGTH].rpartition(",")[0] + " and more"
    )


def missing_module(name: str, files: BotFiles) -> str:
    found = {module.name for module in pkgutil.iter_modules(site.getsitepackages())}
    packages = sorted(
        (package for package in found if not package.startswith("_")),
        key=lambda package: (package != "numpy", package.lower()),
    )
    own = sorted(files.module_names() - {files.main_name})
    return (
        f"It imports {name}, which is not here (ModuleNotFoundError).\n"
        f"There is the standard library of Python {platform.python_version()}, "
        + (f"and these packages: {listed(packages)}.\n" if packages else "and no other package.\n")
        + (f"Its own modules are: {listed(own)}.\n" if own else "")
        + "Hand in a folder that has the module too, or ask the organiser to install it."
    )


def syntax_error(error: SyntaxError, files: BotFiles) -> Failure:
    path = str(error.filename)
    name = os.path.relpath(path, files.folder)
    detail = f'It has a syntax error.\n  File "{name}", line {error.lineno or 1}\n'
    if error.text and error.text.strip():
        detail += f"    {error.text.strip().splitlines()[0][:120]}\n"
    return Failure("compile-error", f"{detail}{type(error).__name__}: {error.msg}", [])


def explain(error: BaseException, files: BotFiles, is_loading: bool) -> Failure:
    places = places_of(error, files)
    if isinstance(error, MemoryError):
        return Failure("memory", "", places)
    if isinstance(error, EntryError):
        return Failure(error.verdict, str(error), [])
    if isinstance(error, SyntaxError) and error.filename in files.places:
        failure = syntax_error(error, files)
        return failure if is_loading else failure._replace(verdict="crash")
    if isinstance(error, ModuleNotFoundError) and error.name:
        detail = missing_module(error.name[:100], files)
        return Failure("unloadable" if is_loading else "crash", detail, places)
    if isinstance(error, SystemExit):
        advice = (
            'Return from the function instead. Put a script under `if __name__ == "__main__":`.'
        )
        return Failure("crash", f"It called exit() (SystemExit).\n{advice}", places)
    advice = "Catch it, or mend what raises it."
    if isinstance(error, RecursionError):
        advice = "Look for a recursion that never ends. sys.setrecursionlimit allows a deeper one."
    return Failure("crash", f"It raised {message_of(error)}\n{advice}", places)


def refuse(detail: str, choose: Callable[..., Any], files: BotFiles) -> NoReturn:
    code = getattr(inspect.unwrap(choose), "__code__", None)
    places = []
    if code and code.co_filename in files.places:
        places.append(Place(files.places[code.co_filename], code.co_firstlineno))
    _arena.fail("illegal-move", detail, places)


def refuse_move(answer: object, choose: Callable[..., Any], files: BotFiles) -> NoReturn:
    if answer is None:
        detail = (
            "It returned None, and a move is an int.\nEnd each path through choose with a return."
        )
    else:
        detail = (
            f"It returned {reprlib.repr(answer)}, of the type {type(answer).__name__}, "
            "and a move is an int.\nReturn one from turn.legal."
        )
    refuse(detail, choose, files)


def refuse_orders(error: Exception, choose: Callable[..., Any], files: BotFiles) -> NoReturn:
    advice = "Return a list like that of turn.random_orders()."
    refuse(f"Its orders were illegal: {error}.\n{advice}", choose, files)
