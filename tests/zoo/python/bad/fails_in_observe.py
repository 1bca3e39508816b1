# Verdict: crash
# Says: AttributeError
# Says: in observe
class Bot:
    def choose(self, turn):
        return 0

    def observe(self, turn, moves):
        self.seen.append(moves)  # here
