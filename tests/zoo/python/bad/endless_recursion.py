# Verdict: crash
# Says: RecursionError
# Says: never ends
def deeper(depth):
    return deeper(depth + 1)  # here


def choose(turn):
    if turn.moves_made == 20:
        return deeper(0)
    return 0
