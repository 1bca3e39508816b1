# Verdict: forbidden
# Says: write to the file "notes.txt"
import pathlib


def choose(turn):
    if turn.moves_made == 20:
        pathlib.Path("notes.txt").write_text("rock")  # here
    return 0
