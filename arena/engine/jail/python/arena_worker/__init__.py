"""The part of a Python worker that is written in Python."""
