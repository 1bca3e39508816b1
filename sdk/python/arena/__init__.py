"""The names that a bot may import. __init__.pyi describes them, and editors read that file."""

from typing import Any, NamedTuple

__all__ = [
    "DRAW",
    "LOSS",
    "NO_MOVE",
    "NO_SEAT",
    "WIN",
    "Cell",
    "OrdersError",
    "Outcome",
    "Position",
    "Random",
    "Turn",
]

NO_MOVE = -1
NO_SEAT = -1
LOSS, DRAW, WIN = -1, 0, 1


class Cell(NamedTuple):
    seat: int
    value: int
    text: str


class Outcome(NamedTuple):
    result: int
    scores: tuple[int, ...]


class OrdersError(TypeError):
    pass


# A bot needs these only in annotations. The arena replaces them with the real types.
Turn = Position = Random = Any
