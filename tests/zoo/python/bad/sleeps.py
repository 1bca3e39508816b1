# Verdict: timeout
# Says: slept
import time


def choose(turn):
    if turn.moves_made == 20:
        time.sleep(100)  # here
    return 0
