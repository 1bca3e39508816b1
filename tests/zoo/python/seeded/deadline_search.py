# Verdict: nondeterministic
# Says: a clock
# Timed
import time


def choose(turn):
    end = time.perf_counter() + 0.001
    count = 0
    while time.monotonic() < end:
        count += 1
    return count % 3
