NUMBER = 0


class SwitchesAfterALoss:
    def __init__(self):
        self.move = NUMBER % 3

    def choose(self, turn):
        return self.move

    def observe(self, turn, moves):
        if moves[1 - turn.seat] == (self.move + 1) % 3:
            self.move = (self.move + 2) % 3
