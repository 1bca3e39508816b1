"""Turns the bytes of a C structure into named fields.

A layout describes a type. It has a `kind` and a `size` in bytes, and then:

    int, unsigned       a `name` and `values` if it is an enumeration
    float, bool         nothing more
    array               a `count`, and the layout of an `item`
    struct              a `name` and `fields`; each has a `name`, a `type`, and either an `offset`,
                        or for a bit field its first `bit` and its number of `bits`
"""

import collections
import enum
import functools
import struct
from collections.abc import Callable
from typing import Any

Layout = dict[str, Any]
# Takes the bytes, and the offset of a value in them.
Reader = Callable[[bytes, int], Any]

INTEGER_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}


def field_names(layout: Layout) -> list[str]:
    return [field["name"] for field in layout["fields"]]


def code_of(layout: Layout) -> str:
    """Returns the letter for a plain number in the module `struct`, or else nothing."""
    kind, size = layout["kind"], layout["size"]
    if kind in ("array", "struct") or layout.get("values"):
        return ""
    if kind == "float":
        return {2: "e", 4: "f", 8: "d"}[size]
    code = INTEGER_CODES[size]
    return {"bool": "?", "unsigned": code.upper()}.get(kind, code)


class Types:
    """The classes for the layouts of one game. An equal layout gets the same class."""

    def __init__(self) -> None:
        self.known: dict[str, Any] = {}

    def class_of(self, layout: Layout) -> Any:
        key = repr(layout)
        if key not in self.known:
            if layout["kind"] == "struct":
                made: Any = collections.namedtuple(layout["name"], field_names(layout))  # type: ignore
            else:
                made = enum.IntEnum(layout["name"], layout["values"])  # type: ignore
            self.known[key] = made
        return self.known[key]

    def converter(self, layout: Layout) -> Callable[[int], Any]:
        if layout.get("values"):
            members: dict[int, int] = {int(member): member for member in self.class_of(layout)}
            return lambda number: members.get(number, number)
        return bool if layout["kind"] == "bool" else int

    def reader(self, layout: Layout) -> Reader:
        if layout["kind"] == "struct":
            make = self.class_of(layout)._make
            readers = [self.field_reader(field) for field in layout["fields"]]
            return lambda data, at: make([read(data, at) for read in readers])
        if layout["kind"] == "array":
            return self.array_reader(layout["item"], layout["count"])
        unpack = struct.Struct("<" + code_of({**layout, "values": None})).unpack_from
        if not layout.get("values"):
            return lambda data, at: unpack(data, at)[0]
        convert = self.converter(layout)
        return lambda data, at: convert(unpack(data, at)[0])

    def array_reader(self, item: Layout, count: int) -> Reader:
        if code := code_of(item):
            return struct.Struct(f"<{count}{code}").unpack_from
        size, read_item = item["size"], self.reader(item)

        # Most items of a long array are unused, or are as they were in the last turn.
        @functools.lru_cache(maxsize=1024)
        def read(piece: bytes) -> Any:
            return read_item(piece, 0)

        return lambda data, at: tuple(
            [read(data[at + index * size : at + (index + 1) * size]) for index in range(count)]
        )

    def field_reader(self, field: Layout) -> Reader:
        """The reader takes the offset of the whole structure."""
        if "offset" in field:
            read, offset = self.reader(field["type"]), field["offset"]
            return lambda data, at: read(data, at + offset)
        first, shift = divmod(field["bit"], 8)
        span = 1 << field["bits"]
        half = span // 2 if field["type"]["kind"] == "int" else 0
        convert = self.converter(field["type"])

        def read_bits(data: bytes, at: int) -> Any:
            number = int.from_bytes(data[at + first : at + first + 9], "little") >> shift
            return convert((number + half) % span - half)

        return read_bits

    def view_reader(self, layout: Layout) -> Callable[[bytes], Any]:
        """A view may be large, so each of its fields is read only when the bot asks for it."""
        if layout["kind"] != "struct":
            read = self.reader(layout)
            return lambda data: read(data, 0)
        readers = dict(zip(field_names(layout), map(self.field_reader, layout["fields"])))

        class View:
            def __init__(self, data: bytes) -> None:
                vars(self)["_data"] = data

            def __getattr__(self, name: str) -> Any:
                if name not in readers:
                    raise AttributeError(f"the view has no {name}, only {', '.join(readers)}")
                value = vars(self)[name] = readers[name](self._data, 0)
                return value

            def __setattr__(self, name: str, _value: object = None) -> None:
                raise AttributeError(f"a view cannot be changed, so copy its {name}")

            __delattr__ = __setattr__

            def __dir__(self) -> list[str]:
                return list(readers)

            def __repr__(self) -> str:
                return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in readers)})"

        return View
