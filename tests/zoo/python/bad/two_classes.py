# Verdict: ambiguous
# Says: Rock, Paper
# Says: Bot = Rock
class Rock:
    def choose(self, turn):
        return 0


class Paper:
    def choose(self, turn):
        return 1
