#include <iostream>
#include <string>
#include "line.h"

int main() {
  std::string direction;
  int side;
  while (std::cin >> direction >> side) {
    std::vector<int> cells(side * side);
    for (int &cell : cells) std::cin.ignore() >> cell;
    for (int lane = 0; lane < side; lane++) {
      std::vector<int *> line;
      for (int step = 0; step < side; step++) {
        int at = direction == "RIGHT;" || direction == "DOWN;" ? side - 1 - step : step;
        line.push_back(&cells[direction == "UP;" || direction == "DOWN;" ? at * side + lane : lane * side + at]);
      }
      slide(line);
    }
    for (int at = 0; at < side * side; at++) std::cout << (at == 0 ? "" : at % side ? " " : "|") << cells[at];
    std::cout << "\n";
  }
}
