import random

NUMBER = 0


def choose(turn):
    return turn.my_move(0) % 3 if random.random() < NUMBER / 200 else random.choice(turn.legal)
