# Verdict: crash
# Says: KeyError
# Says: while loading
# Says: in <module>
FIRST = {}["rock"]  # here


def choose(turn):
    return FIRST
