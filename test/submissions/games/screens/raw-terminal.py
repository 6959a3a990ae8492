import sys
import termios
import tty

from logic import Board

ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}


def play(board):
    print("\x1b[2J\x1b[H+" + "----+" * 4)
    for row in board.rows:
        print("|" + "|".join(f"{tile or '':>4}" for tile in row) + "|\n+" + "----+" * 4)
    saved = termios.tcgetattr(sys.stdin.fileno())
    tty.setraw(sys.stdin.fileno())
    if sys.stdin.read(1) == "\x1b":
        board.move(ARROWS[sys.stdin.read(2)[1]])
    termios.tcsetattr(sys.stdin.fileno(), termios.TCSADRAIN, saved)
    play(board)


if input("1. Play\n2. Quit\n> ") == "1":
    play(Board())
