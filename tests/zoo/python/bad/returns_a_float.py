# Verdict: illegal-move
# Says: returned 1.0, of the type float
def choose(turn):
    if turn.moves_made == 20:
        return 2 / 2
    return 0
