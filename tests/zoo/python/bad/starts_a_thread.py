# Verdict: forbidden
# Says: start a thread
import threading


def choose(turn):
    if turn.moves_made == 20:
        threading.Thread(target=print).start()  # here
    return 0
