# Verdict: crash
# Says: AssertionError: too long
def choose(turn):
    if turn.moves_made == 20:
        assert turn.moves_made < 9, "too long"  # here
    return 0
