# Verdict: illegal-move
# Says: returned None
def choose(turn):  # here
    if turn.moves_made < 20:
        return 0
