"""Runs a bot under pdb, for `arena debug`. There is no jail."""

import functools
import os
import pdb
import resource
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any


class Debugger(pdb.Pdb):
    def __init__(self, stop_at: int, stops_at_errors: bool, memory: int) -> None:
        sys.stdout = sys.stderr = open(2, "w", buffering=1, errors="backslashreplace")  # noqa: SIM115
        super().__init__(nosigint=True)
        self.stop_at = stop_at
        self.stops_at_errors = stops_at_errors
        self.moves = 0
        self.has_quit = False
        self.runs_to_a_breakpoint = False
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.breakpointhook = self.on_breakpoint
        limit_memory(memory)

    def on_breakpoint(self, *_arguments: object, **_keywords: object) -> None:
        if not self.has_quit:
            self.set_trace(sys._getframe(1))

    def watch(self, choose: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(choose)
        def watched(turn: object) -> Any:
            self.moves += 1
            if self.has_quit or (self.moves != self.stop_at and not self.breaks):
                return choose(turn)
            self.runs_to_a_breakpoint = self.moves != self.stop_at
            if self.moves == self.stop_at:
                print(f"Stopped before move {self.moves}. Type `help` for the commands of pdb.")
            return self.runcall(choose, turn)

        return watched

    def user_line(self, frame: FrameType) -> None:
        if self.runs_to_a_breakpoint:
            self.runs_to_a_breakpoint = False
            if not self.break_here(frame):
                self.set_continue()
                return
        super().user_line(frame)

    def examine(self, error: BaseException) -> None:
        sys.settrace(None)
        if not self.stops_at_errors or self.has_quit or isinstance(error, SyntaxError):
            return
        print(f"{type(error).__name__}: {error}")
        print("Stopped where that was raised. Type `help` for the commands of pdb, or `quit`.")
        self.reset()
        self.interaction(None, error.__traceback__)

    def do_quit(self, arg: str) -> bool:
        """Leave the debugger. The rest of the game is retraced without stopping."""
        self.has_quit = True
        self.clear_all_breaks()
        self.set_continue()
        return True

    do_q = do_exit = do_EOF = do_quit


def limit_memory(growth: int) -> None:
    """A bot that allocates without end must fail as in its jail, and not use up the machine."""
    with open("/proc/self/statm") as sizes:
        in_use = int(sizes.read().split()[0]) * os.sysconf("SC_PAGESIZE")
    _, hard = resource.getrlimit(resource.RLIMIT_AS)
    if hard == resource.RLIM_INFINITY or in_use + growth < hard:
        resource.setrlimit(resource.RLIMIT_AS, (in_use + growth, hard))
