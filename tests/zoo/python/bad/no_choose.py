# Verdict: unloadable
# Says: no function choose
def play(turn):
    return 0
