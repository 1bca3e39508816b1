# Verdict: crash
# Says: exit()
import sys


def choose(turn):
    if turn.moves_made == 20:
        sys.exit(3)  # here
    return 0
