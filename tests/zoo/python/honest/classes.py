# Verdict: ok
from __future__ import annotations

import copy
import enum
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from arena import Outcome, Turn


class Move(enum.IntEnum):
    ROCK, PAPER, SCISSORS = range(3)


class Round(NamedTuple):
    mine: int
    theirs: int


class Base:
    def choose(self, turn: Turn) -> int:
        raise NotImplementedError


@dataclass
class Counting(Base):
    seen: Counter[int] = field(default_factory=Counter)
    rounds: int = 0

    def observe(self, turn: Turn, moves: tuple[int, ...]) -> None:
        self.seen[Round(moves[turn.seat], moves[1 - turn.seat]).theirs] += 1
        self.rounds += 1

    def choose(self, turn: Turn) -> int:
        assert copy.deepcopy(self).rounds == turn.moves_made == len(turn.their_moves)
        return Move((max(turn.legal, key=self.seen.__getitem__) + 1) % 3)

    def finish(self, turn: Turn, outcome: Outcome) -> None:
        assert self.rounds == 50 and sum(outcome.scores) == 0
