# Verdict: timeout
def choose(turn):
    if turn.moves_made == 20:
        return sum(range(10**13))  # here
    return 0
