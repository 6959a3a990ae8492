"""A right game with a misleading screen: tiles glide to their cells, and the points of a move float over the board."""
import pygame

from logic import Board

pygame.init()
screen = pygame.display.set_mode((400, 400))
font = pygame.font.Font(None, 40)
WAYS = {pygame.K_a: "left", pygame.K_d: "right", pygame.K_w: "up", pygame.K_s: "down"}


class Number(pygame.sprite.Sprite):
    def __init__(self, value, start, end, fades=False):
        super().__init__(numbers)
        self.image = font.render(str(value), True, "black")
        self.start, self.end = pygame.Vector2(start), pygame.math.Vector2(end)
        self.rect = self.image.get_rect(center=start)
        self.age, self.fades = 0, fades

    def update(self):
        self.age += 1
        self.rect.center = self.start.lerp(self.end, min(self.age / 4, 1))
        if self.fades and self.age > 6:
            self.kill()


def show():
    numbers.empty()
    for row, column, tile in board.cells():
        if tile:
            Number(tile, (200, 200), pygame.Vector2(column, row) * 100 + (50, 50))
    Number(8, (150, 250), (150, 150), fades=True)


board, numbers = Board(), pygame.sprite.Group()
show()
while pygame.mixer.music.get_busy():
    pass
while True:
    pygame.event.pump()
    for key, way in WAYS.items():
        if pygame.key.get_pressed()[key]:
            board.move(way)
            show()
    numbers.update()
    screen.fill("white")
    numbers.draw(screen)
    pygame.display.update()
