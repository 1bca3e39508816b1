# Verdict: nondeterministic
# Says: numpy.zeros
import numpy


def choose(turn):
    return int(numpy.empty(5000, dtype=numpy.uint8)[2000]) % 3
