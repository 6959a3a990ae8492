import sys


def slide(line):
    tiles = [tile for tile in line if tile]
    merged = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        merged.append(tile)
    return merged + [0] * (len(line) - len(merged))


def solve(case):
    direction, _, board = case.strip().split("; ")
    grid = [[int(tile) for tile in row.split()] for row in board.split("|")]
    turn = (lambda rows: [list(row) for row in zip(*rows)]) if direction in ("UP", "DOWN") else list
    step = -1 if direction in ("RIGHT", "DOWN") else 1
    grid = turn([slide(line[::step])[::step] for line in turn(grid)])
    return "|".join(" ".join(map(str, row)) for row in grid)


if __name__ == "__main__":
    for case in open(sys.argv[1]):
        print(solve(case))
