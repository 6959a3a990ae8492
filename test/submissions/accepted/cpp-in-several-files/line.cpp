#include "line.h"

void slide(const std::vector<int *> &line) {
  std::vector<int> tiles;
  for (int *cell : line)
    if (*cell) tiles.push_back(*cell);
  unsigned next = 0;
  for (int *cell : line) {
    *cell = next < tiles.size() ? tiles[next++] : 0;
    if (next < tiles.size() && tiles[next] == *cell) *cell += tiles[next++];
  }
}
