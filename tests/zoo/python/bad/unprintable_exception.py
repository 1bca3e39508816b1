# Verdict: crash
# Says: It raised Odd.
class Odd(Exception):
    def __str__(self):
        raise ValueError


def choose(turn):
    if turn.moves_made == 20:
        raise Odd  # here
    return 0
