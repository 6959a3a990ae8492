import sys

import pygame
from pygame.locals import *

from logic import Board

pygame.init()
screen = pygame.display.set_mode((400, 480))
font = pygame.font.SysFont("arial", 36)
clock = pygame.time.Clock()
WAYS = {K_LEFT: "left", K_RIGHT: "right", K_UP: "up", K_DOWN: "down"}
button = pygame.Rect(20, 20, 120, 50)
board = None

while True:
    for event in pygame.event.get():
        if event.type == QUIT:
            sys.exit()
        if event.type == MOUSEBUTTONDOWN and button.collidepoint(event.pos):
            board = Board()
        if event.type == KEYDOWN and event.key in WAYS and board:
            board.move(WAYS[event.key])
    screen.fill("white")
    screen.blit(font.render("2048", True, "black"), (300, 20))
    label = font.render("Play", True, "black")
    screen.blit(label, label.get_rect(center=button.center))
    for row, column, tile in board.cells() if board else []:
        cell = pygame.draw.rect(screen, pygame.Color(200, 180, 150), (100 * column, 80 + 100 * row, 96, 96))
        if tile:
            text = font.render(str(tile), True, "black")
            screen.blit(text, text.get_rect(center=cell.center))
    pygame.display.flip()
    clock.tick(60)
