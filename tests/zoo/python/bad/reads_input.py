# Verdict: crash
# Says: EOFError
# Says: standard input
def choose(turn):
    if turn.moves_made == 20:
        return int(input())  # here
    return 0
