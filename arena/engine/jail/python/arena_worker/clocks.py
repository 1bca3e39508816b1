"""Keeps the bot's readings of the monotonic clock apart from the interpreter's own.

Python reads that clock each time that it takes a lock, as for an import. Those readings must not
count, because they differ in a debugger. So the interpreter finds it standing still, and the module
`time` reads CLOCK_BOOTTIME in its place, which in a worker shows the same.
"""

import functools
import select
import time
from collections.abc import Callable


class Function(functools.partial):  # type: ignore[type-arg]
    """Like a built-in function, it does not become a method as the attribute of a class."""

    def __get__(self, *_owner: object) -> "Function":
        return self


def redirected(read: Callable[[int], float]) -> Callable[[int], float]:
    return lambda clock: read(time.CLOCK_BOOTTIME if clock == time.CLOCK_MONOTONIC else clock)


def replace_functions() -> None:
    """Call this before any module has imported one of them."""
    for unit in ("", "_ns"):
        read = getattr(time, "clock_gettime" + unit)
        for name in ("monotonic", "perf_counter"):
            setattr(time, name + unit, Function(read, time.CLOCK_BOOTTIME))
        setattr(time, "clock_gettime" + unit, redirected(read))
    # Python's own function would sleep until a time on the clock that stands still.
    vars(time)["sleep"] = Function(select.select, (), (), ())
