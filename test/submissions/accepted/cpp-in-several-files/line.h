#pragma once
#include <vector>

void slide(const std::vector<int *> &line);
