# Verdict: ok
NAMES = {"rock", "paper", "scissors", "lizard", "spock"}
BOARDS = {(None, index, "x") for index in range(50)}


def choose(turn):
    return (len(next(iter(NAMES))) + next(iter(BOARDS))[1] + hash(str(turn.moves_made))) % 3
