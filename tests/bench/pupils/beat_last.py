# One of a made-up class. The benchmark puts a line such as NUMBER = 7 at the end of each copy.
NUMBER = 0


def choose(turn):
    if turn.moves_made % (NUMBER + 2) == 0:
        return turn.random.choice(turn.legal)
    return (turn.their_move(0) + 1) % 3
