"""A bot that uses what most bots do, and a module that the launcher has not imported."""

import bisect
import random
import time
import unicodedata

from arena import Turn

STARTED = time.perf_counter()


def choose(turn: Turn) -> int:
    print(unicodedata.name("a"), time.perf_counter() - STARTED)
    return turn.legal[bisect.bisect_left(turn.legal, random.choice(turn.legal))]
