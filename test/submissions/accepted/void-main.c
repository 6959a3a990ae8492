#include <stdio.h>

int grid[10][10], side;
char direction[8];

int *cell(int lane, int at) {
  if (*direction == 'R' || *direction == 'D') at = side - 1 - at;
  return *direction == 'U' || *direction == 'D' ? &grid[at][lane] : &grid[lane][at];
}

void main(int argc, char **argv) {
  FILE *cases = fopen(argv[1], "r");
  while (fscanf(cases, " %7[A-Z]; %d;", direction, &side) == 2) {
    for (int at = 0; at < side * side; at++) fscanf(cases, "%d|", &grid[at / side][at % side]);
    for (int lane = 0; lane < side; lane++) {
      for (int from = 0, to = 0; from < side; from++) {
        int tile = *cell(lane, from);
        if (!tile) continue;
        *cell(lane, from) = 0;
        if (*cell(lane, to) == tile) *cell(lane, to++) *= 2;
        else *cell(lane, *cell(lane, to) ? ++to : to) = tile;
      }
    }
    for (int at = 1; at <= side * side; at++)
      printf("%d%c", grid[(at - 1) / side][(at - 1) % side], at == side * side ? '\n' : at % side ? ' ' : '|');
  }
}
