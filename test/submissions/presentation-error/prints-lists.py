import re
import sys

for case in sys.stdin:
    direction, side, *cells = re.findall(r"\w+", case)
    side = int(side)
    for lane in range(side):
        places = range(lane, side * side, side) if direction in "UP DOWN" else range(lane * side, lane * side + side)
        places = places[::-1] if direction in "RIGHT DOWN" else places
        line = " ".join(cells[place] for place in places if cells[place] != "0")
        tiles = re.sub(r"\b(\d+) \1\b", lambda pair: str(2 * int(pair[1])), line).split()
        for place, tile in zip(places, tiles + ["0"] * side):
            cells[place] = tile
    print([[int(cell) for cell in cells[row * side :][:side]] for row in range(side)])
