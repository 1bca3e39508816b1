# Verdict: ok
import logging
import sys

logging.basicConfig(level=logging.DEBUG)


def choose(turn):
    print("石头", "\udcff", end="", flush=True)
    print("x" * 20_000, file=sys.stderr)
    logging.debug("move %d", turn.moves_made)
    breakpoint()
    return 0


if __name__ == "__main__":
    raise SystemExit("this is for the author's own tests")
