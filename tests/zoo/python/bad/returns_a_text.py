# Verdict: illegal-move
# Says: returned 'rock', of the type str
def choose(turn):
    if turn.moves_made == 20:
        return "rock"
    return 0
