# Verdict: nondeterministic
# Says: a clock
import random
import time

random.seed(time.time())


def choose(turn):
    return random.randrange(3)
