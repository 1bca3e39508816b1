# Verdict: ok
import numpy as np

WEIGHTS = np.random.default_rng(1).normal(size=(200, 200))


def choose(turn):
    values = np.linalg.solve(WEIGHTS, np.random.rand(200)) if turn.moves_made < 2 else WEIGHTS[0]
    return np.argmax(values[:3])
