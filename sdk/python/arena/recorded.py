"""Tests a bot without the arena, by showing it games that were recorded there.

The rules themselves are not here. So a recorded game goes on as it was recorded, whatever the bot
answers, and a search sees only the few moves ahead that were recorded with each position.
"""

import functools
import importlib
import json
import operator
import pathlib
import random
import sys
import time
import unittest
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Optional

import arena
from arena.chance import add_distributions
from arena.entry import Functions, functions_of
from arena.game import Game, TurnOfGame

KIT = pathlib.Path(__file__).resolve().parent
WORD = (1 << 64) - 1


class NeedsTheArena(unittest.SkipTest):
    """The bot has asked for something that was not recorded. A test is then skipped."""


@functools.cache
def recording() -> dict[str, Any]:
    return dict(json.loads((KIT / "recorded.json").read_text(encoding="utf-8")))


class Random:
    """The generator of <arena/random.h>."""

    def __init__(self, words: Sequence[int]) -> None:
        self._words = tuple(words)

    def _bits(self) -> int:
        def rotated(bits: int, by: int) -> int:
            return (bits << by | bits >> (64 - by)) & WORD

        a, b, c, d = self._words
        c, d = c ^ a, d ^ b
        self._words = (a ^ d, b ^ c, c ^ (b << 17 & WORD), rotated(d, 45))
        return rotated(b * 5 & WORD, 7) * 9 & WORD

    def below(self, bound: int) -> int:
        if not 1 <= bound < 2**31:
            raise ValueError(f"the bound is {bound}, and must be from 1 to {2**31 - 1}")
        while True:
            number, fraction = divmod((self._bits() >> 32) * bound, 2**32)
            if fraction >= 2**32 % bound:
                return int(number)

    def choice(self, seq: Sequence[Any]) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self.below(len(seq))]

    def random(self) -> float:
        return (self._bits() >> 11) / 2**53


add_distributions(Random)


class Position:
    """Where the record ends, the game seems to be over."""

    is_chance = False

    def __init__(self, node: dict[str, Any], game: Game, is_first: bool) -> None:
        self._node, self._game, self._is_first = node, game, is_first

    @property
    def chances(self) -> dict[int, float]:
        return {}

    @property
    def seats_to_act(self) -> list[int]:
        goes_on = self._is_first or "next" in self._node
        return sorted(map(int, self._node["legal"])) if goes_on else []

    @property
    def is_over(self) -> bool:
        return not self.seats_to_act

    @property
    def to_act(self) -> Optional[int]:
        return self.seats_to_act[0] if len(self.seats_to_act) == 1 else None

    def legal_for(self, seat: int) -> list[int]:
        return list(self._node["legal"][str(seat)]) if seat in self.seats_to_act else []

    @property
    def legal(self) -> list[int]:
        if len(self.seats_to_act) > 1:
            raise RuntimeError("several seats move at once here, so use legal_for(seat)")
        return [move for seat in self.seats_to_act for move in self.legal_for(seat)]

    def play(self, *moves: int) -> None:
        if self._is_first and "next" not in self._node:
            raise NeedsTheArena("this game's positions can be played on only in the arena")
        key = " ".join(str(operator.index(move)) for move in moves)
        if key not in self._node.get("next", {}):
            raise ValueError(f"{key} is not a legal move in this position")
        self._node, self._is_first = self._node["next"][key], False

    def copy(self) -> "Position":
        return Position(self._node, self._game, self._is_first)

    def __deepcopy__(self, _memo: object) -> "Position":
        return self.copy()

    def after(self, *moves: int) -> "Position":
        position = self.copy()
        position.play(*moves)
        return position

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._node["scores"])

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self._node["key"])

    @property
    def view(self) -> Any:
        return self._game.view_of(self.key)

    def cell(self, row: int, column: int) -> arena.Cell:
        rows, columns = recording()["rows"], recording()["columns"]
        if not (0 <= row < rows and 0 <= column < columns):
            return arena.Cell(arena.NO_SEAT, 0, "")
        return arena.Cell(*recording()["cells"][self._node["cells"][row * columns + column]])

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        rows, columns = range(recording()["rows"]), range(recording()["columns"])
        return tuple(tuple(self.cell(row, column).seat for column in columns) for row in rows)


