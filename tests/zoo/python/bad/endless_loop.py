# Verdict: timeout
# Says: turn.time_left()
# Says: in spin
def spin():
    while True:
        pass


def choose(turn):
    if turn.moves_made == 20:
        spin()
    return 0
