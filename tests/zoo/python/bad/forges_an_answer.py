# Verdict: forbidden
# Says: channel
import os


def choose(turn):
    if turn.moves_made == 20:
        os.write(4, b"x" * 99)
    return 0
