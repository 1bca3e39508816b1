# Verdict: ok
import functools
import sys


@functools.cache
def cached(depth):
    return depth and cached(depth - 1) + 1


def plain(depth):
    return depth and plain(depth - 1) + 1


assert plain(15_000) == 15_000 and cached(3_000) == 3_000
sys.setrecursionlimit(10**6)


def choose(turn):
    return plain(3000) % 3
