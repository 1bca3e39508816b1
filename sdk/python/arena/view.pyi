"""The types of a game's view and orders. In a starter, this file has that game's own fields."""

from typing import Any

View = Any
Order = Any
