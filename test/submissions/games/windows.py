import os
from msvcrt import getch

import numpy as np
from colorama import Fore, Style, init

init()
side = int(input("Enter the size of the board (default 5): ") or 5)
target = int(input("Enter the winning number: ") or 2048)
board = np.zeros((side, side), dtype=int)


def add_tile():
    rows, columns = np.where(board == 0)
    at = np.random.randint(len(rows))
    board[rows[at], columns[at]] = np.random.choice([2, 4], p=[0.9, 0.1])


def slide_left(view):
    for row in view:
        tiles = row[row != 0]
        for at in range(len(tiles) - 1):
            if tiles[at] == tiles[at + 1]:
                tiles[at : at + 2] = [2 * tiles[at], 0]
        tiles = tiles[tiles > 0]  # close the gaps
        row[:] = np.pad(tiles, (0, side - tiles.size))


add_tile()
while target not in board:
    os.system("cls")
    for row in board:
        print("".join(f"{Fore.YELLOW}{tile:^6}{Style.RESET_ALL}" for tile in row), end="\n\n")
    key = getch().decode("utf-8").lower()
    if key in "awds":
        before = board.copy()
        slide_left(np.rot90(board, "awds".index(key)))
        if not np.array_equal(before, board):
            add_tile()
print("You win!")
