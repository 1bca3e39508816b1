"""Gives the arena's random numbers the methods of Python's module `random`."""

import random
from typing import Any

# These need only `random`, `getrandbits` and `_randbelow` of their object.
BORROWED = """betavariate choices expovariate gammavariate lognormvariate normalvariate
    paretovariate randbytes randint randrange sample shuffle triangular uniform vonmisesvariate
    weibullvariate""".split()


def getrandbits(stream: Any, count: int) -> int:
    words = (count + 63) // 64
    bits = 0
    for _ in range(words):
        bits = bits << 64 | stream._bits()
    return bits >> (64 * words - count)


def any_below(stream: Any, bound: int) -> int:
    if bound < 2**31:
        return int(stream.below(bound))
    while (number := getrandbits(stream, bound.bit_length())) >= bound:
        pass
    return number


def add_distributions(kind: Any) -> None:
    """`kind` is a class with the methods `below`, `choice`, `random` and `_bits`."""
    kind.getrandbits = getrandbits
    kind._randbelow = any_below
    for name in BORROWED:
        setattr(kind, name, getattr(random.Random, name))
    # Python's own gauss keeps a number for the next call.
    kind.gauss = kind.normalvariate
