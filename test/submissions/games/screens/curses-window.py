import curses

from logic import Board

WAYS = {curses.KEY_LEFT: "left", curses.KEY_RIGHT: "right", curses.KEY_UP: "up", curses.KEY_DOWN: "down"}


def main(screen):
    board = Board()
    screen.nodelay(True)
    while (key := screen.getch()) != ord("q"):
        if key in WAYS:
            board.move(WAYS[key])
        screen.erase()
        for row, column, tile in board.cells():
            screen.addstr(2 * row, 6 * column, str(tile or "."), curses.A_BOLD | curses.color_pair(1))
        screen.refresh()


curses.wrapper(main)
