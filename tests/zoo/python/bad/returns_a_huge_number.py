# Verdict: illegal-move
# Says: turn.legal
def choose(turn):
    if turn.moves_made == 20:
        return 2**64 + 1
    return 0
