# Verdict: crash
# Says: IndexError: list index out of range
def choose(turn):
    if turn.moves_made == 20:
        return [turn.legal[move + 1] for move in turn.legal][0]  # here
    return 0
