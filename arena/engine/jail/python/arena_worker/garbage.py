"""Keeps the garbage collector's long pauses away from the end of a move.

A full collection visits every object of the bot. With a large table, that takes far longer than the
margin that a timed search keeps back. So full collections run only as a move begins, and they leave
out the objects that have become too many to visit again.
"""

import gc

# A collection visits these in about a tenth of a second.
OBJECTS_PER_SECOND_OF_A_MOVE = 600_000
NEVER = 2**31 - 1


class Collector:
    def __init__(self, move_time: float) -> None:
        self.most_objects = move_time * OBJECTS_PER_SECOND_OF_A_MOVE
        self.moves = 0
        youngest, middle, _ = gc.get_threshold()
        gc.set_threshold(youngest, middle, NEVER)

    def before_move(self) -> None:
        self.moves += 1
        # Loading and the first move have longer limits, and may make more than a move can visit.
        if self.moves <= 2:
            gc.freeze()
            return
        youngest, middle, _ = gc.get_threshold()
        new_objects = youngest * middle * gc.get_count()[2]
        if gc.isenabled() and new_objects > self.most_objects / 4:
            gc.collect()
            if len(gc.get_objects()) > self.most_objects:
                gc.freeze()
