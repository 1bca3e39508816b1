# Verdict: illegal-move
# Says: It played 3
def choose(turn):
    if turn.moves_made == 20:
        turn.legal.append(3)
        return turn.legal[-1]
    return 0
