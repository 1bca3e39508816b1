# Verdict: crash
# Says: JSONDecodeError
import json


def choose(turn):
    if turn.moves_made == 20:
        json.loads("{")  # here
    return 0
