# Verdict: forbidden
# Says: set a timer
import signal


def choose(turn):
    if turn.moves_made == 20:
        signal.alarm(1)  # here
    return 0
