"""Plays a round robin of the rps bots in a folder with no referee, and prints their own seconds."""

import itertools
import sys
import time
from pathlib import Path


class Turn:
    def __init__(self, mine, theirs):
        self.moves_made = 0
        self.my_move = lambda back: mine[-1 - back]
        self.their_move = lambda back: theirs[-1 - back]


def seconds_of_a_game(codes):
    modules = [{"__name__": "bot"} for _ in codes]
    for code, module in zip(codes, modules):
        exec(code, module)
    first, second = (module["choose"] for module in modules)
    firsts, seconds = [], []
    first_turn, second_turn = Turn(firsts, seconds), Turn(seconds, firsts)
    began = time.perf_counter()
    for made in range(1000):
        first_turn.moves_made = second_turn.moves_made = made
        move = first(first_turn)
        seconds.append(second(second_turn))
        firsts.append(move)
    return time.perf_counter() - began


folder, games = Path(sys.argv[1]), int(sys.argv[2])
bots = [compile(path.read_text(), path, "exec") for path in folder.glob("*.py")]
print(sum(seconds_of_a_game(pair) for pair in [*itertools.combinations(bots, 2)] * games))
