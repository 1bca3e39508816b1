# Verdict: crash
# Says: ZeroDivisionError
# Says: at move 21
# Says: in share
# Says: return 1 // parts
def share(parts):
    return 1 // parts  # here


def choose(turn):
    if turn.moves_made == 20:
        return share(0)
    return 0
