from pynput.keyboard import Key, Listener

from logic import Board

board = Board()


def show():
    for row in board.rows:
        print("+------" * 4 + "+")
        print("".join(f"|{tile or '':^6}" for tile in row) + "|")


def on_press(key):
    if key in (Key.left, Key.right, Key.up, Key.down):
        board.move(key.name)
        show()
    return getattr(key, "char", "") != "q"


show()
with Listener(on_press=on_press) as listener:
    listener.join()
