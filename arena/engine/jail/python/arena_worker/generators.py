"""Seeds the generators of `random` and NumPy for a solo game, and notices if the bot uses them."""

import random
import sys
from collections.abc import Callable
from typing import Any


class Generators:
    def __init__(self, seed: int) -> None:
        self.was_state_read = False
        random.seed(seed)
        self.readers: list[Callable[[], Any]] = [self.watch(random, "getstate")]
        if numpy_random := sys.modules.get("numpy.random"):
            import pickle  # NumPy has imported it already

            numpy_random.seed([seed >> 32, seed & 0xFFFFFFFF])
            read = self.watch(numpy_random, "get_state")
            self.readers.append(lambda: pickle.dumps(read(legacy=False)))
        self.as_seeded = self.states()

    def watch(self, module: Any, name: str) -> Callable[..., Any]:
        """A bot that reads a generator's state may copy it, or put it back after drawing."""
        read: Callable[..., Any] = getattr(module, name)

        def noted(*arguments: Any, **named: Any) -> Any:
            self.was_state_read = True
            return read(*arguments, **named)

        setattr(module, name, noted)
        return read

    def states(self) -> list[Any]:
        return [read() for read in self.readers]

    def were_used(self) -> bool:
        return self.was_state_read or self.states() != self.as_seeded
