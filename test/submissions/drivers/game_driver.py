# For game.py, which has a class: Game(), with the attribute grid, and move(direction) that adds no tile.
import contextlib, sys

answers = sys.stdout
# What the student's code prints goes to the log, and is not taken for an answer.
with contextlib.redirect_stdout(sys.stderr):
    from game import Game

    for line in open(sys.argv[1]):
        direction, _, board = line.strip().split("; ")
        game = Game()
        game.grid = [[int(tile) for tile in row.split()] for row in board.split("|")]
        game.move(direction.lower())
        print("|".join(" ".join(map(str, row)) for row in game.grid), file=answers)
