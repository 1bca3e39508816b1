# Verdict: nondeterministic
# Says: set of objects
class Option:
    def __init__(self, move):
        self.move = move


def choose(turn):
    return next(iter({Option(move) for move in turn.legal})).move
