"""Prepares the interpreter of which each worker is a fork. None of this is charged to a bot."""

import contextlib
import faulthandler
import gc
import importlib
import io
import os
import signal
import site
import sys
from typing import NoReturn

import _arena
from arena_worker import api
from arena_worker.program import Program

# A worker can import any other module too, but each game then pays for that.
USUAL_MODULES = """array bisect collections.abc copy dataclasses enum functools heapq itertools json
    math operator pathlib random re string time typing""".split()

# Python's own limit is 1,000 calls. The worker's stack has room for this many in every version.
RECURSION_LIMIT = 20_000

SYSTEM_LIBRARY_FOLDERS = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"]


class Output(io.RawIOBase):
    """Goes into the worker's buffer, which survives a crash or a timeout."""

    write = staticmethod(_arena.write)  # type: ignore[assignment]

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1


def import_numpy() -> None:
    # If it is missing or broken, the bot's own import says so.
    with contextlib.suppress(Exception):
        numpy = importlib.import_module("numpy")
        importlib.import_module("numpy.random")
        # The first product of large matrices makes OpenBLAS reserve its buffers.
        numpy.ones((300, 300)) @ numpy.ones((300, 300))


def prepare_ctypes() -> None:
    """For its first callback, libffi reads /proc or else writes a file. A jail allows neither."""
    with contextlib.suppress(Exception):
        importlib.import_module("ctypes").CFUNCTYPE(None)(print)


def module_folders() -> list[str]:
    """Leaves out what .pth files add, such as a project of the organiser's that is being edited."""
    standard = [os.path.dirname(os.__file__)]
    standard += [path for path in sys.path if os.path.basename(path) == "lib-dynload"]
    return [os.path.normpath(path) for path in standard + site.getsitepackages()]


def with_slashes(folders: list[str]) -> list[bytes]:
    return [os.fsencode(os.path.join(folder, "")) for folder in folders]


def launch(imports_numpy: bool) -> NoReturn:
    for name in USUAL_MODULES:
        importlib.import_module(name)
    prepare_ctypes()
    if imports_numpy:
        import_numpy()
    api.complete_types()

    folders = module_folders()
    inside = tuple(os.path.join(folder, "") for folder in folders)
    sys.path[:] = [path for path in sys.path if os.path.join(path, "").startswith(inside)]
    libraries = SYSTEM_LIBRARY_FOLDERS + [
        os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)
    ]
    for name in ("LD_PRELOAD", "LD_LIBRARY_PATH"):
        os.environ.pop(name, None)

    output = io.TextIOWrapper(Output(), "utf-8", "backslashreplace", write_through=True)  # type: ignore
    sys.stdout = sys.stderr = output
    sys.breakpointhook = lambda *_arguments, **_keywords: None
    sys.setrecursionlimit(RECURSION_LIMIT)
    # In `arena debug`, Ctrl-C is for the worker alone.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.register(signal.SIGUSR2, _arena.STACK_DUMP_DESCRIPTOR, all_threads=False)

    # A collection in a worker would otherwise write to every object, and so copy every page.
    gc.collect()
    _arena.mark_as_common(gc.get_objects())
    gc.freeze()
    _arena.launch(Program, with_slashes(folders), with_slashes(libraries), signal.SIGUSR2)
