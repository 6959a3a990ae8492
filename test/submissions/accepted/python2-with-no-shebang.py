import sys

for case in sys.stdin:
    direction, side, board = case.strip().split("; ")
    side = int(side)
    grid = [map(int, row.split()) for row in board.split("|")]
    for lane in xrange(side):
        order = range(side)[::-1] if direction in ("RIGHT", "DOWN") else range(side)
        cells = [(at, lane) if direction in ("UP", "DOWN") else (lane, at) for at in order]
        tiles = filter(None, [grid[row][column] for row, column in cells])
        for row, column in cells:
            grid[row][column] = tiles.pop(0) if tiles else 0
            if tiles and tiles[0] == grid[row][column]:
                grid[row][column] += tiles.pop(0)
    print "|".join(" ".join(map(str, row)) for row in grid)
