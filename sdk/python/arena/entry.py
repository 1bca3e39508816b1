"""Finds the bot in a module, and what the module declares about it."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple, Optional

MAX_SEATS = 8
# The numbers of <arena/parameters.h>.
PARAMETER_TYPES = {int: 1, float: 2, bool: 3, str: 4}


class EntryError(Exception):
    """The module is no usable bot. The message is for its author."""

    def __init__(self, verdict: str, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


class Functions(NamedTuple):
    choose: Callable[..., Any]
    observe: Optional[Callable[..., Any]]
    finish: Optional[Callable[..., Any]]


class Parameter(NamedTuple):
    name: str
    type: int
    default: str


class Declared(NamedTuple):
    games: str = "*"
    max_seats: int = MAX_SEATS
    parameters: tuple[Parameter, ...] = ()


def find_bot(module: ModuleType) -> Any:
    """Returns the module itself if it has `choose`, and otherwise its class that has."""
    names = vars(module)
    if callable(names.get("choose")):
        return module
    classes = {
        value: name
        for name, value in names.items()
        if isinstance(value, type) and callable(getattr(value, "choose", None))
    }
    # A base class is not the bot, and neither is an imported one if the module defines its own.
    leaves = [one for one in classes if not any(one in other.__mro__[1:] for other in classes)]
    found = [one for one in leaves if one.__module__ == module.__name__] or leaves
    if len(found) == 1:
        return found[0]
    if not found:
        message = (
            "It has no function choose.\nWrite `def choose(turn):`, and return a move from it."
        )
        raise EntryError("unloadable", message)
    if isinstance(names.get("Bot"), type) and names["Bot"] in classes:
        return names["Bot"]
    listed = ", ".join(classes[one] for one in found)
    raise EntryError(
        "ambiguous",
        f"It has several classes with a method choose: {listed}.\n"
        f"Say which one plays, with a line such as `Bot = {classes[found[0]]}`.",
    )


def takes_the_turn(kind: Any) -> bool:
    code = getattr(kind.__init__, "__code__", None)
    if code is None:
        return False
    required = code.co_argcount - len(kind.__init__.__defaults__ or ())
    return bool(required > 1 or code.co_varnames[: code.co_argcount][1:2] == ("turn",))


def functions_of(module: ModuleType, turn: object) -> Functions:
    """Makes the bot for one game."""
    bot = find_bot(module)
    if bot is not module:
        bot = bot(turn) if takes_the_turn(bot) else bot()
    observe, finish = (getattr(bot, name, None) for name in ("observe", "finish"))
    return Functions(
        bot.choose, observe if callable(observe) else None, finish if callable(finish) else None
    )


def wrong_declaration(name: str, example: str) -> EntryError:
    return EntryError(
        "incompatible", f"Its {name} has the wrong form.\nWrite it as {name} = {example}"
    )


def declared_in(module: ModuleType) -> Declared:
    games = getattr(module, "GAMES", "*")
    games = [games] if isinstance(games, str) else games
    if not isinstance(games, (list, tuple, set)) or not all(isinstance(one, str) for one in games):
        raise wrong_declaration("GAMES", '"rps", or ["nim", "connect4"].')
    max_seats = getattr(module, "MAX_SEATS", MAX_SEATS)
    if not isinstance(max_seats, int):
        raise wrong_declaration("MAX_SEATS", "2.")
    defaults = getattr(module, "PARAMETERS", {})
    if not isinstance(defaults, dict) or any(
        type(one) not in PARAMETER_TYPES for one in defaults.values()
    ):
        raise wrong_declaration(
            "PARAMETERS", '{"depth": 4}. A value is an int, float, bool or str.'
        )
    parameters = (
        Parameter(str(name), PARAMETER_TYPES[type(value)], str(value))
        for name, value in defaults.items()
    )
    return Declared(",".join(sorted(games)), max_seats, tuple(parameters))