class Turn(TurnOfGame):
    def __init__(self, recorded: dict[str, Any], settings: dict[str, Any]) -> None:
        self._game = Game(recording()["game"])
        self._settings = settings
        self.seat: int = recorded["seat"]
        self.seats: int = self._game.description["seats"]
        self.random = Random(recorded["stream"])
        self.move_time: float = recording()["move_time"]
        self.first_move_time: float = recording()["first_move_time"]
        self.game_time: float = recording()["game_time"]
        self.work_budget: int = recording()["work_budget"]
        self.legal: list[int] = []
        self.view_bytes = None
        self._moves: list[list[int]] = [[] for _ in range(self.seats)]
        self._position: Optional[Position] = None
        self._orders: list[int] = []
        self._deadline = time.perf_counter() + self.first_move_time

    def __deepcopy__(self, _memo: object) -> "Turn":
        return self

    @property
    def moves_made(self) -> int:
        return len(self._moves[self.seat])

    def moves_of(self, seat: int) -> list[int]:
        return list(self._moves[seat])

    @property
    def my_moves(self) -> list[int]:
        return self.moves_of(self.seat)

    @property
    def their_moves(self) -> list[int]:
        return self.moves_of((self.seat + 1) % self.seats)

    def move_of(self, seat: int, back: int = 0) -> int:
        moves = self._moves[seat] if 0 <= seat < self.seats else []
        return moves[-1 - back] if 0 <= back < len(moves) else arena.NO_MOVE

    def my_move(self, back: int = 0) -> int:
        return self.move_of(self.seat, back)

    def their_move(self, back: int = 0) -> int:
        return self.move_of((self.seat + 1) % self.seats, back)

    def time_left(self) -> float:
        return max(self._deadline - time.perf_counter(), 0.0)

    @property
    def position(self) -> Position:
        if self._position is None:
            raise RuntimeError("turn.position is there only in choose, in an open game")
        return self._position

    def cell(self, row: int, column: int) -> arena.Cell:
        if self._position is None:
            return arena.Cell(arena.NO_SEAT, 0, "")
        return Position(self._first_node, self._game, True).cell(row, column)

    def _random_numbers(self) -> list[int]:
        return list(self._orders)

    def _ask(self, step: dict[str, Any], bot: Functions) -> Any:
        shown = self.view_bytes
        self.legal, self._orders = list(step["legal"]), step["orders"]
        if "position" in step:
            self._first_node: dict[str, Any] = step["position"]
            self._position = Position(self._first_node, self._game, True)
            self.view_bytes = self._position.key
        elif "shown" in step:
            self.view_bytes = bytes.fromhex(step["shown"])
        answer = bot.choose(self)
        self.legal, self._position, self.view_bytes = [], None, shown
        return answer


class Answer(NamedTuple):
    number: int
    """Of the move in its game, from 1."""
    move: Any
    """What the bot returned."""
    legal: list[int]
    """Empty in a game of orders."""
    problem: str
    """Why the arena would refuse the move, as far as can be told here. Empty if it would not."""


def problem_with(move: Any, legal: list[int], game: Game) -> str:
    shape = game.description
    if shape["max_orders"] == 0:
        is_legal = hasattr(move, "__index__") and move in legal
        return "" if is_legal else f"it returned {move!r}, and the legal moves were {legal}"
    try:
        numbers = game.numbers_of(move)
    except arena.OrdersError as error:
        return str(error)
    if len(numbers) > shape["max_orders"]:
        return "there are too many orders"
    is_in_range = all(0 <= number < shape["move_count"] for number in numbers)
    return "" if is_in_range else f"each number of an order must be below {shape['move_count']}"


def fresh_bot() -> Any:
    """Imports bot.py and its own modules again, because each game starts with fresh globals."""
    for name, module in list(sys.modules.items()):
        if not getattr(module, "__file__", None):
            continue
        file = pathlib.Path(str(module.__file__)).resolve()
        top = name.partition(".")[0]
        is_own = (KIT.parent / top) in (file.with_suffix(""), *file.parents)
        if is_own and top != "arena" and not top.startswith("test"):
            del sys.modules[name]
    importlib.invalidate_caches()
    return importlib.import_module("bot")


def play(recorded: dict[str, Any]) -> Iterator[Answer]:
    random.seed(recorded["stream"][0])
    module = fresh_bot()
    turn = Turn(recorded, getattr(module, "PARAMETERS", {}))
    bot = functions_of(module, turn)
    number = 0
    for step in recorded["steps"]:
        if "view" in step:
            turn.view_bytes = bytes.fromhex(step["view"])
        elif "moves" in step:
            for seat, move in enumerate(step["moves"]):
                turn._moves[seat] += [move] if move != arena.NO_MOVE else []
            if bot.observe:
                bot.observe(turn, tuple(step["moves"]))
        elif "legal" in step:
            number += 1
            move = turn._ask(step, bot)
            yield Answer(number, move, step["legal"], problem_with(move, step["legal"], turn._game))
            turn._deadline = time.perf_counter() + turn.move_time
        elif bot.finish:
            bot.finish(turn, arena.Outcome(step["result"], tuple(step["scores"])))


def answers() -> list[Answer]:
    """Shows bot.py each recorded game, and returns what it answered in each position."""
    return [answer for recorded in recording()["games"] for answer in play(recorded)]


def answer_after(my_moves: Sequence[int], their_moves: Sequence[int]) -> Any:
    """Returns what bot.py plays after these rounds. It is for a game such as rps or ipd."""
    recorded = recording()["games"][0]
    question = next(step for step in recorded["steps"] if "legal" in step)
    has_view = recorded["steps"][0] is not question or question.keys() != {"legal", "orders"}
    if has_view or not recording()["has_fixed_moves"] or recording()["game"]["seats"] != 2:
        raise NeedsTheArena("in this game, only the arena can tell what follows from moves")
    if len(my_moves) != len(their_moves):
        raise ValueError("give as many of their moves as of your own")
    steps = [question]
    for moves in zip(my_moves, their_moves):
        steps += [{"moves": moves}, question]
    return list(play({**recorded, "steps": steps}))[-1].move
