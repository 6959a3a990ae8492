#include <stdio.h>

int main(void) {
  for (;;) puts("0 0 0 0|0 0 0 0|0 0 0 0|0 0 0 0");
}
