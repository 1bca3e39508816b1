"""What a Python bot is given. This file is for you and for your editor.

A bot is a module with a function `choose(turn)`, or with one class that has such a method. It may
also have `observe(turn, moves)` and `finish(turn, outcome)`.
"""

import random
from typing import Any, NamedTuple

from arena.view import Order as _Order
from arena.view import View as _View

NO_MOVE: int
"""-1: there was no such move, or it is secret."""
NO_SEAT: int
"""-1: a cell is nobody's."""
LOSS: int
DRAW: int
WIN: int

class Cell(NamedTuple):
    """One square of the board."""

    seat: int
    """Whose it is, or NO_SEAT."""
    value: int
    """A number that it holds, such as the coins in a pile."""
    text: str

class Outcome(NamedTuple):
    """What `finish` is given."""

    result: int
    """This bot's: WIN, DRAW or LOSS."""
    scores: tuple[int, ...]
    """By seat."""

class OrdersError(TypeError):
    """A list of orders does not have the form that the game takes."""

class Random(random.Random):
    """This seat's random numbers. It has the methods of the module `random`, but no seed."""

    def below(self, bound: int) -> int:
        """Returns a number from 0 to bound - 1."""

class Position:
    """A position of an open game. Its moves are played by the game's own code."""

    @property
    def is_over(self) -> bool: ...
    @property
    def to_act(self) -> int | None:
        """The seat that moves next. None at the end, for chance, or if several move at once."""

    @property
    def seats_to_act(self) -> list[int]: ...
    @property
    def legal(self) -> list[int]:
        """The moves of the seat to act, or the outcomes of chance. Empty at the end."""

    def legal_for(self, seat: int) -> list[int]:
        """The moves of one seat, where several move at once."""

    @property
    def is_chance(self) -> bool: ...
    @property
    def chances(self) -> dict[int, float]:
        """The probability of each outcome, if chance is to act."""

    def after(self, *moves: Any) -> Position:
        """Returns the next position, and leaves this one as it is. See `play`."""

    def play(self, *moves: Any) -> None:
        """Changes this position. Give a move for each of `seats_to_act`, or an outcome of chance.

        Raises ValueError if a move is not legal.
        """

    def copy(self) -> Position: ...
    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score so far."""

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        """board[row][column] is the seat that has that cell, or NO_SEAT. Row 0 is at the top."""

    def cell(self, row: int, column: int) -> Cell:
        """A cell off the board is empty."""

    @property
    def key(self) -> bytes:
        """The whole position, for use in a dict or a set."""

    @property
    def view(self) -> _View:
        """The position as named fields, as in Turn.view."""

class Turn:
    """All that a seat may know."""

    @property
    def legal(self) -> list[int]:
        """In choose: the legal moves, in ascending order."""

    @property
    def seat(self) -> int:
        """This bot's, from 0."""

    @property
    def seats(self) -> int: ...
    @property
    def moves_made(self) -> int:
        """How many moves this bot has made."""

    def my_move(self, back: int = 0) -> int:
        """An earlier move of this bot, or NO_MOVE. 0 is the latest, and 1 the one before."""

    def their_move(self, back: int = 0) -> int:
        """The same for the next seat, which with two seats is the opponent."""

    def move_of(self, seat: int, back: int = 0) -> int: ...
    @property
    def my_moves(self) -> list[int]:
        """This bot's moves, oldest first. It holds the last 65,536, and is built each time."""

    @property
    def their_moves(self) -> list[int]: ...
    def moves_of(self, seat: int) -> list[int]: ...
    @property
    def random(self) -> Random: ...
    def time_left(self) -> float:
        """The seconds of CPU time that are left for this move, within the game's limit too."""

    @property
    def move_time(self) -> float:
        """The limit for a move, in seconds."""

    @property
    def first_move_time(self) -> float: ...
    @property
    def game_time(self) -> float: ...
    def cell(self, row: int, column: int) -> Cell:
        """In choose, in an open game: a square of the board. Row 0 is at the top."""

    @property
    def position(self) -> Position:
        """In choose, in an open game: the position, which the bot may change."""

    @property
    def view(self) -> _View:
        """What the game shows this seat, as named fields. An array is a tuple."""

    @property
    def view_bytes(self) -> bytes | None:
        """The same as bytes, or None if the game shows nothing at this point."""

    @property
    def Order(self) -> type[_Order]:
        """In a game of orders: the type of one, which is a named tuple, an IntEnum or int."""

    def random_orders(self) -> list[_Order]:
        """In a game of orders: a random legal list."""

    @property
    def game(self) -> str:
        """Its name."""

    @property
    def game_settings(self) -> dict[str, Any]: ...
    @property
    def settings(self) -> dict[str, Any]:
        """The values of this bot's PARAMETERS."""

    @property
    def move_count(self) -> int:
        """Every move of this game is below it."""

    @property
    def work_budget(self) -> int:
        """How many positions or playouts a house bot tries for a move."""
