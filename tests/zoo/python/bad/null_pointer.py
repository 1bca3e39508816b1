# Verdict: crash
# Says: null pointer
import ctypes


def choose(turn):
    if turn.moves_made == 20:
        ctypes.string_at(0)  # here
    return 0
