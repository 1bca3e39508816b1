"""Adds to the worker's types what need not be fast. sdk/python/arena/__init__.pyi describes it."""

from typing import Any

import _arena
import arena
from arena.chance import add_distributions
from arena.game import Game, TurnOfGame


def complete_types() -> None:
    for name in ("Turn", "Random", "Position", "Cell"):
        setattr(arena, name, getattr(_arena, name))
    add_distributions(_arena.Random)
    for name, member in vars(TurnOfGame).items():
        if not name.startswith("__"):
            setattr(_arena.Turn, name, member)
    # A bot that copies itself may hold these.
    for kind in (_arena.Turn, _arena.Random):
        kind.__copy__ = kind.__deepcopy__ = lambda self, *_memo: self
    position = _arena.Position
    position.__copy__ = position.__deepcopy__ = lambda self, *_memo: self.copy()
    position.__str__ = lambda self: self._describe()


def set_game(game: Game, settings: dict[str, Any]) -> None:
    _arena.Turn._game = game
    _arena.Turn._settings = settings
    _arena.Position.view = property(lambda self: game.view_of(self.key))
