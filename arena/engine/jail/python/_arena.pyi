"""The worker's own module, which module.cpp defines."""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, TypeVar

from arena_worker.failures import Place

_T = TypeVar("_T")

STACK_DUMP_DESCRIPTOR: int
Turn: Any
Random: Any
Position: Any
Cell: Any

def launch(
    program: type,
    module_folders: Sequence[bytes],
    library_folders: Sequence[bytes],
    dump_signal: int,
) -> NoReturn:
    """Forks a worker whenever the host asks for one. Each worker makes one `program`."""

def name_files(names: Sequence[bytes]) -> None:
    """Tells the worker how faulthandler writes the name of each item of the bot's package."""

def write(data: bytes) -> int:
    """Adds to what the bot has printed."""

def fail(verdict: str, detail: str, places: Sequence[Place]) -> NoReturn:
    """Ends the worker. The innermost place comes first."""

def stop_sharing(reason: str) -> NoReturn:
    """Ends a shared worker, whose games are then played again."""

def mark_as_common(objects: Iterable[object]) -> None:
    """Notes objects that all lanes can reach."""

def own(target: _T) -> _T:
    """Returns the target, but stops sharing if it is marked as common."""
