"""The rules, for each file in screens/."""
import random


def slide_line(line):
    tiles = [tile for tile in line if tile]
    out = []
    while tiles:
        tile = tiles.pop(0)
        out.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return out + [0] * (len(line) - len(out))


class Board:
    def __init__(self):
        self.rows = [[0] * 4 for _ in range(4)]
        self.add_tile()
        self.add_tile()

    def cells(self):
        return [(row, column, self.rows[row][column]) for row in range(4) for column in range(4)]

    def add_tile(self):
        row, column, _ = random.choice([cell for cell in self.cells() if not cell[2]])
        self.rows[row][column] = 2 if random.random() < 0.9 else 4

    def move(self, way):
        turn = (lambda rows: [list(line) for line in zip(*rows)]) if way in ("up", "down") else list
        step = -1 if way in ("right", "down") else 1
        rows = turn([slide_line(line[::step])[::step] for line in turn(self.rows)])
        if rows != self.rows:
            self.rows = rows
            self.add_tile()
