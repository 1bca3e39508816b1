NUMBER = 0
seen = [0, 0, 0]


def choose(turn):
    if turn.moves_made > 0:
        seen[turn.their_move(0)] += NUMBER + 1
    return (seen.index(max(seen)) + 1) % 3
