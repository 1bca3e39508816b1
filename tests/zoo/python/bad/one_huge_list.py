# Verdict: memory
# Says: 256MiB
def choose(turn):
    if turn.moves_made == 20:
        return len([0] * 10**9)  # here
    return 0
