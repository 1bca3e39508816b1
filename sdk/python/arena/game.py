"""What a bot is told about its game: the settings, and the fields of views and orders."""

import copy
import functools
import operator
import reprlib
import struct
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Optional

from arena import OrdersError
from arena.fields import Layout, Types, field_names

NO_FIELDS = (
    "the game's library does not name the fields of its view. The organiser can give the arena "
    "the game's source, or compile it with -g. Until then, use turn.view_bytes"
)


def items_of(value: Any, what: str) -> list[Any]:
    if isinstance(value, (str, bytes, Mapping)) or not isinstance(value, Iterable):
        raise OrdersError(f"{reprlib.repr(value)} is not {what}")
    return list(value)


def add_numbers(value: Any, layout: Layout, numbers: list[int]) -> None:
    if layout["kind"] == "struct":
        parts = [field["type"] for field in layout["fields"]]
        names = field_names(layout)
        what = f"a value with the fields {', '.join(names)}"
        if isinstance(value, Mapping) and set(value) == set(names):
            value = [value[name] for name in names]
        elif not isinstance(value, (tuple, list)) and all(hasattr(value, name) for name in names):
            value = [getattr(value, name) for name in names]
    elif layout["kind"] == "array":
        parts = [layout["item"]] * layout["count"]
        what = f"a sequence of {layout['count']} numbers"
    else:
        try:
            numbers.append(operator.index(value))
        except TypeError:
            raise OrdersError(f"{reprlib.repr(value)} is not an int") from None
        return
    items = items_of(value, what)
    if len(items) != len(parts):
        raise OrdersError(f"{reprlib.repr(value)} is not {what}")
    for item, part in zip(items, parts):
        add_numbers(item, part, numbers)


class Game:
    def __init__(self, description: dict[str, Any]) -> None:
        self.description = description
        self.types = Types()
        self.last_view: tuple[bytes, Any] = (b"", None)
        number = {"kind": "int", "size": 4}
        count = description["order_size"]
        numbers = {"kind": "array", "size": 4 * count, "count": count, "item": number}
        self.order_layout: Layout = description.get("order") or (numbers if count > 1 else number)

    @functools.cached_property
    def read_view(self) -> Optional[Callable[[bytes], Any]]:
        layout = self.description.get("view")
        return self.types.view_reader(layout) if layout else None

    @functools.cached_property
    def read_order(self) -> Callable[[bytes, int], Any]:
        return self.types.reader(self.order_layout)

    def make_types(self) -> object:
        """Otherwise each type is made when it is first needed."""
        return self.read_view, self.read_order

    def view_of(self, data: Optional[bytes]) -> Any:
        if data is None:
            raise RuntimeError(f"{self.description['name']} shows no view at this point")
        if self.read_view is None:
            raise RuntimeError(NO_FIELDS)
        if data != self.last_view[0]:
            self.last_view = (data, self.read_view(data))
        return self.last_view[1]

    def order_type(self) -> Any:
        layout = self.order_layout
        if layout["kind"] == "struct" or layout.get("values"):
            return self.types.class_of(layout)
        return tuple if layout["kind"] == "array" else int

    def orders_of(self, numbers: list[int]) -> list[Any]:
        data = struct.pack(f"<{len(numbers)}i", *numbers)
        return [self.read_order(data, at) for at in range(0, len(data), self.order_layout["size"])]

    def numbers_of(self, orders: Any) -> list[int]:
        numbers: list[int] = []
        for order in items_of(orders, "a list"):
            add_numbers(order, self.order_layout, numbers)
        return numbers


class TurnOfGame:
    """The members of a turn that are the same in the arena and in a recorded game."""

    _game: Game
    _settings: dict[str, Any]
    _random_numbers: Callable[[], list[int]]
    view_bytes: Optional[bytes]

    @property
    def game(self) -> str:
        return str(self._game.description["name"])

    @property
    def move_count(self) -> int:
        return int(self._game.description["move_count"])

    @property
    def game_settings(self) -> dict[str, Any]:
        return {
            name: copy.copy(value) for name, value in self._game.description["settings"].items()
        }

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self._settings)

    @property
    def view(self) -> Any:
        return self._game.view_of(self.view_bytes)

    @property
    def Order(self) -> Any:
        return self._game.order_type()

    def random_orders(self) -> list[Any]:
        return self._game.orders_of(self._random_numbers())
