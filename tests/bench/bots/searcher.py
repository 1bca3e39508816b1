"""One search of connect4, over the arena's rules or over one of two versions in Python."""

PARAMETERS = {"rules": "native", "depth": 5}
ROWS, COLUMNS = 6, 7


class Grid:
    """The rules as most students would write them."""

    def __init__(self, columns=((),) * COLUMNS, to_act=0, scores=(0, 0)):
        self.columns, self.to_act, self.scores = columns, to_act, scores
        self.legal = [] if scores[0] else [at for at in range(COLUMNS) if len(columns[at]) < ROWS]
        self.is_over = not self.legal

    def run(self, column, row, right, up):
        length = 0
        column, row = column + right, row + up
        while 0 <= column < COLUMNS and 0 <= row < len(self.columns[column]):
            if self.columns[column][row] != self.to_act:
                break
            length, column, row = length + 1, column + right, row + up
        return length

    def after(self, move):
        row, scores = len(self.columns[move]), (0, 0)
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            if self.run(move, row, right, up) + self.run(move, row, -right, -up) >= 3:
                scores = (-1, 1) if self.to_act else (1, -1)
        columns = list(self.columns)
        columns[move] += (self.to_act,)
        return Grid(columns, 1 - self.to_act, scores)


class Bits:
    """The rules as an expert would write them, with a bit for each disc."""

    __slots__ = ("discs", "is_over", "mine", "scores", "to_act")
    FULL = sum(63 << 7 * column for column in range(COLUMNS))

    def __init__(self, mine=0, discs=0, to_act=0, scores=(0, 0)):
        self.mine, self.discs, self.to_act, self.scores = mine, discs, to_act, scores
        self.is_over = scores[0] != 0 or discs == self.FULL

    @property
    def legal(self):
        return [column for column in range(COLUMNS) if not self.discs >> 7 * column + 5 & 1]

    def after(self, move):
        discs = self.discs | self.discs + (1 << 7 * move)
        theirs, scores = self.mine ^ self.discs, (0, 0)
        mine = discs ^ theirs
        for step in (1, 6, 7, 8):
            pairs = mine & mine >> step
            if pairs & pairs >> 2 * step:
                scores = (-1, 1) if self.to_act else (1, -1)
        return Bits(theirs, discs, 1 - self.to_act, scores)


def value(position, depth, seat):
    if depth == 0 or position.is_over:
        return position.scores[seat]
    values = [value(position.after(move), depth - 1, seat) for move in position.legal]
    return max(values) if position.to_act == seat else min(values)


class Searcher:
    def __init__(self, turn):
        self.own = {"grid": Grid(), "bits": Bits(), "native": None}[turn.settings["rules"]]

    def observe(self, turn, moves):
        if self.own:
            self.own = self.own.after(max(moves))

    def choose(self, turn):
        position, depth = self.own or turn.position, turn.settings["depth"]
        return max(position.legal, key=lambda move: value(position.after(move), depth, turn.seat))
