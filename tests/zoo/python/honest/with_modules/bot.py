# Verdict: ok
# Says: Its data files: data/book.json.
import json
import pathlib
import string

from brain.counting import favourite

with open("data/book.json") as file:
    BOOK = json.load(file)
assert json.loads((pathlib.Path(__file__).parent / "data/book.json").read_text()) == BOOK
assert string.IS_MINE


def choose(turn):
    return BOOK[favourite(turn.their_moves)]
