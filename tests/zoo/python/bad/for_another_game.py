# Verdict: incompatible
# Says: "nim"
GAMES = "nim"


def choose(turn):
    return 1
