"""A rock-paper-scissors bot that learns. KIND chooses the method, and SIZE its reach."""

import random

KIND = 0
SIZE = 1
history = ""
after = {}
weights = [[0.0] * (6 * 8) for _ in range(3)]
inputs = []


def by_table(turn, theirs):
    votes = [0.0, 0.0, 0.0]
    for order in range(1, SIZE + 1):
        after.setdefault(history[-order - 1 : -1], [0, 0, 0])[theirs] += 1
        for move, count in enumerate(after.get(history[-order:], ())):
            votes[move] += count * order
    return votes.index(max(votes))


def by_matching(turn, theirs):
    for length in range(min(3 * SIZE, len(history) - 1), 0, -1):
        found = history.rfind(history[-length:], 0, -1)
        if found >= 0:
            return int(history[found + length]) % 3
    return random.randrange(3)


def by_weights(turn, theirs):
    for move, row in enumerate(weights):
        error = (move == theirs) - sum(row[index] for index in inputs)
        for index in inputs:
            row[index] += 0.05 * error
    inputs[:] = [6 * back + turn.their_move(back) for back in range(min(SIZE, turn.moves_made))]
    return max(range(3), key=lambda move: sum(weights[move][index] for index in inputs))


def choose(turn):
    global history
    if turn.moves_made == 0:
        return random.randrange(3)
    theirs = turn.their_move(0)
    history += str(3 * turn.my_move(0) + theirs)
    return ((by_table, by_matching, by_weights)[KIND % 3](turn, theirs) + 1) % 3
